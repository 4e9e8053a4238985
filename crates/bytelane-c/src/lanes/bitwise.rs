//! The lane operations whose arguments are not just one or two operands: shifts and select.

use bytelane::{AnyOperand, Lane, lanes};

use super::{Argument, Source};
use crate::image::{Shape, output_image};
use crate::memory::output;
use crate::status::Result;

/// `select` on arrays, for both signs.
///
/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn select_arrays<T: Lane<Unsigned = T>>(
    [mask, a, b]: [*const T; 3],
    out: *mut T,
    len: usize,
) -> Result {
    let out = output!(out, len);
    // SAFETY: the caller's promise, and each input is the output or is apart from it.
    unsafe {
        let (mask, a, b) = (out.input(mask)?, out.input(a)?, out.input(b)?);
        Ok(lanes::select::<T>(mask, a, b, out.slice_mut())?)
    }
}

/// The same on images.
///
/// # Safety
///
/// The caller's promise.
#[inline(never)]
unsafe fn select<'a, T: Lane<Unsigned = T> + Into<AnyOperand<'a, T>>>(
    [mask, a, b]: [Argument<T>; 3],
    (out, out_stride): (*mut T, usize),
    shape: Shape,
) -> Result {
    let mut out = output_image!(out, out_stride, shape);
    // SAFETY: the caller's promise, and `out` admits all three operands.
    unsafe {
        let mask = Source::new(mask, shape, &mut out)?;
        let a = Source::new(a, shape, &mut out)?;
        let b = Source::new(b, shape, &mut out)?;
        out.write(
            #[inline(always)]
            |band, out| {
                let (mask, a, b) = (mask.operand(band)?, a.operand(band)?, b.operand(band)?);
                Ok(lanes::select::<T>(mask, a, b, out)?)
            },
        )
    }
}

macro_rules! export_shift {
    ($name:ident, $T:ident) => {
        export!([stringify!($name), "_", stringify!($T)] fn(
            a: *const $T, count: u32, out: *mut $T, len: usize,
        ) {
            let out = output!(out, len);
            let a = out.input(a)?;
            Ok(lanes::$name::<$T>(a, count, out.slice_mut())?)
        });
        export!([stringify!($name), "_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, count: u32,
            out: *mut $T, out_stride: usize, shape: Shape,
        ) {
            let mut out = output_image!(out, out_stride, shape);
            let a = Source::new((a, a_stride), shape, &mut out)?;
            out.write(#[inline(always)] |band, out| Ok(lanes::$name::<$T>(a.operand(band)?, count, out)?))
        });
    };
}

macro_rules! export_bitwise {
    ($($T:ident: $U:ty),*) => {$(
        export_shift!(shift_left, $T);
        export_shift!(shift_right, $T);
        export!(["select_", stringify!($T)] fn(
            mask: *const $U, a: *const $U, b: *const $U, out: *mut $U, len: usize,
        ) {
            select_arrays([mask, a, b], out, len)
        });
        export!(["select_image_", stringify!($T)] fn(
            mask: *const $U, mask_stride: usize, a: *const $U, a_stride: usize,
            b: *const $U, b_stride: usize, out: *mut $U, out_stride: usize, shape: Shape,
        ) {
            select([(mask, mask_stride), (a, a_stride), (b, b_stride)], (out, out_stride), shape)
        });
    )*};
}
export_bitwise!(u8: u8, i8: u8, u16: u16, i16: u16);
