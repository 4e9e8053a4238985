//! From an image, a coverage and a colour to a running loop.
//!
//! Vectors run the safe code in `vision`, or for one bit the fill. Words run the loops here, which are
//! inlined, so that firmware links only the one for its kind of mask and of pixel.

mod arguments;
mod blend;
mod even;
mod keyed;
mod masks;
mod pixels;
mod veil;

use bytemuck::Pod;

pub use arguments::{Argb8888, Colour, Coverage, Ramp, Rgb565, Rgb565Be};

use super::plan::check_channels;
use super::{Extent, Rows, Run};
use crate::image::{Buffer, PackedMask, Shape};
use crate::isa::MAX_BYTES;
use crate::vision::filter::{Blend, mix::Fields};
use crate::vision::paint::{self as vectors, Cover};
use crate::{Argument, Backend, Dst, Error, Layout, Src, View, ViewMut};
use arguments::{Alphas, Ink};
use pixels::{Channels, Pixel};

/// In wasm the size of the code counts for more than those loops' speed.
const HAS_WORD_LOOPS: bool = !cfg!(target_family = "wasm");

#[inline(always)]
fn runs_on_words(run: impl Run) -> bool {
    MAX_BYTES < 16 || run.on() == Backend::PORTABLE
}

#[cfg_attr(not(unoptimized), inline(always))]
pub fn paint<R: Run, T: Pod>(
    run: R,
    dst: &mut (impl Dst<T> + ?Sized),
    coverage: impl Coverage,
    colour: impl Colour<T>,
) -> Result<(), Error> {
    let (dst, ink) = (dst.buffer_mut(), colour.ink());
    let (dst, extent, cover) = line_up(dst, size_of::<T>(), coverage.alphas(), ink.bytes)?;
    if extent.width == 0 || extent.height == 0 {
        return Ok(());
    }
    // SAFETY: the sizes were checked, and the buffers are still borrowed, `dst` exclusively. A colour
    // is only ever for a `T` that is a byte or its whole pixel.
    unsafe {
        if const { HAS_WORD_LOOPS && R::MAY_BE_WORDS } && runs_on_words(run) {
            if const { size_of::<T>() == 1 } {
                by_words::<false>(dst, extent, &cover, ink);
            } else {
                by_words::<true>(dst, extent, &cover, ink);
            }
        } else {
            by_vectors(run.on(), dst, extent, &cover, ink);
        }
    }
    Ok(())
}

/// The size of a call on `image`, whose pixels have the `channels` of a colour. A plain slice takes
/// the `other` argument's size, or else is one row.
#[inline(always)]
fn size_of_call(
    image: Shape,
    other: Option<[usize; 2]>,
    channels: usize,
) -> Result<[usize; 2], Error> {
    match (image, other) {
        (Shape::Image(image), _) if image.channels != channels => Err(Error::Channels {
            argument: Argument::Colour,
            expected: image.channels,
            found: channels,
        }),
        (Shape::Image(image), _) => Ok([image.width, image.height]),
        _ if channels == 0 => Err(Error::NoChannels),
        (_, Some(size)) => Ok(size),
        (Shape::Flat(len), _) if len.is_multiple_of(channels) => Ok([len / channels, 1]),
        (Shape::Flat(len), _) => Err(Error::PartialPixel { len, channels }),
    }
}

#[inline(always)]
fn size_of_view(shape: Shape) -> Option<[usize; 2]> {
    match shape {
        Shape::Image(image) => Some([image.width, image.height]),
        Shape::Flat(_) => None,
    }
}

/// The rows of `buffer`, if it has this size and `element` bytes to a channel.
#[inline(always)]
fn rows(
    buffer: Buffer,
    size: [usize; 3],
    element: usize,
    argument: Argument,
) -> Result<Rows, Error> {
    // This can wrap only if there is no second row to reach.
    let stride = buffer
        .shape
        .stride_at(size, argument)?
        .wrapping_mul(element);
    Ok(Rows {
        start: buffer.start,
        stride,
    })
}

