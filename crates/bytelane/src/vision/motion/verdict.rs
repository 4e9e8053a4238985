//! Deciding what a region is, from its evidence.

use super::cells::{REPORTED, STILL, THING};
use super::evidence::Evidence;
use crate::vision::mask::Region;

/// The default least area, and the least that is followed whatever the user's is.
pub const MIN_CELLS: usize = 8;
/// The [`STILL`] of a region that joins the background now.
pub const STOPPED: u8 = STILL;

/// A thing that has moved in this many frames has the benefit of the doubt.
const ESTABLISHED: usize = 2;
/// The frames for which a region may keep still, if it is established and if it is not.
const PATIENCE: usize = 4;
const PATIENCE_WITH_NEW: usize = 2;
/// A faint thing is reported once its novelty times its age reaches this, or at the age below.
const CLEAR: usize = 32;
const FAINT_AGE: usize = 8;
/// The age at which a speck is reported while the air is full of them.
const SPECK_AGE: usize = 3;

/// What holds for all the regions of one frame.
pub struct Rules {
    /// In cells.
    pub min_area: usize,
    pub min_frames: usize,
    /// The cells of the frame, and of the zones.
    pub cells: usize,
    pub watched: usize,
    /// Whether specks have kept appearing lately, as in rain, snow or a gust.
    pub is_cluttered: bool,
    /// Whether the light is changing from place to place, as under clouds.
    pub is_light_uneven: bool,
}

pub struct Verdict {
    /// For the state of each of the region's cells. It is never 0.
    pub state: u8,
    /// The frames in which a thing has moved, this one included.
    pub age: u8,
    /// Whether the region was no thing in the last frame.
    pub is_new: bool,
    /// Whether it is a speck that was not there in the last frame.
    pub is_clutter: bool,
    /// Whether it tells of another light or another view.
    pub is_relit: bool,
}

impl Rules {
    /// `earlier_age` gives that of a thing which was near the region, though not under it.
    #[inline(never)]
    pub fn judge(
        &self,
        region: &Region,
        seen: &Evidence,
        earlier_age: impl FnOnce() -> usize,
    ) -> Verdict {
        // An outline has about twice `side` cells.
        let (area, side) = (region.area, region.width + region.height);
        // Raindrops often touch where another was, but seldom cover it.
        let needed = if self.is_cluttered {
            area * 3 / 8
        } else {
            area / 4
        };
        let age = if seen.followed >= needed { seen.age } else { 0 };
        let is_established = age >= ESTABLISHED;

        // Noise moves a few cells of any large region.
        let moves = seen.moved > area / 128 + side / if is_established { 32 } else { 4 };
        let still = if moves { 0 } else { seen.still.max(1) };
        // What fills half the view is given time too, since it may have no room to move.
        let lingers = is_established || area > self.cells / 2;
        let has_stopped = still > if lingers { PATIENCE } else { PATIENCE_WITH_NEW };

        // Light keeps the background's edges, and has no sharp ones of its own.
        let changed_edges = seen.new_edges + seen.lost_edges;
        // A thing that fills a small zone has its outline where it cannot be seen. So has
        // one that barely passes the user's threshold, since its blurred edge does not.
        let is_outline_hidden =
            area < self.cells / 4 && area > self.watched / 2 || seen.marginal > area / 2;
        // A cloud's shadow creeps up as no thing, so what did that must show most of an outline.
        let has_crept = self.is_light_uneven && age == 0 && seen.stayed > area / 2;
        let least_edges = match (is_established, has_crept) {
            (true, _) => side / 8,
            (false, false) => side / 4,
            (false, true) => side + side / 2,
        };
        let is_smooth = changed_edges < least_edges;
        let is_light = seen.kept_edges > 2 * changed_edges || is_smooth && !is_outline_hidden;
        // The place that something has left has lost its outline. It does not move, or if shake
        // makes it seem to, it has next to no edge of its own.
        let is_bare = 16 * seen.new_edges < seen.lost_edges && area < self.cells / 8;
        let is_vacated =
            seen.lost_outline > 1 && (seen.moved < (area / 4).min(2 * side) || is_bare);
        let least_novelty = match (is_established, self.is_cluttered) {
            (true, false) => 0,
            (false, true) => area / 8 * 3,
            _ => area / 8,
        };
        let is_thing = area >= self.min_area.min(MIN_CELLS)
            && !(is_light || is_vacated || has_stopped)
            && seen.novelty >= least_novelty;

        let mut verdict = Verdict {
            state: still as u8 + 1,
            age: 0,
            is_new: age == 0 && area >= MIN_CELLS,
            is_clutter: seen.stayed == 0 && seen.novelty > 0 && seen.novelty < 4 * side,
            // What leaves next to nothing of the view has no outline to show that it is a thing.
            is_relit: !is_established
                && (area >= MIN_CELLS && is_light || area > self.cells / 8 * 7),
        };
        if is_thing {
            let age = if age == 0 && self.min_frames > 1 && !self.is_cluttered {
                earlier_age()
            } else {
                age
            };
            let age = age + usize::from(moves);
            let is_speck = self.is_cluttered && area < 6 * side && seen.novelty < 8 * side;
            // A region too small to earn that much is clear if each cell earns all that it can.
            let enough = if age == 1 { CLEAR.min(3 * area) } else { CLEAR };
            let is_clear = age >= FAINT_AGE || seen.novelty.min(CLEAR) * age >= enough;
            let is_due = age >= self.min_frames && (age >= SPECK_AGE || !is_speck);
            let is_reported = (moves || lingers) && is_clear && is_due && area >= self.min_area;
            verdict.state |= if is_reported { THING | REPORTED } else { THING };
            verdict.age = age.min(255) as u8;
        } else if has_stopped || is_vacated && !moves {
            verdict.state = STOPPED;
        }
        verdict
    }
}
