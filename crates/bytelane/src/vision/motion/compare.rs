//! Selecting the cells that differ from the background.

use core::ops::Range;

use super::around::Around;
use super::cells::{BORDER, Cells, THING, UNWATCHED, find, lacks, level, levels};
use super::threshold::Thresholds;
use crate::hint::keep_rolled;
use crate::warp::Warp;
use crate::{Backend, launch_or};

/// The camera may be shaking if more than one cell in this many differs where no thing was.
const SHAKEN: usize = 32;
/// On a small grid the front of one walker would be that many, so this many more are allowed.
const OUTLINE: usize = 32;

/// Sets the mask, of which `watched` cells are in the zones.
#[inline]
pub fn select(backend: Backend, cells: &mut Cells, thresholds: &Thresholds, watched: usize) {
    let fresh = launch_or!(
        backend,
        |w| compare_registers(w, cells, *thresholds),
        compare_each(cells, *thresholds).unwrap_or_default(),
    );
    if fresh > watched / SHAKEN + OUTLINE {
        launch_or!(
            backend,
            |w| steady_registers(w, cells, thresholds),
            steady_each(cells, thresholds, 0..cells.count(), 0).unwrap_or_default(),
        );
    }
}

/// Returns how many of the selected cells were not part of a thing.
#[inline(never)]
fn compare_each(cells: &mut Cells, thresholds: Thresholds) -> Option<usize> {
    let len = cells.mask.len();
    let (luma, background) = (cells.luma.get(..len)?, cells.background.get(..len)?);
    let mut fresh = 0;
    for (at, mask) in cells.mask.iter_mut().enumerate() {
        keep_rolled();
        let level = level(background[at]);
        let distance = level.abs_diff(luma[at].into());
        *mask = 0;
        if distance > thresholds.of_cell(level, *cells.spread.get(at)?)
            && distance > thresholds.given
        {
            let state = *cells.state.get(at)?;
            if state & UNWATCHED == 0 {
                *mask = 255;
                fresh += usize::from(state & THING == 0);
            }
        }
    }
    Some(fresh)
}

#[inline(always)]
fn compare_registers<W: Warp>(w: W, cells: &mut Cells, thresholds: Thresholds) -> usize {
    let (background, spread) = (&*cells.background, &*cells.spread);
    let (luma, state, mask) = (&*cells.luma, &*cells.state, &mut *cells.mask);
    let mut fresh = w.splat(0u32);
    for at in (0..mask.len()).step_by(w.lanes::<u8>()) {
        keep_rolled();
        let (levels, state) = (levels(w, background, at), w.load_whole(state, at));
        let limits = thresholds.of_cells(levels, spread, at);
        let limits = limits.max(w.splat(thresholds.given as u8));
        let distances = levels.abs_diff(w.load_whole(luma, at));
        let selected = distances.cmp_gt(limits) & lacks(state, UNWATCHED);
        selected.store_whole(mask, at);
        fresh = fresh.add_abs_diffs(selected & lacks(state, THING) & w.splat(1), w.splat(0));
    }
    fresh.wrapping_sum() as usize
}

/// Drops the cells of a `range` that a shift of half a cell would explain. Those are within their
/// threshold of a level that is up to halfway to a neighbour's background. The range starts in column `x`.
#[inline(never)]
fn steady_each(
    cells: &mut Cells,
    thresholds: &Thresholds,
    range: Range<usize>,
    x: usize,
) -> Option<()> {
    let (mut at, mut row) = (range.start, range.start - x);
    let mut around = Around::default();
    loop {
        at = find(cells.mask, 1, true, at..range.end);
        if at >= range.end {
            return Some(());
        }
        while at - row >= cells.width {
            keep_rolled();
            row += cells.width;
        }
        around.read(cells, thresholds, at, at - row)?;
        let (luma, own, limit) = (around.seen[0], around.expected[0], around.threshold);
        let (low, high) = (
            (own + around.least).div_ceil(2),
            (own + around.greatest).div_ceil(2),
        );
        if luma + limit >= low && luma <= high + limit {
            *cells.mask.get_mut(at)? = 0;
        }
        at += 1;
    }
}

#[inline(always)]
fn steady_registers<W: Warp>(w: W, cells: &mut Cells, thresholds: &Thresholds) {
    let (lanes, width, count) = (w.lanes::<u8>(), cells.width, cells.count());
    // The registers from here on have a whole register above them, and until `end` one below.
    let (mut at, end) = (width, count - width);
    // A plain `%` would link panic code.
    let column = |at: usize| at.checked_rem(width).unwrap_or(0);
    steady_each(cells, thresholds, 0..at, 0);
    while at + lanes <= end {
        let selected = w.load_whole(cells.mask, at);
        if (selected & w.load_whole(cells.state, at) & w.splat(BORDER)).any() {
            steady_each(cells, thresholds, at..at + lanes, column(at));
        } else if selected.any() {
            let own = levels(w, cells.background, at);
            let (mut least, mut greatest) = (own, own);
            for other in [at - 1, at + 1, at - width, at + width] {
                let other = levels(w, cells.background, other);
                (least, greatest) = (least.min(other), greatest.max(other));
            }
            let luma = w.load_whole(cells.luma, at);
            let beyond = own.average_round(least).saturating_sub(luma)
                | luma.saturating_sub(own.average_round(greatest));
            let limits = thresholds.of_cells(own, cells.spread, at);
            (selected & beyond.cmp_gt(limits)).store_whole(cells.mask, at);
        }
        at += lanes;
    }
    steady_each(cells, thresholds, at..count, column(at));
}
