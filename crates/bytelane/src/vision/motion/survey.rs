//! Going through a frame's regions: listing the things, and seeing whether the whole view changed.

use super::Config;
use super::cells::{Cells, REPORTED, THING, fill, read, times};
use super::evidence::Evidence;
use super::flood::{Flood, Run, cells_of};
use super::light::Unrest;
use super::threshold::Thresholds;
use super::verdict::{Rules, Verdict};
use crate::hint::keep_rolled;
use crate::vision::mask::{Region, Shortlist};

/// A running mean of the specks that appear in a frame, in 256ths.
#[derive(Clone, Copy, Default)]
pub struct Clutter(usize);

impl Clutter {
    /// One small, fast thing is a new speck in every frame, so it takes more than two.
    fn is_high(self) -> bool {
        self.0 > 640
    }

    fn add(&mut self, specks: usize) {
        self.0 = self.0 - self.0 / 16 + 16 * specks.min(8);
    }
}

/// What the regions of a frame add up to.
#[derive(Default)]
struct Totals {
    specks: usize,
    relit: usize,
    /// Of the new regions: their cells and edges, and the sides of the box around them all.
    new: usize,
    new_edges: usize,
    lost_edges: usize,
    /// The left side is kept as its distance from the greatest number, so that 0 is no box.
    not_left: usize,
    right: usize,
    not_top: usize,
    bottom: usize,
}

impl Totals {
    #[inline(always)]
    fn add(&mut self, region: &Region, seen: &Evidence, verdict: &Verdict) {
        self.specks += usize::from(verdict.is_clutter);
        if verdict.is_relit {
            self.relit += region.area;
        }
        if verdict.is_new {
            self.new += region.area;
            self.new_edges += seen.new_edges;
            self.lost_edges += seen.lost_edges;
            self.not_left = self.not_left.max(!region.x);
            self.not_top = self.not_top.max(!region.y);
            self.right = self.right.max(region.x + region.width);
            self.bottom = self.bottom.max(region.y + region.height);
        }
    }

    /// A camera that is knocked changes cells all over the frame, and loses as many edges as it gains.
    #[inline(always)]
    fn is_knocked(&self, cells: usize) -> bool {
        self.new > cells / 8
            && (self.right - !self.not_left) * (self.bottom - !self.not_top) > cells / 4 * 3
            && self.lost_edges > self.new_edges / 2
    }
}

/// Lists the things, and leaves each region's verdict in the mask. Returns whether the
/// light or the view has changed so much that the frame should become the background.
#[inline(never)]
pub fn survey(
    cells: &mut Cells,
    config: &Config,
    thresholds: Option<&Thresholds>,
    watched: usize,
    clutter: &mut Clutter,
    unrest: Unrest,
    list: &mut Shortlist,
) -> bool {
    let rules = Rules {
        min_area: config.min_cells(),
        min_frames: config.min_frames().into(),
        cells: cells.count(),
        watched,
        is_cluttered: clutter.is_high(),
        is_light_uneven: unrest.is_uneven(),
    };
    let scratch = core::mem::take(&mut cells.scratch);
    let (mut flood, mut totals) = (Flood::default(), Totals::default());
    let mut allowance = 8192 + cells.count() / 32;
    while let Some((region, runs)) = flood.next(cells, scratch.as_chunks_mut().0) {
        let mut state = REPORTED;
        if let Some(thresholds) = thresholds {
            let mut seen = Evidence::default();
            seen.gather(cells, thresholds, (runs, region.area), &mut allowance);
            let verdict = rules.judge(&region, &seen, || age_nearby(cells, &region));
            totals.add(&region, &seen, &verdict);
            mark(cells, runs, &verdict);
            state = verdict.state;
        }
        if state & REPORTED != 0
            && let Some(&[first_column, _]) = runs.first()
        {
            let log2 = config.shrink_log2;
            let in_pixels = Region {
                x: region.x << log2,
                y: region.y << log2,
                width: region.width << log2,
                height: region.height << log2,
                area: region.area << (2 * log2),
            };
            list.push(in_pixels, first_column.into());
        }
    }
    cells.scratch = scratch;
    if thresholds.is_some() {
        clutter.add(totals.specks);
    }
    3 * totals.relit > watched || totals.is_knocked(rules.cells)
}

#[inline(never)]
fn mark(cells: &mut Cells, runs: &[Run], verdict: &Verdict) {
    for &run in runs {
        let run = cells_of(run, cells.mask, cells.width);
        fill(
            cells.age.get_mut(run.clone()).unwrap_or_default(),
            verdict.age,
        );
        fill(cells.mask.get_mut(run).unwrap_or_default(), verdict.state);
    }
}

/// The greatest age in a place that a thing has just left, up to twice the region's size away. A
/// fast thing, or any before a slow camera, does not overlap where it was.
#[inline(never)]
fn age_nearby(cells: &Cells, region: &Region) -> usize {
    let mut age = 0;
    // The places tried are half the region's size apart.
    for down in times::<11>() {
        let y = (region.y + down * region.height / 2).wrapping_sub(2 * region.height);
        for across in times::<11>() {
            keep_rolled();
            let x = (region.x + across * region.width / 2).wrapping_sub(2 * region.width);
            if x < cells.width && y < cells.height {
                let at = y * cells.width + x;
                if read(cells.state, at) & THING != 0 && read(cells.mask, at) == 0 {
                    age = age.max(read(cells.age, at));
                }
            }
        }
    }
    age.into()
}
