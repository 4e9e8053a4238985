//! The mask operations.

mod arrays;
mod images;

use bytelane::{Lane, mask};

use crate::image::{Band, Image, Shape, output_image};
use crate::memory::{Span, output, single};

/// Exports a function, and beside it `_x1` to `_x4`, in which `$size` is that constant. The header
/// calls those where it can, since each links the code for one size alone.
macro_rules! export_sized {
    ([$($name:expr),+] fn $arguments:tt where $size:ident = $given:expr => $body:block) => {
        export!([$($name),+] fn $arguments {
            let $size = $given;
            $body
        });
        export_sized!([$($name),+] fn $arguments $size $given, 1 $body);
        export_sized!([$($name),+] fn $arguments $size $given, 2 $body);
        export_sized!([$($name),+] fn $arguments $size $given, 3 $body);
        export_sized!([$($name),+] fn $arguments $size $given, 4 $body);
    };
    ([$($name:expr),+] fn $arguments:tt $size:ident $given:expr, $constant:literal $body:block) => {
        export!([$($name),+, "_x", $constant] fn $arguments {
            let (_, $size) = ($given, $constant);
            $body
        });
    };
}

export_sized!(["mask_fill"] fn(
    dst: *mut u8, mask: *const u8, value: *const u8, pixels: usize, pixel_bytes: usize,
) where size = pixel_bytes => {
    arrays::fill(dst, mask, value, pixels, size)
});
export_sized!(["mask_fill_image"] fn(
    dst: *mut u8, dst_stride: usize, mask: *const u8,
    mask_stride: usize, value: *const u8, shape: Shape,
) where channels = shape.channels => {
    images::fill((dst, dst_stride), (mask, mask_stride), value, Shape { channels, ..shape })
});

macro_rules! export_integer_pixels {
    ($($T:ident),*) => {$(
        export!(["mask_fill_", stringify!($T)] fn(
            dst: *mut $T, mask: *const u8, value: $T, pixels: usize,
        ) {
            let dst = output!(dst, pixels);
            let mask = dst.apart(mask, pixels)?;
            Ok(mask::fill(dst.slice_mut(), mask, &[value])?)
        });
        export!(["mask_fill_image_", stringify!($T)] fn(
            dst: *mut $T, dst_stride: usize, mask: *const u8, mask_stride: usize, value: $T,
            shape: Shape,
        ) {
            let shape = shape.of_one_channel()?;
            let mut dst = output_image!(dst, dst_stride, shape);
            let mask = dst.admit_apart(mask, mask_stride, shape)?;
            dst.write(#[inline(always)] |band, dst| Ok(mask::fill(dst, &mask.view(band)?, &[value])?))
        });
        export!(["mask_copy_image_", stringify!($T)] fn(
            dst: *mut $T, dst_stride: usize, mask: *const u8, mask_stride: usize,
            src: *const $T, src_stride: usize, shape: Shape,
        ) {
            let shape = shape.of_one_channel()?;
            images::copy((dst, dst_stride), (mask, mask_stride), (src, src_stride), shape)
        });
    )*};
}
export_integer_pixels!(u8, u16, u32);

export_sized!(["mask_copy"] fn(
    dst: *mut u8, mask: *const u8, src: *const u8, pixels: usize, pixel_bytes: usize,
) where size = pixel_bytes => {
    match size {
        1 => arrays::copy::<[u8; 1]>(dst, mask, src, pixels),
        2 => arrays::copy::<[u8; 2]>(dst, mask, src, pixels),
        3 => arrays::copy::<[u8; 3]>(dst, mask, src, pixels),
        4 => arrays::copy::<[u8; 4]>(dst, mask, src, pixels),
        // Only a view can tell the core another size. A row that overflows is refused there.
        _ => {
            let (row, shape) = (pixels.saturating_mul(size), Shape::row(pixels, size));
            images::copy((dst, row), (mask, pixels), (src, row), shape)
        }
    }
});
export_sized!(["mask_copy_image"] fn(
    dst: *mut u8, dst_stride: usize, mask: *const u8, mask_stride: usize,
    src: *const u8, src_stride: usize, shape: Shape,
) where channels = shape.channels => {
    let shape = Shape { channels, ..shape };
    images::copy((dst, dst_stride), (mask, mask_stride), (src, src_stride), shape)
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
        export_sized!(["mask_diff_", stringify!($T)] fn(
            a: *const $T, b: *const $T, thresholds: *const <$T as Lane>::Unsigned, mask: *mut u8,
            pixels: usize, channels: usize, count: *mut usize,
        ) where size = channels => {
            arrays::diff([a, b], thresholds, mask, (pixels, size), count)
        });
        export_sized!(["mask_diff_image_", stringify!($T)] fn(
            a: *const $T, a_stride: usize, b: *const $T,
            b_stride: usize, thresholds: *const <$T as Lane>::Unsigned,
            mask: *mut u8, mask_stride: usize, shape: Shape, count: *mut usize,
        ) where channels = shape.channels => {
            let (inputs, shape) = ([(a, a_stride), (b, b_stride)], Shape { channels, ..shape });
            images::diff(inputs, thresholds, (mask, mask_stride), shape, count)
        });
    )*};
}
export_diffs!(u8, i8, u16, i16);
