//! Teaching the background a frame, once its regions are judged.

use super::cells::{
    Cells, PLACE, STILL, THING, lacks, level, levels, load_pair, rolled_in_firmware,
};
use super::threshold::Thresholds;
use super::verdict::STOPPED;
use crate::hint::keep_rolled;
use crate::vision::filter::Rate;
use crate::warp::{Register, Warp};
use crate::{Backend, launch_or};

/// Until it has seen this many frames, a detector gives each about an equal share.
pub const WARM_UP: u32 = 16;

/// Each rate is the share of a distance that one frame leaves, in 65,536ths. All of it wraps to 0.
#[derive(Clone, Copy)]
pub struct Rates {
    background: u32,
    background_under_thing: u32,
    spread: u32,
    spread_under_thing: u32,
}

const WHOLE: u32 = 1 << 16;
const UNDER_STOPPED: u32 = 1;

impl Rates {
    /// For the frame that follows `seen` others.
    #[inline]
    pub fn new(rate: Rate, seen: u32) -> Self {
        let given = u32::from(rate.to_bits());
        let mut spread = given.min(WHOLE / 32);
        let mut spread_under_thing = spread / 4;
        if seen < WARM_UP && given > 0 {
            spread = WHOLE / 2;
            while spread * seen >= WHOLE {
                keep_rolled();
                spread /= 2;
            }
            // What is restless from the start, such as water, looks like a thing until it is learnt.
            spread_under_thing = spread;
        }
        Self {
            background: WHOLE - given,
            background_under_thing: WHOLE - given.div_ceil(256),
            spread: WHOLE - spread,
            spread_under_thing: WHOLE - spread_under_thing,
        }
    }
}

/// Moves the verdicts from the mask to the cells' states, and learns by them.
///
/// The spread follows four times the distance from the background, but no more than three times the
/// threshold, so that one passer-by raises it little. Under a thing it follows only what changes
/// from frame to frame, or someone who lingers would be learnt as a restless place.
#[inline]
pub fn learn(backend: Backend, cells: &mut Cells, thresholds: &Thresholds, rates: &Rates) {
    launch_or!(
        backend,
        |w| learn_registers(w, cells, *thresholds, *rates),
        learn_each(cells, thresholds, rates).unwrap_or_default(),
    );
}

#[inline(never)]
fn learn_each(cells: &mut Cells, thresholds: &Thresholds, rates: &Rates) -> Option<()> {
    let len = cells.mask.len();
    let (luma, resting) = (cells.luma.get(..len)?, cells.resting.get_mut(..len)?);
    let (background, spread) = (
        cells.background.get_mut(..len)?,
        cells.spread.get_mut(..len)?,
    );
    let state = cells.state.get_mut(..len)?;
    for (at, mask) in cells.mask.iter_mut().enumerate() {
        keep_rolled();
        let (luma, level, verdict) = (u32::from(luma[at]), level(background[at]), *mask);
        let threshold = thresholds.of_cell(level, spread[at]);
        let (mut distance, change) = (luma.abs_diff(level), luma.abs_diff(resting[at].into()));
        if thresholds.has_moved(change, threshold) {
            resting[at] = luma as u8;
        }
        state[at] = state[at] & PLACE | verdict;
        let (mut kept, mut spread_kept) = (rates.background, rates.spread);
        if verdict != 0 {
            *mask = 255;
            if verdict & THING != 0 {
                (kept, spread_kept) = (rates.background_under_thing, rates.spread_under_thing);
                distance = distance.min(change);
            } else if verdict & STILL == STOPPED {
                kept = UNDER_STOPPED;
            }
        }
        approach(&mut background[at], luma, kept);
        let target = (4 * distance).min(3 * threshold).min(255);
        approach(&mut spread[at], target, spread_kept);
    }
    Some(())
}

