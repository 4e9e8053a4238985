//! The copy that skips a key colour, without vectors.

use super::pixels::{read, write};
use crate::engine::tiles::{along, each_pixel};
use crate::engine::{Extent, Rows};

/// Copies the pixels of `BYTES` that are not `key`. They are one integer if `WHOLE`.
///
/// # Safety
///
/// Both images must have the pixels of `extent`, which are at least one.
#[inline(always)]
pub unsafe fn copy<const BYTES: usize, const WHOLE: bool>(
    images: [Rows; 2],
    extent: Extent,
    key: *const u8,
) {
    // SAFETY: the key and each place is a pixel.
    unsafe {
        let key = read::<BYTES, WHOLE>(key);
        each_pixel(
            images,
            [BYTES; 2],
            extent,
            #[inline(always)]
            |[to, from]| {
                let pixel = read::<BYTES, WHOLE>(from);
                if pixel != key {
                    write::<BYTES, WHOLE>(to, pixel);
                }
            },
        );
    }
}

/// [`copy`] for pixels of any size.
///
/// # Safety
///
/// As there.
#[inline(never)]
pub unsafe fn copy_wide([dst, src]: [Rows; 2], extent: Extent, key: &[u8]) {
    along(
        [dst.start, src.start],
        [dst.stride, src.stride],
        extent.height,
        |row| {
            // SAFETY: each place is a pixel.
            along(row, [key.len(); 2], extent.width, |[to, from]| unsafe {
                if (0..key.len()).any(|i| from.add(i).read_volatile() != key[i]) {
                    crate::engine::fill::copy_pixel(from, to, key.len());
                }
            });
        },
    );
}
