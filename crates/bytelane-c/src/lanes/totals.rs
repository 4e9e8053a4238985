//! One answer from a whole array or image.

use bytelane::{AnyOperand, Error, Lane, PerChannel, View, lanes};

use super::Argument;
use crate::image::{Band, Image, PER_CHANNEL, SCALAR, Shape};
use crate::memory::{Span, share_a_byte, single};
use crate::status::{Refusal, Result, require};

/// Names the refusal of a total that could pass 64 bits.
#[inline(always)]
fn exact<T>(total: core::result::Result<T, Error>) -> Result<T> {
    total.map_err(|error| match error {
        Error::TooManyElements { .. } => Refusal::TooLarge,
        other => other.into(),
    })
}

/// # Safety
///
/// The caller's promise, in a call that writes to no buffer.
#[inline(always)]
unsafe fn view<'a, T>((start, stride): Argument<T>, shape: Shape) -> Result<View<'a, T>> {
    // SAFETY: passed on.
    unsafe { Image::new(start, stride, shape)?.view(Band::All) }
}

/// The operands of a distance, which is symmetric, with an image first as the core wants.
///
/// # Safety
///
/// As for [`view`].
#[cfg_attr(target_os = "none", inline(always))]
unsafe fn image_and_operand<'a, T: Lane + Into<AnyOperand<'a, T>>>(
    a: Argument<T>,
    b: Argument<T>,
    shape: Shape,
) -> Result<(View<'a, T>, AnyOperand<'a, T>)> {
    let (a, b) = if matches!(a.1, SCALAR | PER_CHANNEL) {
        (b, a)
    } else {
        (a, b)
    };
    // SAFETY: passed on.
    unsafe {
        let values = |len| Span::new(b.0, len).map(|values| values.slice());
        let image = view(a, shape)?;
        Ok((
            image,
            match b.1 {
                SCALAR => single(b.0)?.read().into(),
                PER_CHANNEL => PerChannel(values(shape.channels)?).into(),
                _ => view(b, shape)?.into(),
            },
        ))
    }
}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn store_extremes<T>(min: *mut T, max: *mut T, extremes: Option<(T, T)>) -> Result {
    let (min, max) = (single(min)?, single(max)?);
    require(!share_a_byte(min, max), Refusal::Overlap)?;
    let (least, greatest) = extremes.ok_or(Refusal::Argument)?;
    // SAFETY: the caller's promise, and both passed the checks.
    unsafe {
        min.write(least);
        max.write(greatest);
    }
    Ok(())
}

macro_rules! export_distance {
    ($name:ident, $T:ident) => {
        export!([stringify!($name), "_", stringify!($T)] fn(
            a: *const $T, b: *const $T, len: usize, sum: *mut u64,
        ) {
            let (a, b, sum) = (Span::new(a, len)?, Span::new(b, len)?, single(sum)?);
            sum.write(exact(lanes::$name(a.slice(), b.slice()))?);
            Ok(())
        });
        export!([stringify!($name), "_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, b: *const $T,
            b_stride: usize, shape: Shape, sum: *mut u64,
        ) {
            let sum = single(sum)?;
            let (a, b) = image_and_operand((a, a_stride), (b, b_stride), shape)?;
            sum.write(exact(lanes::$name(&a, b))?);
            Ok(())
        });
    };
}

macro_rules! export_totals {
    ($($T:ident: $Sum:ty),*) => {$(
        export_distance!(sum_abs_diff, $T);
        export_distance!(sum_squared_diff, $T);
        export!(["sum_", stringify!($T)] fn(a: *const $T, len: usize, sum: *mut $Sum) {
            single(sum)?.write(lanes::sum(Span::new(a, len)?.slice()));
            Ok(())
        });
        export!(["sum_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, shape: Shape, sum: *mut $Sum,
        ) {
            single(sum)?.write(lanes::sum(&view((a, a_stride), shape)?));
            Ok(())
        });
        export!(["min_max_", stringify!($T)] fn(
            a: *const $T, len: usize, min: *mut $T, max: *mut $T,
        ) {
            store_extremes(min, max, lanes::min_max(Span::new(a, len)?.slice()))
        });
        export!(["min_max_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, shape: Shape, min: *mut $T, max: *mut $T,
        ) {
            store_extremes(min, max, lanes::min_max(&view((a, a_stride), shape)?))
        });
    )*};
}
export_totals!(u8: u64, i8: i64, u16: u64, i16: i64);

macro_rules! export_dots {
    ($($A:ident $B:ident),*) => {$(
        export!(["dot_", stringify!($A), "_", stringify!($B)] fn(
            a: *const $A, b: *const $B, len: usize, sum: *mut i64,
        ) {
            let (a, b, sum) = (Span::new(a, len)?, Span::new(b, len)?, single(sum)?);
            sum.write(exact(lanes::dot::<$A, $B>(a.slice(), b.slice()))?);
            Ok(())
        });
        export!(["dot_image_", stringify!($A), "_", stringify!($B)] fn(
            a: *const $A, a_stride: usize, b: *const $B,
            b_stride: usize, shape: Shape, sum: *mut i64,
        ) {
            let (a, b) = (view((a, a_stride), shape)?, view((b, b_stride), shape)?);
            single(sum)?.write(exact(lanes::dot::<$A, $B>(&a, &b))?);
            Ok(())
        });
    )*};
}
export_dots!(u8 u8, u8 i8, i8 u8, i8 i8, i16 i16);
