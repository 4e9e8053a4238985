//! What a region's cells say about it.

use core::hint::select_unpredictable;

use super::around::{Around, Cross};
use super::cells::{Cells, STILL, THING};
use super::flood::{Run, cells_of};
use super::threshold::Thresholds;
use crate::hint::keep_rolled;

/// The counts are of cells. Those of a large region are estimates, from a sample.
#[derive(Default)]
pub struct Evidence {
    pub moved: usize,
    /// Cells whose luma lies outside the levels of the background around them, by more than the
    /// thresholds there. Shake and swaying leaves make few. Each counts again if it lies twice as
    /// far, and again at four times.
    pub novelty: usize,
    /// Cells on an edge of the background that the frame has too.
    pub kept_edges: usize,
    /// Cells on an edge that only the frame has.
    pub new_edges: usize,
    /// Cells on an edge that only the background has.
    pub lost_edges: usize,
    /// On the region's outline, the lost edges less twice the new ones.
    pub lost_outline: isize,
    /// Cells that pass the user's threshold by less than half of it.
    pub marginal: usize,
    /// Cells that were selected in the last frame, and the least [`STILL`] among them.
    pub stayed: usize,
    pub still: usize,
    /// Cells that were part of a thing, and the greatest age among them.
    pub followed: usize,
    pub age: usize,
}

impl Evidence {
    /// Examines the `area` cells of `runs`, and takes those that it read from `allowance`. Once that
    /// is spent, it reads few, which bounds the time of a frame that is full of small regions.
    #[inline(never)]
    pub fn gather(
        &mut self,
        cells: &Cells,
        thresholds: &Thresholds,
        (runs, area): (&[Run], usize),
        allowance: &mut usize,
    ) {
        // The gaps between samples grow as the region's side does, so its outline keeps its share.
        let mut gaps = if *allowance == 0 { 32 } else { 1 };
        while area / 64 >= gaps * gaps {
            keep_rolled();
            gaps *= 2;
        }
        // They vary, or they could fall in step with the rows and miss an upright edge.
        let (mut random, mut skipped, mut gap) = (area as u32, 0, 1);
        let mut around = Around::default();
        for &run in runs {
            let row = usize::from(run[1]) * cells.width;
            let run = cells_of(run, cells.mask, cells.width);
            let mut at = run.start + skipped;
            while at < run.end {
                around.read(cells, thresholds, at, at - row);
                self.add(cells, thresholds, &around, at, gap);
                *allowance = allowance.saturating_sub(1);
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                gap = 1 + ((random >> 16) as usize & (gaps - 1));
                at += gap;
            }
            skipped = at - run.end;
        }
    }

    /// Counts cell `at` as `weight` cells.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn add(
        &mut self,
        cells: &Cells,
        thresholds: &Thresholds,
        around: &Around,
        at: usize,
        weight: usize,
    ) -> Option<()> {
        let state = *cells.state.get(at)?;
        if state & STILL != 0 {
            let still = usize::from(state & STILL);
            if self.stayed == 0 || still < self.still {
                self.still = still;
            }
            self.stayed += weight;
        }
        if state & THING != 0 {
            self.followed += weight;
            self.age = self.age.max((*cells.age.get(at)?).into());
        }

        let (luma, threshold) = (around.seen[0], around.threshold);
        let change = luma.abs_diff((*cells.resting.get(at)?).into());
        self.moved += weight * usize::from(thresholds.has_moved(change, threshold));
        let distance = luma.abs_diff(around.expected[0]);
        self.marginal += weight * usize::from(2 * distance < 3 * thresholds.given);
        let beyond = around.least.saturating_sub(luma) | luma.saturating_sub(around.greatest);
        let passes = |times| usize::from(beyond > times * around.widest);
        self.novelty += weight * (passes(1) + passes(2) + passes(4));

        let (seen, expected) = (Slope::new(&around.seen), Slope::new(&around.expected));
        let outline = weight.cast_signed() * (1 - around.enclosed as isize);
        if expected.size > threshold && seen.is_relit(&expected) {
            self.kept_edges += weight;
        } else if seen.exceeds(&expected, threshold) {
            self.new_edges += weight;
            self.lost_outline -= 2 * outline;
        } else if expected.size > seen.size + seen.size / 2 + threshold {
            self.lost_edges += weight;
            self.lost_outline += outline;
        }
        Some(())
    }
}

/// How luma changes across a cell.
struct Slope {
    across: i32,
    down: i32,
    size: u32,
    /// The cell's own.
    level: u32,
}

impl Slope {
    #[inline(always)]
    fn new(&[level, left, right, above, below]: &Cross) -> Self {
        let across = right.wrapping_sub(left).cast_signed();
        let down = below.wrapping_sub(above).cast_signed();
        Self {
            across,
            down,
            size: across.unsigned_abs() + down.unsigned_abs(),
            level,
        }
    }

    /// Whether this could be `other` in another light: it points the same way, and the brighter of
    /// the two is steeper by about as much as it is brighter.
    #[inline(always)]
    fn is_relit(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.size.cast_signed(), other.size.cast_signed());
        let turn = (self.across * theirs - other.across * ours).abs()
            + (self.down * theirs - other.down * ours).abs();
        let (bright, dim) = (self.level.max(other.level), self.level.min(other.level));
        let steep = select_unpredictable(self.level > other.level, self.size, other.size);
        let gentle = self.size + other.size - steep;
        // Light scales the level above black, which is 0 in some video and 16 in other.
        2 * turn < ours * theirs
            && 3 * steep * (dim + 8) > 2 * gentle * (bright + 8)
            && 2 * steep * (dim.max(18) - 16) < 3 * gentle * (bright.max(18) - 16)
    }

    /// Whether this is clearly steeper than `other`, and not just better lit.
    #[inline(always)]
    fn exceeds(&self, other: &Self, threshold: u32) -> bool {
        let brighter = self.level.max(other.level) + 8;
        self.size * (other.level + 8) > (other.size + other.size / 2 + threshold) * brighter
    }
}
