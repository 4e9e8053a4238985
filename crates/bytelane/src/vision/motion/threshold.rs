//! How far a cell may stray before it counts.

use super::cells::{load_pair, narrow};
use crate::warp::{Register, Warp};

/// What a black cell may differ by. A brighter one may differ by a 16th of its level more.
const DARKEST: u8 = 1;

/// The part of the thresholds that all cells share in one frame. Each is at most 255.
#[derive(Clone, Copy)]
pub struct Thresholds {
    /// The user's threshold, or 0. It decides which cells are selected, and not what is an edge.
    pub given: u32,
    /// The most that a cell's level alone earns it.
    most_for_level: u32,
    /// What the frame's noise earns every cell.
    noise: u32,
    /// The change that noise cannot make between two frames.
    least_move: u32,
}

impl Thresholds {
    /// `noise` is what `light::follow` measured.
    #[inline]
    pub fn new(given: u8, noise: u8) -> Self {
        let noise = u32::from(noise);
        Self {
            given: given.into(),
            most_for_level: if given == 0 { 255 } else { given.into() },
            noise: noise / 4,
            least_move: noise * 3 / 4,
        }
    }

    /// The threshold of a cell that has this `level` of background, and this `spread`.
    #[inline(always)]
    pub fn of_cell(&self, level: u32, spread: u16) -> u32 {
        let for_level = (u32::from(DARKEST) + (level >> 4)).min(self.most_for_level);
        for_level.max(self.noise).max(u32::from(spread >> 8))
    }

    #[inline(always)]
    pub fn of_cells<W: Warp>(
        &self,
        levels: Register<W, u8>,
        spread: &[u16],
        at: usize,
    ) -> Register<W, u8> {
        let w = levels.warp();
        let [first, second] = load_pair(w, spread, at);
        let for_level = (levels >> 4).wrapping_add(w.splat(DARKEST));
        (for_level.min(w.splat(self.most_for_level as u8)))
            .max(w.splat(self.noise as u8))
            .max(narrow([first >> 8, second >> 8]))
    }

    /// Whether a cell with this `threshold` has moved, being `distance` from its resting luma.
    #[inline(always)]
    pub fn has_moved(&self, distance: u32, threshold: u32) -> bool {
        distance > (threshold / 2).max(self.least_move)
    }

    #[inline(always)]
    pub fn have_moved<W: Warp>(
        &self,
        distances: Register<W, u8>,
        thresholds: Register<W, u8>,
    ) -> Register<W, u8> {
        let least = distances.warp().splat(self.least_move as u8);
        distances.cmp_gt((thresholds >> 1).max(least))
    }
}
