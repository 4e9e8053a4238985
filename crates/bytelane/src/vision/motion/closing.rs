//! Closing the gaps in the mask: a dilation and then an erosion, each of 3 by 3.

use super::cells::Cells;
use crate::hint::keep_rolled;
use crate::warp::MAX_BYTES;
use crate::{Backend, ViewMut};

#[inline]
pub fn close(backend: Backend, cells: &mut Cells) -> Option<()> {
    if const { MAX_BYTES >= 16 } {
        let size = cells.layout();
        let mut mask = ViewMut::new(cells.mask, size).ok()?;
        backend.dilate_assign(&mut mask, 1);
        backend.erode_assign(&mut mask, 1);
        return Some(());
    }
    // The public steps take any bytes and any radius, and so four times the flash. An erosion is a
    // dilation of what is clear.
    let between: &mut [u8] = bytemuck::must_cast_slice_mut(cells.scratch);
    let count = cells.width * cells.height;
    let (mask, between) = (cells.mask.get_mut(..count)?, between.get_mut(..count)?);
    dilate_and_invert(mask, between, cells.width)?;
    dilate_and_invert(between, mask, cells.width)
}

#[inline(never)]
fn dilate_and_invert(from: &[u8], to: &mut [u8], width: usize) -> Option<()> {
    let mut start = 0;
    while start < from.len() {
        keep_rolled();
        let here = from.get(start..)?;
        let above = from.get(start.wrapping_sub(width)..).unwrap_or(here);
        let below = from.get(start + width..).filter(|row| !row.is_empty());
        let out = to.get_mut(start..)?.get_mut(..width)?;
        dilate_row([above, here, below.unwrap_or(here)], out);
        start += width;
    }
    Some(())
}

#[inline(never)]
fn dilate_row([above, here, below]: [&[u8]; 3], out: &mut [u8]) -> Option<()> {
    let len = out.len();
    let (above, here, below) = (above.get(..len)?, here.get(..len)?, below.get(..len)?);
    let (last, out) = out.split_last_mut()?;
    // The column at hand, and that together with the one before it.
    let mut column = above[0] | here[0] | below[0];
    let mut two = column;
    for (x, out) in (1..len).zip(out) {
        keep_rolled();
        let next = above[x] | here[x] | below[x];
        *out = !(two | next);
        (two, column) = (column | next, next);
    }
    *last = !two;
    Some(())
}
