//! Following the light: exposure, clouds and flickering lamps.
//!
//! Each tile of 8 by 8 cells gives a gain, from those of its cells that hold no thing and have
//! changed little. The background is multiplied by these gains, blended from tile to tile. A thing
//! also changes the gain of its tile, but light changes many tiles at once. So no tile may stray
//! much further from the median than the others do.

use super::cells::{
    Cells, THING, UNWATCHED, lacks, level, levels, narrow, read, rolled_in_firmware, times,
    wide_levels,
};
use crate::hint::keep_rolled;
use crate::vision::rows::rest_mut;
use crate::warp::{MAX_BYTES, Register, Warp};
use crate::{Backend, launch_or};

const TILE: usize = 8;
/// The rows of a tile that are measured.
const ROWS: [usize; 2] = [2, 6];
/// A gain is kept as a byte that is 128 less than its 256ths, so this is no change.
const SAME: u8 = 128;
/// The gain of a tile that is too dark or too changed to tell.
const UNKNOWN: u8 = 0;

/// How far most tiles' gains were from the median in the last frame.
#[derive(Clone, Copy, Default)]
pub struct Unrest(usize);

impl Unrest {
    /// Whether the light is changing more in some places than in others.
    pub fn is_uneven(self) -> bool {
        self.0 > 0
    }
}

/// Over the measured cells of a tile: the luma, the background, and the distances between them.
type Sums = [u32; 3];

/// Measures the frame's noise, as about ten times its mean. If `follows`, it also brings the
/// background to the frame's light. `watched` cells are in the zones.
#[inline]
pub fn follow(
    backend: Backend,
    cells: &mut Cells,
    watched: usize,
    follows: Option<&mut Unrest>,
) -> u8 {
    let scratch = core::mem::take(&mut cells.scratch);
    let noise = follow_in(backend, cells, scratch, watched, follows);
    cells.scratch = scratch;
    noise.unwrap_or_default()
}

#[inline(never)]
fn follow_in(
    backend: Backend,
    cells: &mut Cells,
    mut scratch: &mut [u16],
    watched: usize,
    follows: Option<&mut Unrest>,
) -> Option<u8> {
    let (across, down) = (cells.width / TILE, cells.height / TILE);
    let tiles = across * down;
    let both = bytemuck::try_cast_slice_mut(scratch.split_off_mut(..tiles)?).ok()?;
    let (gains, noises) = both.split_at_mut_checked(tiles)?;
    for row in 0..down {
        keep_rolled();
        let (gains, noises) = (
            gains.get_mut(row * across..(row + 1) * across)?,
            rest_mut(noises, row * across),
        );
        let start = row * TILE * cells.width;
        let done = launch_or!(
            backend,
            |w| measure_registers(w, cells, start, gains, noises),
            0
        );
        for tile in done..across {
            keep_rolled();
            (*gains.get_mut(tile)?, *noises.get_mut(tile)?) =
                gain_and_noise(measure_each(cells, start + tile * TILE)?);
        }
    }
    let unknown = count_within(gains, UNKNOWN, 0);
    let noise = rank(noises, 0, unknown + (tiles - unknown) / 2);
    if (tiles - unknown) * TILE * TILE <= watched / 8 {
        return None;
    }
    if follows.is_some_and(|unrest| settle(gains, unrest)) {
        apply(backend, cells, gains, scratch);
    }
    Some(noise)
}

/// A cell is measured if it is within this of its background: 3 levels, and 3 16ths of the brighter.
#[inline(never)]
fn measure_each(cells: &Cells, corner: usize) -> Option<Sums> {
    let mut sums = [0; 3];
    for index in times::<{ 2 * TILE }>() {
        keep_rolled();
        let at = corner + ROWS[index / TILE % 2] * cells.width + index % TILE;
        let (luma, level) = (
            u32::from(*cells.luma.get(at)?),
            level(*cells.background.get(at)?),
        );
        let (distance, brighter) = (luma.abs_diff(level), luma.max(level));
        if distance <= 3 + (brighter >> 3) + (brighter >> 4)
            && cells.state.get(at)? & (THING | UNWATCHED) == 0
        {
            sums = [sums[0] + luma, sums[1] + level, sums[2] + distance];
        }
    }
    Some(sums)
}