#[cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))]
fn line_up(
    dst: Buffer,
    element: usize,
    alphas: Alphas<'_>,
    pixel_bytes: usize,
) -> Result<(Rows, Extent, Cover<'_>), Error> {
    check_channels(pixel_bytes)?;
    let channels = pixel_bytes >> (element / 2);
    let own_size = match alphas {
        Alphas::Even(_) => None,
        Alphas::Bytes(mask) => size_of_view(mask.shape),
        Alphas::Packed(mask) => Some([mask.width, mask.height]),
    };
    let [width, height] = size_of_call(dst.shape, own_size, channels)?;
    let dst = rows(
        dst,
        [width, height, channels],
        element,
        Argument::Destination,
    )?;
    let cover = match alphas {
        Alphas::Even(alpha) => Cover::Even(alpha),
        Alphas::Bytes(mask) => {
            let mask = rows(mask, [width, height, 1], 1, Argument::Mask)?;
            // SAFETY: those are the rows of a borrowed mask of this size.
            Cover::Mask(unsafe {
                let data = &*bytes(mask, width, height);
                PackedMask::new_unchecked(data, 8, [width, height], 0, [mask.stride, 0])
            })
        }
        Alphas::Packed(mask) => {
            mask.shape().stride_at([width, height, 1], Argument::Mask)?;
            Cover::Mask(*mask)
        }
    };
    Ok((dst, Extent { width, height }, cover))
}

/// From the start of the first row to the end of the last.
#[inline(always)]
fn bytes(rows: Rows, row_bytes: usize, height: usize) -> *mut [u8] {
    let len = match (row_bytes, height) {
        (0, _) | (_, 0) => 0,
        _ => (height - 1) * rows.stride + row_bytes,
    };
    core::ptr::slice_from_raw_parts_mut(rows.start, len)
}

/// The same with its layout, for pixels of `pixel_bytes`.
#[inline(always)]
fn image(rows: Rows, Extent { width, height }: Extent, pixel_bytes: usize) -> (*mut [u8], Layout) {
    let row = width * pixel_bytes;
    let layout = Layout::new(width, height).with_channels(pixel_bytes);
    (
        bytes(rows, row, height),
        layout.with_stride(rows.stride.max(row)),
    )
}

/// # Safety
///
/// `dst` and any mask must have the pixels of `extent`, which are at least one, and of the kind of `ink`.
#[cfg_attr(not(target_family = "wasm"), inline)]
unsafe fn by_vectors(backend: Backend, dst: Rows, extent: Extent, cover: &Cover, ink: Ink) {
    let colour = ink.pixel.to_le_bytes();
    let colour = colour.get(..ink.bytes).unwrap_or_default();
    // SAFETY: both describe those pixels.
    unsafe {
        if let (true, Cover::Mask(mask @ PackedMask { bits: 1, .. })) = (HAS_WORD_LOOPS, cover) {
            return super::fill::through_bits(backend, dst, mask, colour);
        }
        let (data, layout) = image(dst, extent, ink.bytes);
        let dst = &mut ViewMut::new_unchecked(&mut *data, layout);
        vectors::paint(backend, dst, cover, colour, ink.fields);
    }
}

/// # Safety
///
/// As for [`by_vectors`]. If `WHOLE`, a pixel must be one aligned integer.
#[cfg_attr(not(unoptimized), inline(always))]
unsafe fn by_words<const WHOLE: bool>(dst: Rows, extent: Extent, cover: &Cover, ink: Ink) {
    // SAFETY: each arm names that kind of pixel.
    unsafe {
        match (ink.fields, ink.bytes) {
            (Fields::Bytes, 1) if !WHOLE => of_kind::<Channels<1, false>>(dst, extent, cover, ink),
            (Fields::Bytes, 2) if !WHOLE => of_kind::<Channels<2, false>>(dst, extent, cover, ink),
            (Fields::Bytes, 3) if !WHOLE => of_kind::<Channels<3, false>>(dst, extent, cover, ink),
            (Fields::Bytes, _) => of_kind::<Channels<4, WHOLE>>(dst, extent, cover, ink),
            (Fields::RGB565_BE, _) => {
                of_kind::<pixels::Rgb565<true, WHOLE>>(dst, extent, cover, ink)
            }
            _ => of_kind::<pixels::Rgb565<false, WHOLE>>(dst, extent, cover, ink),
        }
    }
}

