//! Parts of rows, taken with no panic code for firmware to link.

use crate::hint::keep_rolled;
use crate::{View, ViewMut};

/// The elements from `at`.
#[inline(always)]
pub fn rest<T>(row: &[T], at: usize) -> &[T] {
    row.get(at..).unwrap_or_default()
}

#[inline(always)]
pub fn rest_mut<T>(row: &mut [T], at: usize) -> &mut [T] {
    row.get_mut(at..).unwrap_or_default()
}

/// The rows that hold pixels. An image of no width may have any number that do not.
#[inline(always)]
pub fn lines(size: crate::Layout) -> usize {
    if size.width() == 0 { 0 } else { size.height() }
}

/// Row `y`, which is empty if there is none.
#[inline(always)]
pub fn line<'a, T>(image: &View<'a, T>, y: usize) -> &'a [T] {
    let row = rest(image.as_slice(), y.wrapping_mul(image.stride()));
    (row.get(..image.width() * image.channels())).unwrap_or_default()
}

#[inline(always)]
pub fn line_mut<'a, T>(image: &'a mut ViewMut<T>, y: usize) -> &'a mut [T] {
    let (start, len) = (
        y.wrapping_mul(image.stride()),
        image.width() * image.channels(),
    );
    (rest_mut(image.as_mut_slice(), start).get_mut(..len)).unwrap_or_default()
}

/// Copies the front of `from` to all of `to`.
#[inline(always)]
pub fn copy_row(from: &[u8], to: &mut [u8]) {
    debug_assert!(from.len() >= to.len());
    if cfg!(all(target_arch = "arm", target_os = "none")) {
        // A Cortex-M's `memcpy` may make unaligned accesses, even from aligned rows.
        for (to, from) in to.iter_mut().zip(from) {
            keep_rolled();
            *to = *from;
        }
    } else if let Some(from) = from.get(..to.len()) {
        to.copy_from_slice(from);
    }
}
