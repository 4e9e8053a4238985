//! Masks: find the pixels that changed, count them, say where they are, and fill or copy them.
//!
//! A mask has one byte per pixel, and any byte but zero selects its pixel. Images and masks may be
//! views or plain slices. A slice beside a view is read as an image of that size with no padding.
//!
//! [`fill`] and [`copy`] never write outside the destination's pixels. On a microcontroller they
//! write only the selected ones and make no unaligned access, so they can share a frame buffer with
//! interrupts and DMA in any kind of memory.

mod bounds;
mod regions;
mod runs;

use bytemuck::Pod;

pub use bounds::{Rect, bounds};
pub use regions::{MAX_SIDE, Region, Regions, regions, regions_scratch_len};

use crate::backend::Best;
use crate::call::elementwise::Run;
use crate::call::masked::RunMasked;
use crate::kernel::measure::Nonzeros;
use crate::{Backend, Dst, Error, Lane, Src};

/// Sets the selected pixels of `dst` to `value`, bit for bit: OpenCV's `setTo(value, mask)`.
///
/// `value` has one element per channel, of any plain-data type. Pixels of 1, 2, 3, 4, 6, 8, 12, 16,
/// 24 and 32 bytes have vector paths.
///
/// ```
/// let mut rgb = [9u8; 6];
/// bytelane::mask::fill(&mut rgb, &[0, 1], &[4, 5, 6])?;
/// assert_eq!(rgb, [9, 9, 9, 4, 5, 6]);
/// # Ok::<(), bytelane::Error>(())
/// ```
///
/// # Errors
///
/// If `value` does not match the channels of `dst`, or `mask` is not one byte for each pixel.
#[cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))]
pub fn fill<T: Pod>(
    dst: &mut (impl Dst<T> + ?Sized),
    mask: &(impl Src<u8> + ?Sized),
    value: &[T],
) -> Result<(), Error> {
    Best.fill_masked(dst, mask, value)
}

/// Copies the selected pixels of `src` to `dst`, bit for bit: OpenCV's `copyTo(dst, mask)`.
///
/// If both are plain slices, each element is a pixel; arrays such as `[u8; 3]` are plain data too.
///
/// ```
/// let mut rgb = [[9u8; 3]; 2];
/// bytelane::mask::copy(&mut rgb, &[0, 255], &[[1, 2, 3], [4, 5, 6]])?;
/// assert_eq!(rgb, [[9, 9, 9], [4, 5, 6]]);
/// # Ok::<(), bytelane::Error>(())
/// ```
///
/// # Errors
///
/// If the images differ in size or channels, or `mask` is not one byte for each pixel.
#[cfg_attr(target_os = "none", inline(always))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn copy<T: Pod>(
    dst: &mut (impl Dst<T> + ?Sized),
    mask: &(impl Src<u8> + ?Sized),
    src: &(impl Src<T> + ?Sized),
) -> Result<(), Error> {
    Best.copy_masked(dst, mask, src)
}

/// The number of bytes in `mask` that are not zero.
///
/// ```
/// assert_eq!(bytelane::mask::count(&[0, 1, 2, 0, 255]), 3);
/// ```
#[inline]
#[must_use]
pub fn count(mask: &(impl Src<u8> + ?Sized)) -> usize {
    Best.measure1(Nonzeros::<u8>::NEW, mask) as usize
}

/// Writes 255 to `out` where some channel of `a` and `b` differs by more than its threshold, and 0
/// elsewhere. Returns the number of 255s. Each input is read once.
///
/// There is one threshold per channel, for 1 to 4 channels. The type's maximum ignores a channel.
///
/// ```
/// let (before, after) = ([10u8, 10, 10, 0, 10, 10, 10, 0], [34, 10, 10, 99, 10, 10, 35, 0]);
/// let mut changed = [0; 2];
/// let count = bytelane::mask::diff(&before, &after, &[24, 24, 24, 255], &mut changed)?;
/// assert_eq!((count, changed), (1, [0, 255]));
/// # Ok::<(), bytelane::Error>(())
/// ```
///
/// # Errors
///
/// If the images differ in size or channels, `thresholds` does not match their channels, or `out`
/// is not one byte for each pixel.
#[cfg_attr(target_os = "none", inline(always))]
#[cfg_attr(not(target_os = "none"), inline)]
pub fn diff<T: Lane>(
    a: &(impl Src<T> + ?Sized),
    b: &(impl Src<T> + ?Sized),
    thresholds: &[T::Unsigned],
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<usize, Error> {
    Best.diff_masked(a, b, thresholds, out)
}

#[allow(
    clippy::missing_errors_doc,
    reason = "each links to the function that lists them"
)]
impl Backend {
    /// [`mask::fill`](fill) on this back end.
    #[cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))]
    pub fn fill<T: Pod>(
        self,
        dst: &mut (impl Dst<T> + ?Sized),
        mask: &(impl Src<u8> + ?Sized),
        value: &[T],
    ) -> Result<(), Error> {
        self.fill_masked(dst, mask, value)
    }

    /// [`mask::copy`](copy) on this back end.
    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn copy<T: Pod>(
        self,
        dst: &mut (impl Dst<T> + ?Sized),
        mask: &(impl Src<u8> + ?Sized),
        src: &(impl Src<T> + ?Sized),
    ) -> Result<(), Error> {
        self.copy_masked(dst, mask, src)
    }

    /// [`mask::count`](count) on this back end.
    #[inline]
    #[must_use]
    pub fn count(self, mask: &(impl Src<u8> + ?Sized)) -> usize {
        self.measure1(Nonzeros::<u8>::NEW, mask) as usize
    }

    /// [`mask::diff`](diff) on this back end.
    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn diff<T: Lane>(
        self,
        a: &(impl Src<T> + ?Sized),
        b: &(impl Src<T> + ?Sized),
        thresholds: &[T::Unsigned],
        out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<usize, Error> {
        self.diff_masked(a, b, thresholds, out)
    }
}