/// # Safety
///
/// As for [`by_vectors`], with pixels of `P`.
#[cfg_attr(not(unoptimized), inline(always))]
unsafe fn of_kind<P: Pixel>(dst: Rows, extent: Extent, cover: &Cover, ink: Ink) {
    // SAFETY: each arm names the mask's bits.
    unsafe {
        match cover {
            Cover::Even(alpha) => even::paint::<P>(dst, extent, ink.pixel, *alpha),
            Cover::Mask(mask) => match mask.bits {
                1 => masks::through::<P, 1>(dst, mask, ink.pixel, ink.ramp),
                2 => masks::through::<P, 2>(dst, mask, ink.pixel, ink.ramp),
                4 => masks::through::<P, 4>(dst, mask, ink.pixel, ink.ramp),
                _ => masks::through::<P, 8>(dst, mask, ink.pixel, ink.ramp),
            },
        }
    }
}

#[cfg_attr(not(any(target_family = "wasm", unoptimized)), inline(always))]
pub fn copy_keyed<R: Run, T: Pod>(
    run: R,
    dst: &mut (impl Dst<T> + ?Sized),
    src: &(impl Src<T> + ?Sized),
    key: &[T],
) -> Result<(), Error> {
    let (dst, src, channels) = (dst.buffer_mut(), src.buffer(), key.len());
    let [width, height] = size_of_call(dst.shape.or(src.shape), None, channels)?;
    let size = [width, height, channels];
    let dst = rows(dst, size, size_of::<T>(), Argument::Destination)?;
    let src = rows(src, size, size_of::<T>(), Argument::Source)?;
    let (key, extent): (&[u8], _) = (bytemuck::cast_slice(key), Extent { width, height });
    if width == 0 || height == 0 || key.is_empty() {
        return Ok(());
    }
    let is_whole = align_of::<T>() == key.len();
    // SAFETY: the sizes were checked, and the buffers are still borrowed, `dst` exclusively. Each arm
    // names the size of a pixel.
    unsafe {
        if const { HAS_WORD_LOOPS && R::MAY_BE_WORDS } && runs_on_words(run) {
            let (images, first) = ([dst, src], key.as_ptr());
            match (key.len(), is_whole) {
                (1, _) => keyed::copy::<1, true>(images, extent, first),
                (2, true) => keyed::copy::<2, true>(images, extent, first),
                (2, false) => keyed::copy::<2, false>(images, extent, first),
                (3, _) => keyed::copy::<3, false>(images, extent, first),
                (4, true) => keyed::copy::<4, true>(images, extent, first),
                (4, false) => keyed::copy::<4, false>(images, extent, first),
                _ => keyed::copy_wide(images, extent, key),
            }
        } else {
            let ((to, to_layout), (from, from_layout)) =
                (image(dst, extent, key.len()), image(src, extent, key.len()));
            let dst = &mut ViewMut::new_unchecked(&mut *to, to_layout);
            vectors::copy_keyed(
                run.on(),
                dst,
                &View::new_unchecked(&*from, from_layout),
                key,
            );
        }
    }
    Ok(())
}

#[inline(always)]
pub fn blend<R: Run, T: Pod + Into<u32>>(run: R, mut call: Blend<T>, fields: Fields) {
    if !(const { HAS_WORD_LOOPS && R::MAY_BE_WORDS } && runs_on_words(run)) {
        return call.run(run.on(), fields);
    }
    #[inline(always)]
    fn rows<T>(view: View<T>) -> Rows {
        let start = view.as_slice().as_ptr().cast_mut().cast();
        Rows {
            start,
            stride: view.stride().wrapping_mul(size_of::<T>()),
        }
    }
    let (width, height, channels) = (call.out.width(), call.out.height(), call.out.channels());
    let (stride, extent) = (rows(call.out.as_view()).stride, Extent { width, height });
    let out = Rows {
        start: call.out.as_mut_slice().as_mut_ptr().cast(),
        stride,
    };
    let images = [
        call.layers[0].map_or(out, rows),
        call.layers[1].map_or(out, rows),
        out,
    ];
    let alphas = (call.alphas.map(rows), call.even_alpha);
    // SAFETY: the views have one size, and each arm names their element.
    unsafe {
        match fields {
            _ if width == 0 || height == 0 => {}
            Fields::Bytes => blend::blend::<Channels<1, false>>(images, alphas, extent, channels),
            Fields::RGB565_BE => {
                blend::blend::<pixels::Rgb565<true, true>>(images, alphas, extent, 1)
            }
            _ => blend::blend::<pixels::Rgb565<false, true>>(images, alphas, extent, 1),
        }
    }
}
