//! The image steps.

use bytelane::OrInPlace;
use bytelane::filter::{self, Format, Rate};

use crate::image::{Band, Image, SCALAR, Shape, output_image};
use crate::memory::single;
use crate::status::{Refusal, Result};

/// A format's code is its place in the list.
#[inline]
pub fn format(code: i32) -> Result<Format> {
    let index = usize::try_from(code).map_err(|_| Refusal::Format)?;
    Format::ALL.get(index).copied().ok_or(Refusal::Format)
}

export!(["to_luma"] fn(
    src: *const u8, src_stride: usize, width: usize, height: usize, code: i32, shrink: usize,
    out: *mut u8, out_stride: usize,
) {
    let format = format(code)?;
    if !filter::SHRINKS.contains(&shrink) {
        return Err(Refusal::Shrink);
    }
    let log2 = shrink.trailing_zeros();
    let small = Shape { width: width >> log2, height: height >> log2, channels: 1 };
    let mut out = output_image!(out, out_stride, small);
    let src = out.admit_apart(src, src_stride, Shape { width, height, channels: format.channels() })?;
    let mut out = out.whole()?;
    Ok(filter::to_luma(&src.view(Band::All)?, format, shrink, &mut out)?)
});

export!(["blur"] fn(src: *const u8, src_stride: usize, out: *mut u8, out_stride: usize, shape: Shape) {
    let mut out = output_image!(out, out_stride, shape);
    let src = out.admit_apart(src, src_stride, shape)?;
    let mut out = out.whole()?;
    Ok(filter::blur(&src.view(Band::All)?, &mut out)?)
});

macro_rules! export_morphology {
    ($($name:ident, $assign:ident;)*) => {$(
        export!([stringify!($name)] fn(
            src: *const u8, src_stride: usize, radius: usize, out: *mut u8, out_stride: usize, shape: Shape,
        ) {
            let mut out = output_image!(out, out_stride, shape);
            let (src, mut out) = (out.admit(src, src_stride, shape)?, out.whole()?);
            match src {
                Some(src) => filter::$name(&src.view(Band::All)?, radius, &mut out)?,
                None => filter::$assign(&mut out, radius),
            }
            Ok(())
        });
    )*};
}
export_morphology! {
    erode, erode_assign;
    dilate, dilate_assign;
}

macro_rules! export_blends {
    ($($name:ident: $T:ty, $checked:expr;)*) => {$(
        export!([stringify!($name)] fn(
            a: *const $T, a_stride: usize, b: *const $T, b_stride: usize, alpha: *const u8,
            alpha_stride: usize, out: *mut $T, out_stride: usize, shape: Shape,
        ) {
            let shape = $checked(shape)?;
            let mut out = output_image!(out, out_stride, shape);
            let (a, b) = (out.admit(a, a_stride, shape)?, out.admit(b, b_stride, shape)?);
            let (even, mask) = match alpha_stride {
                SCALAR => (single(alpha)?.read(), None),
                stride => (0, Some(out.admit_apart(alpha, stride, shape.mask())?)),
            };
            out.write(#[inline(always)] |band, out| {
                let view = |image: &Option<Image<$T>>| image.as_ref().map(|image| image.view(band)).transpose();
                let (a, b) = (view(&a)?, view(&b)?);
                let (a, b) = (OrInPlace(a.as_ref()), OrInPlace(b.as_ref()));
                Ok(match &mask {
                    Some(mask) => filter::$name(a, b, &mask.view(band)?, out),
                    None => filter::$name(a, b, even, out),
                }?)
            })
        });
    )*};
}
export_blends! {
    blend: u8, Result::Ok;
    blend_rgb565: u16, Shape::of_one_channel;
    blend_rgb565be: u16, Shape::of_one_channel;
}

export!(["learn"] fn(
    background: *mut u16, background_stride: usize, frame: *const u8, frame_stride: usize,
    rate: u16, shape: Shape,
) {
    let mut background = output_image!(background, background_stride, shape);
    let frame = background.admit_apart(frame, frame_stride, shape)?;
    background.write(#[inline(always)] |band, out| Ok(filter::learn(out, &frame.view(band)?, Rate::from_bits(rate))?))
});

export!(["learn_masked"] fn(
    background: *mut u16, background_stride: usize, frame: *const u8, frame_stride: usize,
    rate: u16, mask: *const u8, mask_stride: usize, masked_rate: u16, shape: Shape,
) {
    let mut background = output_image!(background, background_stride, shape.of_one_channel()?);
    let frame = background.admit_apart(frame, frame_stride, shape)?;
    let mask = background.admit_apart(mask, mask_stride, shape)?;
    let (rate, masked_rate) = (Rate::from_bits(rate), Rate::from_bits(masked_rate));
    background.write(#[inline(always)] |band, out| {
        Ok(filter::learn_masked(out, &frame.view(band)?, rate, &mask.view(band)?, masked_rate)?)
    })
});

export!(["foreground"] fn(
    background: *const u16, background_stride: usize, frame: *const u8, frame_stride: usize,
    threshold: u8, mask: *mut u8, mask_stride: usize, shape: Shape,
) {
    let mut mask = output_image!(mask, mask_stride, shape.of_one_channel()?);
    let background = mask.admit_apart(background, background_stride, shape)?;
    let frame = mask.admit_apart(frame, frame_stride, shape)?;
    mask.write(#[inline(always)] |band, out| {
        Ok(filter::foreground(&background.view(band)?, &frame.view(band)?, threshold, out)?)
    })
});
