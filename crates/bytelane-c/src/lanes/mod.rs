//! The lane operations, in their array, scalar and image forms.

mod bitwise;
mod totals;

use bytelane::{AnyOperand, Error, InPlace, Lane, PerChannel, ViewMut, lanes};

use crate::image::{Band, Image, Output, PER_CHANNEL, SCALAR, Shape, output_image};
use crate::memory::output;
use crate::status::{Refusal, Result};

/// The output types, under the catalog's names.
type Same<T> = T;
type Unsigned<T> = <T as Lane>::Unsigned;

/// An operand of an image form: its pointer and its stride.
type Argument<T> = (*const T, usize);

enum Source<'a, T> {
    Image(Image<T>),
    /// The same for every band.
    Fixed(AnyOperand<'a, T>),
}

impl<'a, T: Lane + Into<AnyOperand<'a, T>>> Source<'a, T> {
    /// # Safety
    ///
    /// The caller's promise.
    #[cfg_attr(target_os = "none", inline(always))]
    unsafe fn new<U>(
        (start, stride): Argument<T>,
        shape: Shape,
        out: &mut Output<U>,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        let mut values = |len: usize| unsafe { out.admit_values(start, len) };
        Ok(match stride {
            SCALAR => Self::Fixed((*values(1)?.first().ok_or(Refusal::Argument)?).into()),
            PER_CHANNEL => Self::Fixed(PerChannel(values(shape.channels)?).into()),
            _ => match out.admit(start, stride, shape)? {
                Some(image) => Self::Image(image),
                None => Self::Fixed(InPlace.into()),
            },
        })
    }

    /// # Safety
    ///
    /// As for [`Image::view`].
    #[inline(always)]
    unsafe fn operand(&self, band: Band) -> Result<AnyOperand<'a, T>> {
        Ok(match self {
            // SAFETY: passed on.
            Self::Image(image) => unsafe { image.view(band) }?.into(),
            Self::Fixed(operand) => *operand,
        })
    }
}

type Operation<T, U> =
    fn(AnyOperand<T>, AnyOperand<T>, &mut ViewMut<U>) -> core::result::Result<(), Error>;

/// The image form of every operation. One of a single operand is given it twice.
///
/// # Safety
///
/// The caller's promise.
#[cfg_attr(target_os = "none", inline(always))]
#[cfg_attr(not(target_os = "none"), inline(never))]
unsafe fn on_images<'a, T: Lane + Into<AnyOperand<'a, T>>, U>(
    operation: Operation<T, U>,
    [a, b]: [Argument<T>; 2],
    (out, out_stride): (*mut U, usize),
    shape: Shape,
) -> Result {
    let mut out = output_image!(out, out_stride, shape);
    // SAFETY: the caller's promise, and `out` admits both operands.
    unsafe {
        let (a, b) = (
            Source::new(a, shape, &mut out)?,
            Source::new(b, shape, &mut out)?,
        );
        out.write(
            #[inline(always)]
            |band, out| Ok(operation(a.operand(band)?, b.operand(band)?, out)?),
        )
    }
}

macro_rules! export_operation {
    ($name:ident(a, b), $T:ident, $U:ty) => {
        export!([stringify!($name), "_", stringify!($T)] fn(
            a: *const $T, b: *const $T, out: *mut $U, len: usize,
        ) {
            let out = output!(out, len);
            let (a, b) = (out.input(a)?, out.input(b)?);
            Ok(lanes::$name::<$T>(a, b, out.slice_mut())?)
        });
        export!([stringify!($name), "_scalar_", stringify!($T)] fn(
            a: *const $T, b: $T, out: *mut $U, len: usize,
        ) {
            let out = output!(out, len);
            let a = out.input(a)?;
            Ok(lanes::$name::<$T>(a, b, out.slice_mut())?)
        });
        export!([stringify!($name), "_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, b: *const $T, b_stride: usize,
            out: *mut $U, out_stride: usize, shape: Shape,
        ) {
            let operation: Operation<$T, $U> = |a, b, out| lanes::$name::<$T>(a, b, out);
            on_images(operation, [(a, a_stride), (b, b_stride)], (out, out_stride), shape)
        });
    };
    ($name:ident(a), $T:ident, $U:ty) => {
        export!([stringify!($name), "_", stringify!($T)] fn(
            a: *const $T, out: *mut $U, len: usize,
        ) {
            let out = output!(out, len);
            let a = out.input(a)?;
            Ok(lanes::$name::<$T>(a, out.slice_mut())?)
        });
        export!([stringify!($name), "_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, out: *mut $U, out_stride: usize, shape: Shape,
        ) {
            let operation: Operation<$T, $U> = |a, _, out| lanes::$name::<$T>(a, out);
            on_images(operation, [(a, a_stride); 2], (out, out_stride), shape)
        });
    };
}

macro_rules! export_operations {
    ($($name:ident $operands:tt -> $output:ident: $description:literal,)*) => {$(
        export_operation!($name $operands, u8, $output<u8>);
        export_operation!($name $operands, i8, $output<i8>);
        export_operation!($name $operands, u16, $output<u16>);
        export_operation!($name $operands, i16, $output<i16>);
    )*};
}
bytelane_catalog::lane_operations!(export_operations);
