//! Painting, and the copy that skips a key colour. Each form is inlined, and so links only itself.

use bytelane::mask::{self, Argb8888, Colour, PackedMask, Ramp, Rgb565, Rgb565Be};
use bytemuck::Pod;

use crate::image::{self, Image, Shape, output_image};
use crate::memory::{Span, single};
use crate::status::{Refusal, Result, require};

/// A pointer and its stride.
type Strided<P> = (P, usize);

/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn evenly<T: Pod>(
    dst: Strided<*mut T>,
    shape: Shape,
    alpha: u8,
    colour: impl Colour<T> + Copy,
) -> Result {
    // SAFETY: the caller's promise.
    Ok(mask::paint(
        &mut unsafe { output_image!(dst.0, dst.1, shape).whole()? },
        alpha,
        colour,
    )?)
}

/// Through a mask whose rows start on bytes.
///
/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn through<T: Pod>(
    dst: Strided<*mut T>,
    (mask, stride): Strided<*const u8>,
    bits: usize,
    shape: Shape,
    colour: impl Colour<T> + Copy,
) -> Result {
    let (dst, Shape { width, height, .. }) = (output_image!(dst.0, dst.1, shape), shape);
    let bytes = Shape {
        width: (width - 1) / (8 / bits) + 1,
        ..shape.mask()
    };
    let data = Image::with_pixels(mask, stride, bytes)?;
    let data = data.span();
    // SAFETY: the caller's promise, and those bytes hold every pixel, apart from all of `dst`.
    unsafe {
        let dst = &mut dst.apart_from(data)?;
        let mask = PackedMask::new_unchecked(data.slice(), bits, [width, height], 0, [stride, 0]);
        Ok(mask::paint(dst, &mask, colour)?)
    }
}

/// Through a mask whose `start` and stride count its pixels.
///
/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn through_part<T: Pod>(
    dst: Strided<*mut T>,
    (mask, stride): Strided<*const u8>,
    (start, bits): (usize, usize),
    shape: Shape,
    colour: impl Colour<T> + Copy,
) -> Result {
    let dst = output_image!(dst.0, dst.1, shape);
    let (Shape { width, height, .. }, per_byte) = (shape, 8 / bits);
    let pixels = image::len::<u8>(stride, shape.mask())?.unwrap_or(1);
    let (first, first_bit) = (
        single(mask)?.as_ptr().wrapping_add(start / per_byte),
        start % per_byte * bits,
    );
    // A start that was clipped wrongly is negative, and has wrapped.
    require(
        start.cast_signed() >= 0 && first.addr() >= mask.addr(),
        Refusal::TooLarge,
    )?;
    let strides = [stride / per_byte, stride % per_byte * bits];
    // SAFETY: the caller's promise, and those bytes hold every pixel, apart from all of `dst`.
    unsafe {
        let data = Span::small(first, (start % per_byte + pixels - 1) / per_byte + 1)?;
        let dst = &mut dst.apart_from(&data)?;
        let mask =
            PackedMask::new_unchecked(data.slice(), bits, [width, height], first_bit, strides);
        Ok(mask::paint(dst, &mask, colour)?)
    }
}

/// Reads a pixel of bytes, which may then lie anywhere.
///
/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn bytes<const C: usize>(pixel: *const u8) -> Result<[u8; C]> {
    let pixel = single(pixel)?;
    // SAFETY: the caller's promise. Were they not volatile, the reads might be joined into an unaligned one.
    Ok(core::array::from_fn(|i| unsafe {
        pixel.add(i).read_volatile()
    }))
}

macro_rules! export_paints {
    ($($name:literal: $T:ty, $channels:literal, |$colour:ident: $Given:ty| $made:expr;)*) => {$(
        export!(["paint_", $name, "_alpha"] fn(
            dst: *mut $T, dst_stride: usize, alpha: u8, width: usize, height: usize, $colour: $Given,
        ) {
            evenly((dst, dst_stride), Shape { width, height, channels: $channels }, alpha, $made)
        });
        export_paints!(@masks $name, "", $T, $channels, |$colour: $Given| $made; 1 2 4 8);
        export_paints!(@parts $name, $T, $channels, |$colour: $Given| $made; 1 2 4);
    )*};
    (@masks $name:literal, $end:literal, $T:ty, $channels:literal, |$colour:ident: $Given:ty| $made:expr; $($bits:literal)*) => {$(
        export!(["paint_", $name, "_a", $bits, $end] fn(
            dst: *mut $T, dst_stride: usize, mask: *const u8, mask_stride: usize,
            width: usize, height: usize, $colour: $Given,
        ) {
            let shape = Shape { width, height, channels: $channels };
            through((dst, dst_stride), (mask, mask_stride), $bits, shape, $made)
        });
    )*};
    (@parts $name:literal, $T:ty, $channels:literal, |$colour:ident: $Given:ty| $made:expr; $($bits:literal)*) => {$(
        export!(["paint_", $name, "_a", $bits, "_part"] fn(
            dst: *mut $T, dst_stride: usize, mask: *const u8, mask_start: usize, mask_pitch: usize,
            width: usize, height: usize, $colour: $Given,
        ) {
            let shape = Shape { width, height, channels: $channels };
            through_part((dst, dst_stride), (mask, mask_pitch), (mask_start, $bits), shape, $made)
        });
    )*};
}
export_paints! {
    "rgb565": u16, 1, |colour: u16| Rgb565(colour);
    "rgb565be": u16, 1, |colour: u16| Rgb565Be(colour);
    "argb8888": u32, 1, |colour: u32| Argb8888(colour);
    "u8": u8, 1, |colour: u8| &[colour];
    "u8x2": u8, 2, |colour: *const u8| &bytes::<2>(colour)?;
    "u8x3": u8, 3, |colour: *const u8| &bytes::<3>(colour)?;
    "u8x4": u8, 4, |colour: *const u8| &bytes::<4>(colour)?;
}

macro_rules! export_ramps {
    ($($name:literal: $Colour:ident),*) => {$(
        export!(["ramp_init_", $name] fn(ramp: *mut Ramp<$Colour>, colour: u16, background: u16) {
            single(ramp)?.as_mut().set($Colour(colour), background);
            Ok(())
        });
        export_paints!(@masks $name, "_ramp", u16, 1, |ramp: *const Ramp<$Colour>| single(ramp)?.as_ref(); 4 8);
    )*};
}
export_ramps!("rgb565": Rgb565, "rgb565be": Rgb565Be);

macro_rules! export_keyed_copies {
    ($($name:literal: $T:ty, $channels:literal, |$key:ident: $Given:ty| $made:expr;)*) => {$(
        export!(["copy_keyed_", $name] fn(
            dst: *mut $T, dst_stride: usize, src: *const $T, src_stride: usize,
            width: usize, height: usize, $key: $Given,
        ) {
            let (key, shape) = ($made, Shape { width, height, channels: $channels });
            let mut dst = output_image!(dst, dst_stride, shape);
            let Some(src) = dst.admit(src, src_stride, shape)? else {
                return Ok(());
            };
            dst.write(#[inline(always)] |band, dst| Ok(mask::copy_keyed(dst, &src.view(band)?, &key)?))
        });
    )*};
}
export_keyed_copies! {
    "u8": u8, 1, |key: u8| [key];
    "u16": u16, 1, |key: u16| [key];
    "u32": u32, 1, |key: u32| [key];
    "u8x3": u8, 3, |key: *const u8| bytes::<3>(key)?;
}
