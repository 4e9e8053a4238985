//! Parts of rows, taken with no panic code for firmware to link.

use crate::hint::keep_rolled;
use crate::warp::overlapping;
use crate::{Backend, Layout, View, ViewMut};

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
pub fn lines(size: Layout) -> usize {
    if size.width() == 0 { 0 } else { size.height() }
}

/// The back end for a kernel that takes rows of any length. One register of 32 bytes that is partly
/// filled is faster than two of 16.
#[inline(always)]
pub fn for_any_rows(backend: Backend, size: Layout) -> Backend {
    backend.for_rows((size.width() * size.channels()).max(32))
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

/// Copies `count` short rows of `len` bytes, in less time than a call to `memcpy` for each. The strides are
/// those of `from` and `to`.
#[inline(never)]
pub fn copy_rows(
    from: &[u8],
    to: &mut [u8],
    strides: [usize; 2],
    len: usize,
    count: usize,
) -> Option<()> {
    match len {
        32.. => by_pieces::<32>(from, to, strides, len, count),
        16.. => by_pieces::<16>(from, to, strides, len, count),
        8.. => by_pieces::<8>(from, to, strides, len, count),
        4.. => by_pieces::<4>(from, to, strides, len, count),
        2.. => by_pieces::<2>(from, to, strides, len, count),
        _ => by_pieces::<1>(from, to, strides, len, count),
    }
}

/// Goes down each column of `N` bytes. The last may overlap the one before.
#[inline(always)]
fn by_pieces<const N: usize>(
    from: &[u8],
    to: &mut [u8],
    [from_stride, to_stride]: [usize; 2],
    len: usize,
    count: usize,
) -> Option<()> {
    let (last_from, last_to) = (from.len().checked_sub(N)?, to.len().checked_sub(N)?);
    for x in overlapping(len, N) {
        let (mut read, mut written) = (x, x);
        for _ in 0..count {
            (read <= last_from && written <= last_to).then_some(())?;
            *to.get_mut(written..)?.first_chunk_mut::<N>()? = *from.get(read..)?.first_chunk()?;
            (read, written) = (
                read.wrapping_add(from_stride),
                written.wrapping_add(to_stride),
            );
        }
    }
    Some(())
}