/// Rounding down the share of the distance that is `kept` means that it always arrives.
#[inline(always)]
fn approach(value: &mut u16, level: u32, kept: u32) {
    let (old, target) = (u32::from(*value), level << 8);
    *value = if old < target {
        target - (((target - old) * kept) >> 16)
    } else {
        target + (((old - target) * kept) >> 16)
    } as u16;
}

#[inline(always)]
fn learn_registers<W: Warp>(w: W, cells: &mut Cells, thresholds: Thresholds, rates: Rates) {
    let (background, spread) = (&mut *cells.background, &mut *cells.spread);
    let (luma, resting) = (&*cells.luma, &mut *cells.resting);
    let (state, mask) = (&mut *cells.state, &mut *cells.mask);
    for at in (0..mask.len()).step_by(w.lanes::<u8>()) {
        keep_rolled();
        let (luma, levels) = (w.load_whole(luma, at), levels(w, background, at));
        let limits = thresholds.of_cells(levels, spread, at);
        let (rest, verdicts) = (w.load_whole(resting, at), w.load_whole(mask, at));
        let (mut distances, changes) = (luma.abs_diff(levels), luma.abs_diff(rest));
        let moved = thresholds.have_moved(changes, limits);
        moved.select_bits(luma, rest).store_whole(resting, at);
        (w.load_whole(state, at) & w.splat(PLACE) | verdicts).store_whole(state, at);
        let mut kept = [w.splat(rates.background as u16); 2];
        let mut spread_kept = [w.splat(rates.spread as u16); 2];
        if verdicts.any() {
            verdicts.cmp_ne(w.splat(0)).store_whole(mask, at);
            distances = distances.min(changes | lacks(verdicts, THING));
            let stopped = (verdicts & w.splat(STILL)).cmp_eq(w.splat(STOPPED));
            let things = verdicts & w.splat(THING);
            replace(&mut kept, stopped, UNDER_STOPPED);
            replace(&mut kept, things, rates.background_under_thing);
            replace(&mut spread_kept, things, rates.spread_under_thing);
        }
        approach_all(background, at, luma, kept);
        let twice = distances.saturating_add(distances);
        let most = limits.saturating_add(limits).saturating_add(limits);
        approach_all(
            spread,
            at,
            twice.saturating_add(twice).min(most),
            spread_kept,
        );
    }
}

/// Sets the rates of the cells in which `chosen` is not zero.
#[inline(always)]
fn replace<W: Warp>(rates: &mut [Register<W, u16>; 2], chosen: Register<W, u8>, rate: u32) {
    let ([first, second], rate) = (chosen.widen(), chosen.warp().splat(rate as u16));
    *rates = [first.select(rate, rates[0]), second.select(rate, rates[1])];
}

#[inline(always)]
fn approach_all<W: Warp>(
    plane: &mut [u16],
    at: usize,
    levels: Register<W, u8>,
    kept: [Register<W, u16>; 2],
) {
    let w = levels.warp();
    let (old, levels) = (load_pair(w, plane, at), levels.widen());
    for half in 0..2 {
        let (old, target, kept) = (old[half], levels[half] << 8, kept[half]);
        let new = target
            .wrapping_add(old.saturating_sub(target).mul_high(kept))
            .wrapping_sub(target.saturating_sub(old).mul_high(kept));
        (kept.select(new, old)).store_whole(plane, at + half * w.lanes::<u16>());
    }
}

/// Makes the frame the background. The spread stays.
#[inline(never)]
pub fn restart(cells: &mut Cells) -> Option<()> {
    let len = cells.luma.len();
    let (resting, state) = (cells.resting.get_mut(..len)?, cells.state.get_mut(..len)?);
    let (background, mask) = (cells.background.get_mut(..len)?, cells.mask.get_mut(..len)?);
    for (at, &luma) in cells.luma.iter().enumerate() {
        rolled_in_firmware();
        (background[at], resting[at]) = (u16::from(luma) << 8, luma);
        (state[at], mask[at]) = (state[at] & PLACE, 0);
    }
    Some(())
}
