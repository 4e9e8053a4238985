//! The mask operations on images. Each is inlined, so that a constant size links one kernel.

use bytelane::{Lane, mask};
use bytemuck::Pod;

use crate::image::{Image, Output, Shape, output_image};
use crate::memory::single;
use crate::status::{Refusal, Result, require};

/// A pointer and its stride.
type Strided<P> = (P, usize);

/// # Safety
///
/// The caller's promise.
#[inline(always)]
pub unsafe fn fill(
    dst: Strided<*mut u8>,
    mask: Strided<*const u8>,
    value: *const u8,
    shape: Shape,
) -> Result {
    let mut dst = output_image!(dst.0, dst.1, shape);
    let mask = dst.admit_apart(mask.0, mask.1, shape.mask())?;
    // SAFETY: the caller's promise, and `dst` admits the other buffers.
    unsafe {
        let value = dst.admit_values(value, shape.channels)?;
        dst.write(
            #[inline(always)]
            |band, dst| Ok(mask::fill(dst, &mask.view(band)?, value)?),
        )
    }
}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
pub unsafe fn copy<T: Pod>(
    dst: Strided<*mut T>,
    mask: Strided<*const u8>,
    src: Strided<*const T>,
    shape: Shape,
) -> Result {
    let mut dst = output_image!(dst.0, dst.1, shape);
    let mask = dst.admit_apart(mask.0, mask.1, shape.mask())?;
    let Some(src) = dst.admit(src.0, src.1, shape)? else {
        return Ok(());
    };
    // SAFETY: the caller's promise, and `dst` admitted the other buffers.
    unsafe {
        dst.write(
            #[inline(always)]
            |band, dst| Ok(mask::copy(dst, &mask.view(band)?, &src.view(band)?)?),
        )
    }
}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
pub unsafe fn diff<T: Lane>(
    [a, b]: [Strided<*const T>; 2],
    thresholds: *const T::Unsigned,
    mask: Strided<*mut u8>,
    shape: Shape,
    count: *mut usize,
) -> Result {
    require(shape.channels <= 4, Refusal::Channels)?;
    let count = single(count)?.as_ptr();
    let Some(mut mask) = Output::new(mask.0, mask.1, shape.mask())? else {
        Image::new(a.0, a.1, shape).and(Image::new(b.0, b.1, shape))?;
        // SAFETY: the caller's promise.
        unsafe { count.write(0) };
        return Ok(());
    };
    let (a, b) = (
        mask.admit_apart(a.0, a.1, shape)?,
        mask.admit_apart(b.0, b.1, shape)?,
    );
    mask.admit_apart(count, 1, Shape::row(1, 1))?;
    let mut total = 0;
    // SAFETY: the caller's promise, and `mask` admits the other buffers.
    unsafe {
        let thresholds = mask.admit_values(thresholds, shape.channels)?;
        mask.write(
            #[inline(always)]
            |band, mask| {
                total += mask::diff(&a.view(band)?, &b.view(band)?, thresholds, mask)?;
                Ok(())
            },
        )?;
        count.write(total);
    }
    Ok(())
}
