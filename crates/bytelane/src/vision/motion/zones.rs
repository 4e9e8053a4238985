//! Keeping what is not watched from affecting what is.

use super::cells::{
    BORDER, Cells, FENCED, PLACE, UNWATCHED, find, mark_edges, read, rolled_in_firmware, times,
};
use crate::View;
use crate::hint::keep_rolled;
use crate::vision::rows::{line, rest};

/// What a frame needs only where there are zones. Firmware that sets none does not link it.
pub struct Steps {
    pub blur_fenced: fn(&mut Cells) -> Option<()>,
    pub confine: fn(&mut Cells),
}

pub const STEPS: Steps = Steps {
    blur_fenced,
    confine,
};

/// Watches every cell.
#[inline]
pub fn clear(cells: &mut Cells) {
    for state in cells.state.iter_mut() {
        rolled_in_firmware();
        *state &= !PLACE;
    }
    mark_edges(cells.state, cells.width, cells.count());
}

/// Watches the cells in which all `side` by `side` pixels of `zones` are set. Returns their number.
#[inline]
pub fn set(cells: &mut Cells, zones: &View<u8>, side: usize) -> usize {
    clear(cells);
    let (width, height, mut watched) = (cells.width, cells.height, cells.count());
    for y in 0..height {
        for x in 0..width {
            keep_rolled();
            let has_gap = (y * side..(y + 1) * side).any(|y| {
                let mut pixels = rest(line(zones, y), x * side).iter().take(side);
                pixels.any(|&pixel| pixel == 0)
            });
            if has_gap {
                watched -= 1;
                for row in y.saturating_sub(1)..height.min(y + 2) {
                    for column in x.saturating_sub(1)..width.min(x + 2) {
                        keep_rolled();
                        if let Some(state) = cells.state.get_mut(row * width + column) {
                            let is_out = *state & UNWATCHED != 0 || (column, row) == (x, y);
                            *state = if is_out {
                                UNWATCHED
                            } else {
                                *state | BORDER | FENCED
                            };
                        }
                    }
                }
            }
        }
    }
    watched
}

/// Blurs the cells beside those that are not watched again, from the scratch into the mask. Each
/// stands in itself for such neighbours.
fn blur_fenced(cells: &mut Cells) -> Option<()> {
    let sharp: &[u8] = bytemuck::must_cast_slice(cells.scratch);
    let (width, height) = (cells.width, cells.height);
    // Steps 0 to 3 lead to the place before, the place itself twice, and the place after.
    let near =
        |at: usize, step: usize, len: usize| (at + step.div_ceil(2)).saturating_sub(1).min(len - 1);
    for y in 0..height {
        let (row, end) = (y * width, (y + 1) * width);
        let mut at = find(cells.state, FENCED, true, row..end);
        while at < end {
            let mut sum = 8;
            for step in times::<16>() {
                let other = near(y, step / 4, height) * width + near(at - row, step % 4, width);
                let is_watched = read(cells.state, other) & UNWATCHED == 0;
                sum += u32::from(read(sharp, if is_watched { other } else { at }));
            }
            *cells.mask.get_mut(at)? = (sum >> 4) as u8;
            at = find(cells.state, FENCED, true, at + 1..end);
        }
    }
    Some(())
}

/// Clears the mask outside the zones.
fn confine(cells: &mut Cells) {
    for (mask, state) in cells.mask.iter_mut().zip(&*cells.state) {
        rolled_in_firmware();
        *mask = if state & UNWATCHED == 0 { *mask } else { 0 };
    }
}
