//! Luma of rows that are too short for the registers.
//!
//! Several rows of blocks are copied side by side, converted as one, and handed back to their own rows.

use super::{Bands, on_widest};
use crate::vision::rows::{copy_rows, rest, rest_mut};
use crate::{Aligned, Backend, Layout, View, ViewMut};

/// The bytes of pixels that are converted at one time.
const BATCH: usize = 2048;
/// The pixels in a row of the narrowest vectors.
const LEAST: usize = 16;

/// Whether `bands` start with enough whole blocks, in rows of `width` that are short enough.
#[inline(always)]
pub fn suits(bands: &Bands, width: usize) -> bool {
    let blocks = bands.blocks;
    // Shrinking takes more pixels in a step.
    let enough = if blocks.log2 == 0 { LEAST } else { 4 * LEAST };
    (1..enough).contains(&(width << blocks.log2))
        && bands.y.is_multiple_of(blocks.side())
        && bands.rows.len() >= 2 * blocks.side()
        && 2 * width * blocks.row_bytes() <= BATCH >> blocks.log2
}

/// Takes every whole row of blocks from `bands`, which it [`suits`].
#[inline(never)]
pub fn convert(backend: Backend, bands: &mut Bands, out: &mut ViewMut<u8>) -> Option<()> {
    let (blocks, width, src) = (bands.blocks, out.width(), bands.src);
    let (len, side) = (width * blocks.row_bytes(), blocks.side());
    let (stride, out_stride) = (BATCH >> blocks.log2, out.stride());
    let most = stride.checked_div(len)?;
    let Aligned([pixels, luma]) = &mut Aligned([[0; BATCH]; 2]);
    while bands.rows.len() >= side {
        let (top, count) = (bands.rows.start, most.min(bands.rows.len() >> blocks.log2));
        for y in 0..side {
            let from = rest(src.as_slice(), (top + y) * src.stride());
            let strides = [src.stride().wrapping_mul(side), len];
            copy_rows(from, rest_mut(pixels, y * stride), strides, len, count)?;
        }

        let joined = Layout::new((count * width).max(LEAST >> blocks.log2), 1);
        let size = Layout::new(joined.width() << blocks.log2, side);
        let size = size.with_channels(src.channels()).with_stride(stride);
        let mut batch = Bands {
            src: View::new(pixels.get(..size.required_len().ok()?)?, size).ok()?,
            blocks,
            y: 0,
            rows: 0..side,
        };
        let mut joined = ViewMut::new(luma.get_mut(..joined.width())?, joined).ok()?;
        on_widest(backend, &mut batch, &mut [], &mut joined);
        // The portable back end takes no band.
        batch.rows.is_empty().then_some(())?;

        let first = (bands.y + top) >> blocks.log2;
        let to = rest_mut(out.as_mut_slice(), first * out_stride);
        copy_rows(luma, to, [width, out_stride], width, count)?;
        bands.rows.start += count * side;
    }
    Some(())
}
