//! A cell beside its four neighbours.

use super::cells::{BORDER, Cells, UNWATCHED, level, times};
use super::threshold::Thresholds;

#[derive(Default)]
pub struct Around {
    /// The luma, and the background's levels.
    pub seen: Cross,
    pub expected: Cross,
    /// The least and the greatest of those levels.
    pub least: u32,
    pub greatest: u32,
    /// The cell's threshold, and the greatest of that and its neighbours' spreads.
    pub threshold: u32,
    pub widest: u32,
    /// 1 if every neighbour is selected, and otherwise 0.
    pub enclosed: u32,
}

/// A cell, then those to its left and right, then those above and below it. It stands in itself for
/// any that are outside the frame or the zones.
pub type Cross = [u32; 5];

impl Around {
    /// Looks at cell `at`, which is in column `x`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn read(
        &mut self,
        cells: &Cells,
        thresholds: &Thresholds,
        at: usize,
        x: usize,
    ) -> Option<()> {
        let (width, len) = (cells.width, cells.count());
        let (lumas, background) = (cells.luma.get(..len)?, cells.background.get(..len)?);
        let (spread, mask) = (cells.spread.get(..len)?, cells.mask.get(..len)?);
        let states = cells.state.get(..len)?;
        let is_border = states.get(at)? & BORDER != 0;
        self.threshold = thresholds.of_cell(level(background[at]), spread[at]);
        (self.least, self.greatest, self.widest, self.enclosed) = (255, 0, self.threshold, 1);
        let places = [
            at,
            at.wrapping_sub(usize::from(x > 0)),
            at + usize::from(x + 1 < width),
            at.wrapping_sub(width),
            at + width,
        ];
        for side in times::<5>() {
            let mut other = *places.get(side)?;
            if other >= len || is_border && states[other] & UNWATCHED != 0 {
                other = at;
            }
            let level = level(*background.get(other)?);
            *self.seen.get_mut(side)? = lumas[other].into();
            *self.expected.get_mut(side)? = level;
            self.least = self.least.min(level);
            self.greatest = self.greatest.max(level);
            self.widest = self.widest.max(u32::from(spread[other] >> 8));
            self.enclosed &= u32::from(mask[other] != 0);
        }
        Some(())
    }
}
