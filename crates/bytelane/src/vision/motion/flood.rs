//! The regions of the mask, one at a time, each with its own cells.
//!
//! [`mask::regions`](crate::mask::regions) gives only boxes. A verdict must be reached on a region's
//! own cells and written back to them, so this floods each region and keeps a list of its runs.

use core::ops::Range;

use super::cells::{Cells, fill, find};
use crate::hint::keep_rolled;
use crate::vision::mask::Region;

/// A bit that a selected cell has until the flood reaches it. No verdict has it.
const WAITING: u8 = 128;
/// What the cell then holds, until it gets its verdict.
const REACHED: u8 = 1;

/// The column and the row at which a run starts.
pub type Run = [u16; 2];

/// Goes through the mask in the order of the regions' first cells.
#[derive(Default)]
pub struct Flood {
    /// No cell before this is waiting.
    at: usize,
    /// The row of that cell.
    y: usize,
}

impl Flood {
    /// The next region and its runs, the first of which starts at its first cell. `room` must hold
    /// all the runs of a mask.
    #[inline(never)]
    pub fn next<'a>(
        &mut self,
        cells: &mut Cells,
        room: &'a mut [Run],
    ) -> Option<(Region, &'a [Run])> {
        let (width, height, count) = (cells.width, cells.height, cells.count());
        let mask = &mut *cells.mask;
        self.at = find(mask, WAITING, true, self.at..count);
        if self.at == count {
            return None;
        }
        while self.at >= (self.y + 1) * width {
            keep_rolled();
            self.y += 1;
        }
        let (mut left, mut right, mut bottom, mut area) = (width, 0, 0, 0);
        let (mut listed, mut followed) = (0, 0);
        // The cells that touch a run, in the row above it or below.
        let (mut y, mut columns) = (
            self.y,
            self.at - self.y * width..self.at - self.y * width + 1,
        );
        let mut is_above = false;
        loop {
            let row = y.wrapping_mul(width);
            let (mut at, last) = (
                row.wrapping_add(columns.start),
                row.wrapping_add(columns.end),
            );
            while y < height && at < last {
                at = find(mask, WAITING, true, at..last);
                if at == last {
                    break;
                }
                let end = find(mask, WAITING, false, at..row + width);
                while at > row && mask.get(at - 1).is_some_and(|&cell| cell != 0) {
                    keep_rolled();
                    at -= 1;
                }
                fill(mask.get_mut(at..end)?, REACHED);
                debug_assert!(listed < room.len());
                *room.get_mut(listed)? = [(at - row) as u16, y as u16];
                (left, right) = (left.min(at - row), right.max(end - row));
                (bottom, area) = (bottom.max(y), area + end - at);
                (listed, at) = (listed + 1, end + 1);
            }
            if is_above {
                y = y.wrapping_add(2);
            } else if followed < listed {
                let run = *room.get(followed)?;
                let (x, len) = (usize::from(run[0]), cells_of(run, mask, width).len());
                columns = x.saturating_sub(1)..width.min(x + len + 1);
                (y, followed) = (usize::from(run[1]).wrapping_sub(1), followed + 1);
            } else {
                let region = Region {
                    x: left,
                    y: self.y,
                    width: right - left,
                    height: bottom + 1 - self.y,
                    area,
                };
                return Some((region, room.get(..listed)?));
            }
            is_above = !is_above;
        }
    }
}

/// The cells of a run that has been reached, and has no verdict yet.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn cells_of([x, y]: Run, mask: &[u8], width: usize) -> Range<usize> {
    let row = usize::from(y) * width;
    let start = row + usize::from(x);
    start..find(mask, REACHED, false, start..row + width)
}
