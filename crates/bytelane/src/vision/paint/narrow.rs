//! Painting rows as short as a glyph's, which would each leave most of a register empty.
//!
//! Several are copied end to end, painted as one row, and copied back.

use super::{Cover, Fields, by_rows};
use crate::mask::PackedMask;
use crate::vision::rows::{copy_rows, rest, rest_mut};
use crate::{Aligned, Backend, Layout, ViewMut};

/// The pixels that are painted at one time.
const BATCH: usize = 256;
const WIDEST: usize = 24;

/// Returns false, having done nothing, if the rows are too few or too long to gain, or cannot be joined.
#[inline(never)]
pub fn paint(
    backend: Backend,
    dst: &mut ViewMut<u8>,
    cover: &Cover,
    colour: &[u8],
    fields: Fields,
) -> bool {
    let (width, height, stride, size) = (dst.width(), dst.height(), dst.stride(), colour.len());
    if !(1..=WIDEST).contains(&width) || height < 4 {
        return false;
    }
    let Some(rows) = Rows::of(cover, width) else {
        return false;
    };
    let (pixels, levels) = (&mut Aligned([0; 4 * BATCH]).0, &mut [0; BATCH]);
    // Up to seven pixels of the mask's first byte come before the first row.
    let most = (BATCH - 7) / rows.pitch.max(1);
    let mut top = 0;
    while top < height {
        let count = most.min(height - top);
        let mut batch = || {
            let (cover, first) = rows.join(cover, top, count, levels)?;
            let joined = Layout::new(first + (count - 1) * rows.pitch + width, 1);
            let (own, pitch) = (
                rest_mut(dst.as_mut_slice(), top * stride),
                rows.pitch * size,
            );
            let pixels = pixels.get_mut(..joined.width() * size)?;
            copy_rows(
                own,
                rest_mut(pixels, first * size),
                [stride, pitch],
                width * size,
                count,
            )?;
            let joined = &mut ViewMut::new(pixels, joined.with_channels(size)).ok()?;
            by_rows(backend, joined, &cover, colour, fields);
            copy_rows(
                rest(pixels, first * size),
                own,
                [pitch, stride],
                width * size,
                count,
            )
        };
        let done = batch();
        debug_assert!(done.is_some(), "a batch fits its buffers");
        top += count;
    }
    true
}

/// How rows lie once they are joined.
struct Rows {
    /// The pixels from the start of one to that of the next.
    pitch: usize,
    /// Their stride in the mask, if whole bytes lie between them there, so that they must be copied.
    apart: Option<usize>,
}

impl Rows {
    #[inline(always)]
    fn of(cover: &Cover, width: usize) -> Option<Self> {
        let Cover::Mask(mask) = cover else {
            return Some(Self {
                pitch: width,
                apart: None,
            });
        };
        let ((first, skipped), (second, next)) = (mask.bytes_from(0, 0), mask.bytes_from(0, 1));
        let (stride, used) = (first.len().checked_sub(second.len())?, width * mask.bits());
        let pitch = (stride.checked_mul(8)? + next).checked_sub(skipped)?;
        let (pitch, apart) = if (used..used + 8).contains(&pitch) {
            (pitch, None)
        } else if next == skipped {
            ((skipped + used).next_multiple_of(8), Some(stride))
        } else {
            return None;
        };
        let pitch = pitch >> mask.bits().trailing_zeros();
        Some(Self { pitch, apart })
    }

    /// The cover of `count` rows from `top` as one row, and the pixels in it before the first.
    #[inline(always)]
    fn join<'a>(
        &self,
        cover: &Cover<'a>,
        top: usize,
        count: usize,
        levels: &'a mut [u8],
    ) -> Option<(Cover<'a>, usize)> {
        let Cover::Mask(mask) = cover else {
            return Some((*cover, 0));
        };
        let ((mut bytes, skipped), bits) = (mask.bytes_from(0, top), mask.bits());
        if let Some(stride) = self.apart {
            let len = self.pitch * bits / 8;
            copy_rows(bytes, levels, [stride, len], len, count)?;
            bytes = levels;
        }
        let first = skipped >> bits.trailing_zeros();
        let width = first + (count - 1) * self.pitch + mask.width();
        let bytes = bytes.get(..(width * bits).div_ceil(8))?;
        Some((
            Cover::Mask(PackedMask::new(bytes, bits, width, 1).ok()?),
            first,
        ))
    }
}