/// Measures the row of tiles that starts at cell `start`, and returns how many of them it did.
#[inline(always)]
fn measure_registers<W: Warp>(
    w: W,
    cells: &Cells,
    start: usize,
    gains: &mut [u8],
    noises: &mut [u8],
) -> usize {
    let step = w.lanes::<u8>() / TILE;
    for (index, (gains, noises)) in
        (gains.chunks_exact_mut(step).zip(noises.chunks_mut(step))).enumerate()
    {
        let mut sums = [w.splat(0u16); 3];
        for row in ROWS {
            keep_rolled();
            let at = start + row * cells.width + index * w.lanes::<u8>();
            let (luma, levels) = (
                w.load_whole(cells.luma, at),
                levels(w, cells.background, at),
            );
            let (distances, brighter) = (luma.abs_diff(levels), luma.max(levels));
            let most = (brighter >> 3)
                .wrapping_add(brighter >> 4)
                .wrapping_add(w.splat(3));
            let measured =
                distances.cmp_le(most) & lacks(w.load_whole(cells.state, at), THING | UNWATCHED);
            for (sum, values) in sums.iter_mut().zip([luma, levels, distances]) {
                *sum = sum.wrapping_add((values & measured).add_pairs());
            }
        }
        let mut halves = [[0; MAX_BYTES / 4]; 3];
        for (halves, sum) in halves.iter_mut().zip(sums) {
            sum.add_pairs().store(halves);
        }
        for (tile, (gain, noise)) in gains.iter_mut().zip(noises).enumerate() {
            let whole = |halves: &[u32]| read(halves, 2 * tile) + read(halves, 2 * tile + 1);
            (*gain, *noise) =
                gain_and_noise([whole(&halves[0]), whole(&halves[1]), whole(&halves[2])]);
        }
    }
    gains.len() / step * step
}

/// The noise is the part of the distances that no gain explains.
#[inline(always)]
fn gain_and_noise([luma, background, distances]: Sums) -> (u8, u8) {
    if background < 128 {
        return (UNKNOWN, 0);
    }
    let (dividend, mut gain) = (256 * luma + background / 2, 0);
    if const { MAX_BYTES >= 16 } {
        gain = dividend / background;
    } else {
        // A Cortex-M0 would link a routine to divide.
        for step in times::<10>() {
            let tried = gain | 512 >> step;
            gain = if tried * background <= dividend {
                tried
            } else {
                gain
            };
        }
    }
    let noise = distances - luma.abs_diff(background);
    ((gain.clamp(129, 383) - 128) as u8, noise.min(255) as u8)
}

/// Makes the measured gains fit to apply, and says whether any is not [`SAME`].
#[inline(always)]
fn settle(gains: &mut [u8], unrest: &mut Unrest) -> bool {
    let mut unknown = count_within(gains, UNKNOWN, 0);
    // While a quarter of the picture is as bright as it was, a leap elsewhere is a large thing.
    if unrest.0 < 2 && 4 * count_within(gains, SAME, 2) > gains.len() - unknown {
        replace_outside(gains, SAME - 20, SAME + 20, [UNKNOWN; 2]);
        unknown = count_within(gains, UNKNOWN, 0);
    }
    let known = gains.len() - unknown;
    let median = rank(gains, 0, unknown + known / 2);
    replace_outside(gains, UNKNOWN + 1, 255, [median; 2]);
    // Two fewer than three quarters, or on a small grid the tiles that one thing touches would count.
    let usual = rank(gains, median, unknown + (known * 3 / 4).saturating_sub(2));
    *unrest = Unrest(usual.into());
    let reach = usual.saturating_mul(3);
    let (least, most) = (median.saturating_sub(reach), median.saturating_add(reach));
    replace_outside(gains, least, most, [least, most]);
    // Less than this is noise. If it is not, it adds up.
    median.abs_diff(SAME) > 1 || usual > 1
}

#[inline(never)]
fn replace_outside(values: &mut [u8], least: u8, most: u8, [low, high]: [u8; 2]) {
    for value in values {
        rolled_in_firmware();
        let kept = if *value > most { high } else { *value };
        *value = if *value < least { low } else { kept };
    }
}

#[inline(never)]
fn count_within(values: &[u8], centre: u8, distance: u8) -> usize {
    let is_within = |value: &u8| {
        rolled_in_firmware();
        u8::from(value.abs_diff(centre) <= distance)
    };
    if const { MAX_BYTES < 16 } {
        return values
            .iter()
            .map(|value| usize::from(is_within(value)))
            .sum();
    }
    // Counting in bytes lets the compiler fill its registers.
    let count = |part: &[u8]| usize::from(part.iter().map(is_within).sum::<u8>());
    values.chunks(192).map(count).sum()
}

/// The distance from `centre` that would have this `index` if they were sorted.
#[inline(never)]
fn rank(values: &[u8], centre: u8, index: usize) -> u8 {
    let mut distance = 255;
    for step in times::<8>() {
        let bit = 128 >> step;
        if count_within(values, centre, distance - bit) > index {
            distance -= bit;
        }
    }
    distance
}

