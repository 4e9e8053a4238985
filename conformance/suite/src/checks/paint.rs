//! The steps that draw over an image: painting, the blend of RGB565, and the copy that skips a key.

use bytelane::mask::{Colour, PackedMask, Rgb565, Rgb565Be};
use bytelane::{Backend, Error, InPlace, Layout, ViewMut};
use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::scratch::Scratch;
use super::steps::swap_if_big_endian;
use crate::{ByteOrder, ImageVector, Step};

/// Draws over the image in `scratch.out`, whose bytes have `layout`. The second form of painting RGB565
/// takes a ramp, and that of the keyed copy takes whole pixels of 16 bits.
pub fn run(
    step: Step,
    vector: &ImageVector,
    backend: Backend,
    layout: Layout,
    second_form: bool,
    scratch: &mut Scratch,
) -> Result<(), Error> {
    let ImageVector { b, c, mask, .. } = *vector;
    let (out, other) = (&mut scratch.out.0, &mut scratch.b.0[..b.len()]);
    other.copy_from_slice(b);
    let halves = layout.with_channels(1).with_stride(layout.stride() / 2);
    let order = match step {
        Step::Paint(Some(order)) | Step::BlendRgb565(order) => order,
        Step::Paint(None) => return paint(backend, &mut ViewMut::new(out, layout)?, vector, b),
        _ if second_form && c.len() == 2 => {
            let dst = &mut ViewMut::new(cast_slice_mut(out), halves)?;
            let key = u16::from_ne_bytes([c[0], c[1]]);
            return backend.copy_keyed(dst, cast_slice::<u8, u16>(other), &[key]);
        }
        _ => return backend.copy_keyed(&mut ViewMut::new(out, layout)?, b, c),
    };

    let is_native = order == ByteOrder::LowFirst;
    if is_native {
        swap_if_big_endian(out);
        swap_if_big_endian(other);
    }
    let pixels: &mut [u16] = cast_slice_mut(out);
    let first = pixels[0];
    let dst = &mut ViewMut::new(pixels, halves)?;
    if let Step::Paint(_) = step {
        let colour = u16::from_le_bytes([b[0], b[1]]);
        match (is_native, second_form) {
            (true, false) => paint(backend, dst, vector, Rgb565(colour)),
            (true, true) => paint(backend, dst, vector, &Rgb565(colour).over(first)),
            (false, false) => paint(backend, dst, vector, Rgb565Be(colour)),
            (false, true) => paint(
                backend,
                dst,
                vector,
                &Rgb565Be(colour).over(u16::from_be(first)),
            ),
        }
    } else {
        let other: &[u16] = cast_slice(other);
        match (is_native, c) {
            (true, &[alpha]) => backend.blend_rgb565(InPlace, other, alpha, dst),
            (true, _) => backend.blend_rgb565(InPlace, other, mask, dst),
            (false, &[alpha]) => backend.blend_rgb565be(InPlace, other, alpha, dst),
            (false, _) => backend.blend_rgb565be(InPlace, other, mask, dst),
        }
    }?;
    if is_native {
        swap_if_big_endian(out);
    }
    Ok(())
}

#[inline(never)]
fn paint<T: Pod>(
    backend: Backend,
    dst: &mut ViewMut<T>,
    vector: &ImageVector,
    colour: impl Colour<T>,
) -> Result<(), Error> {
    let ImageVector {
        width,
        height,
        c,
        mask,
        ..
    } = *vector;
    let &[bits, skipped] = c else {
        return backend.paint(dst, c[0], colour);
    };
    let whole = PackedMask::new(mask, bits.into(), usize::from(skipped) + width, height)?;
    backend.paint(dst, &whole.crop(skipped.into(), 0, width, height)?, colour)
}
