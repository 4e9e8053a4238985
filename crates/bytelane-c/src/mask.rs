//! The mask operations. An array of pixels of any size is handled as an image of one row.

use bytelane::{Lane, mask};

use crate::image::{Band, Image, Input, Output, Shape};
use crate::memory::{Span, single};
use crate::status::{Refusal, Result};

/// A pointer and its stride.
type Strided<P> = (P, usize);

/// An array of `shape`, with the stride that it would have. `Image::new` refuses one that overflows.
fn dense<P>(start: P, shape: Shape) -> Strided<P> {
    (start, shape.width.saturating_mul(shape.channels))
}

/// # Safety
///
/// The caller's promise.
unsafe fn fill(
    dst: Strided<*mut u8>,
    mask: Strided<*const u8>,
    value: *const u8,
    shape: Shape,
) -> Result {
    let mut dst = Output::new(dst.0, dst.1, shape)?;
    let mask = dst.admit_apart(mask.0, mask.1, shape.mask())?;
    // SAFETY: the caller's promise, and `dst` admits the other buffers.
    unsafe {
        let value = dst.admit_values(value, shape.channels)?;
        dst.write(|band, dst| Ok(mask::fill(dst, &mask.view(band)?, value)?))
    }
}

/// # Safety
///
/// The caller's promise.
unsafe fn copy(
    dst: Strided<*mut u8>,
    mask: Strided<*const u8>,
    src: Strided<*const u8>,
    shape: Shape,
) -> Result {
    let mut dst = Output::new(dst.0, dst.1, shape)?;
    let mask = dst.admit_apart(mask.0, mask.1, shape.mask())?;
    let Input::Apart(src) = dst.admit(src.0, src.1, shape)? else {
        return Ok(());
    };
    // SAFETY: the caller's promise, and `dst` admitted the other buffers.
    unsafe { dst.write(|band, dst| Ok(mask::copy(dst, &mask.view(band)?, &src.view(band)?)?)) }
}

/// # Safety
///
/// The caller's promise.
unsafe fn diff<T: Lane>(
    [a, b]: [Strided<*const T>; 2],
    thresholds: *const T::Unsigned,
    mask: Strided<*mut u8>,
    shape: Shape,
    count: *mut usize,
) -> Result {
    let mut mask = Output::new(mask.0, mask.1, shape.mask())?;
    let (a, b) = (
        mask.admit_apart(a.0, a.1, shape)?,
        mask.admit_apart(b.0, b.1, shape)?,
    );
    mask.admit_apart(count, 1, Shape::row(1, 1))?;
    let mut total = 0;
    // SAFETY: the caller's promise, and `mask` admits the other buffers.
    unsafe {
        let thresholds = mask.admit_values(thresholds, shape.channels)?;
        mask.write(|band, mask| {
            total += mask::diff(&a.view(band)?, &b.view(band)?, thresholds, mask)?;
            Ok(())
        })?;
        count.write(total);
    }
    Ok(())
}

export!(["mask_fill"] fn(
    dst: *mut u8, mask: *const u8, value: *const u8, pixels: usize, pixel_bytes: usize,
) {
    let shape = Shape::row(pixels, pixel_bytes);
    fill(dense(dst, shape), (mask, pixels), value, shape)
});
export!(["mask_fill_image"] fn(
    dst: *mut u8, dst_stride: usize, mask: *const u8,
    mask_stride: usize, value: *const u8, shape: Shape,
) {
    fill((dst, dst_stride), (mask, mask_stride), value, shape)
});

macro_rules! export_integer_fills {
    ($($T:ident),*) => {$(
        export!(["mask_fill_", stringify!($T)] fn(
            dst: *mut $T, mask: *const u8, value: $T, pixels: usize,
        ) {
            let (dst, mask) = (Span::new(dst, pixels)?, Span::new(mask, pixels)?);
            if dst.overlaps(&mask) {
                return Err(Refusal::Overlap);
            }
            Ok(mask::fill(dst.slice_mut(), mask.slice(), &[value])?)
        });
    )*};
}
export_integer_fills!(u8, u16, u32);

export!(["mask_copy"] fn(
    dst: *mut u8, mask: *const u8, src: *const u8, pixels: usize, pixel_bytes: usize,
) {
    let shape = Shape::row(pixels, pixel_bytes);
    copy(dense(dst, shape), (mask, pixels), dense(src, shape), shape)
});
export!(["mask_copy_image"] fn(
    dst: *mut u8, dst_stride: usize, mask: *const u8, mask_stride: usize,
    src: *const u8, src_stride: usize, shape: Shape,
) {
    copy((dst, dst_stride), (mask, mask_stride), (src, src_stride), shape)
});

export!(["mask_count"] fn(mask: *const u8, pixels: usize, count: *mut usize) {
    single(count)?.write(mask::count(Span::new(mask, pixels)?.slice()));
    Ok(())
});
export!(["mask_count_image"] fn(
    mask: *const u8, mask_stride: usize, shape: Shape, count: *mut usize,
) {
    let mask = Image::new(mask, mask_stride, shape.mask())?.view(Band::All)?;
    single(count)?.write(mask::count(&mask));
    Ok(())
});

macro_rules! export_diffs {
    ($($T:ident),*) => {$(
        export!(["mask_diff_", stringify!($T)] fn(
            a: *const $T, b: *const $T, thresholds: *const <$T as Lane>::Unsigned, mask: *mut u8,
            pixels: usize, channels: usize, count: *mut usize,
        ) {
            let shape = Shape::row(pixels, channels);
            diff([dense(a, shape), dense(b, shape)], thresholds, (mask, pixels), shape, count)
        });
        export!(["mask_diff_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, b: *const $T,
            b_stride: usize, thresholds: *const <$T as Lane>::Unsigned,
            mask: *mut u8, mask_stride: usize, shape: Shape, count: *mut usize,
        ) {
            diff([(a, a_stride), (b, b_stride)], thresholds, (mask, mask_stride), shape, count)
        });
    )*};
}
export_diffs!(u8, i8, u16, i16);