/// The weight of the later of two tiles at place `at`, in 16ths. Their centres are 8 cells apart.
#[inline(always)]
fn weight(at: usize) -> u16 {
    ((at + TILE / 2) % TILE * 2 + 1) as u16
}

/// Multiplies the background and the resting luma by the gains.
#[inline(never)]
fn apply(backend: Backend, cells: &mut Cells, mut gains: &[u8], scratch: &mut [u16]) -> Option<()> {
    let width = cells.width;
    let (mut upper, mut lower) = scratch.get_mut(..2 * width)?.split_at_mut_checked(width)?;
    let mut row = gains.split_off(..width / TILE)?;
    stretch(row, upper);
    stretch(row, lower);
    for y in 0..cells.height {
        keep_rolled();
        // Above the first tiles' centres, and below the last, both rows of gains are the same.
        if y % TILE == TILE / 2 {
            row = gains.split_off(..width / TILE).unwrap_or(row);
            (upper, lower) = (lower, upper);
            stretch(row, lower);
        }
        let cells_of_row = y * width..(y + 1) * width;
        let background = cells.background.get_mut(cells_of_row.clone())?;
        let resting = cells.resting.get_mut(cells_of_row)?;
        let rows = (&*upper, &*lower, weight(y));
        let done = launch_or!(
            backend,
            |w| scale_registers(w, rows, background, resting),
            0
        );
        scale_each(rows, background, resting, done);
    }
    Some(())
}

/// Blends a row of tiles' gains into 16 times those of a row of cells.
#[inline(never)]
fn stretch(gains: &[u8], out: &mut [u16]) {
    let mut gains = gains.iter().map(|&gain| u16::from(gain));
    let mut right = gains.next().unwrap_or_default();
    let (mut value, mut step) = (16 * right, 0u16);
    for (x, out) in out.iter_mut().enumerate() {
        keep_rolled();
        if x % TILE == TILE / 2 {
            let left = right;
            right = gains.next().unwrap_or(left);
            (value, step) = (15 * left + right, right.wrapping_sub(left).wrapping_mul(2));
        }
        (*out, value) = (value, value.wrapping_add(step));
    }
}

/// The stretched gains above and below a row of cells, and the weight of those below.
type Between<'a> = (&'a [u16], &'a [u16], u16);

#[inline(never)]
fn scale_each(
    (upper, lower, weight): Between,
    background: &mut [u16],
    resting: &mut [u8],
    start: usize,
) -> Option<()> {
    let (len, weight) = (background.len(), u32::from(weight));
    let (upper, lower, resting) = (
        upper.get(..len)?,
        lower.get(..len)?,
        resting.get_mut(..len)?,
    );
    for at in start..len {
        keep_rolled();
        let gain =
            (u32::from(upper[at]) * (16 - weight) + u32::from(lower[at]) * weight + 128) >> 8;
        let (old, level) = (u32::from(background[at]), level(background[at]));
        background[at] = (old + level * gain - (level << 7)).min(255 << 8) as u16;
        resting[at] = ((u32::from(resting[at]) * (gain + 128) + 128) >> 8).min(255) as u8;
    }
    Some(())
}

/// Returns how many cells it did.
#[inline(always)]
fn scale_registers<W: Warp>(
    w: W,
    (upper, lower, weight): Between,
    background: &mut [u16],
    resting: &mut [u8],
) -> usize {
    let whole = resting.len() / w.lanes::<u8>() * w.lanes::<u8>();
    for start in (0..whole).step_by(w.lanes::<u8>()) {
        keep_rolled();
        let mut rest = w.load_whole(resting, start).widen();
        for (half, rest) in rest.iter_mut().enumerate() {
            let at = start + half * w.lanes::<u16>();
            let gains = wide_levels(
                (w.load_whole(upper, at).wrapping_mul(w.splat(16 - weight)))
                    .wrapping_add(w.load_whole(lower, at).wrapping_mul(w.splat(weight))),
            );
            scale(w.load_whole(background, at), gains).store_whole(background, at);
            *rest = wide_levels(scale(*rest << 8, gains));
        }
        narrow(rest).store_whole(resting, start);
    }
    whole
}

#[inline(always)]
fn scale<W: Warp>(old: Register<W, u16>, gains: Register<W, u16>) -> Register<W, u16> {
    let levels = wide_levels(old);
    (old.wrapping_sub(levels << 7))
        .saturating_add(levels.wrapping_mul(gains))
        .min(old.warp().splat(255 << 8))
}
