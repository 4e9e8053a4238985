//! Painting through a mask, without vectors. Nothing here makes an unaligned access, or writes an uncovered pixel.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::pixels::Pixel;
use crate::engine::tiles::{along, each_pixel};
use crate::engine::{Extent, Rows, unrolled};
use crate::image::PackedMask;
use crate::isa::{keep_rolled, opaque};

/// With fewer pixels than this, a table of a mask's levels would cost more than it saves.
const WORTH_A_TABLE: usize = 40;

/// Paints a pixel whose level of coverage has `BITS` and is not zero.
trait Pen<const BITS: usize>: Copy {
    const BYTES: usize;

    /// # Safety
    ///
    /// `at` must be a writable pixel, and `level` fit in `BITS`.
    unsafe fn put(self, at: *mut u8, level: u32);
}

#[derive(Clone, Copy)]
struct Plain<P, F> {
    colour: u32,
    /// Of a pixel and a level.
    mix: F,
    pixel: PhantomData<P>,
}

impl<P: Pixel, F: Fn(u32, u32) -> u32 + Copy, const BITS: usize> Pen<BITS> for Plain<P, F> {
    const BYTES: usize = P::BYTES;

    #[inline(always)]
    unsafe fn put(self, at: *mut u8, level: u32) {
        // SAFETY: it is a pixel.
        unsafe {
            if BITS == 1 || level == (1 << BITS) - 1 {
                P::write(at, self.colour);
            } else {
                P::write(at, (self.mix)(P::read(at), level));
            }
        }
    }
}

/// Looks up the mix, where a pixel is the `background`.
#[derive(Clone, Copy)]
struct Tabled<P, F, G> {
    background: u32,
    mix_of: F,
    otherwise: Plain<P, G>,
}

impl<P: Pixel, F: Fn(usize) -> u32 + Copy, G: Fn(u32, u32) -> u32 + Copy, const BITS: usize>
    Pen<BITS> for Tabled<P, F, G>
{
    const BYTES: usize = P::BYTES;

    #[inline(always)]
    unsafe fn put(self, at: *mut u8, level: u32) {
        // SAFETY: it is a pixel.
        unsafe {
            if P::read(at) == self.background {
                P::write(at, (self.mix_of)(level as usize));
            } else {
                Pen::<BITS>::put(self.otherwise, at, level);
            }
        }
    }
}

/// Paints `colour` through a mask of `BITS`.
///
/// # Safety
///
/// `dst` must have a pixel for each of the mask's, which are at least one. A `ramp` is for 2 bytes.
#[inline(always)]
pub unsafe fn through<P: Pixel, const BITS: usize>(
    dst: Rows,
    mask: &PackedMask,
    colour: u32,
    ramp: Option<&[u16; 256]>,
) {
    let (full, by_fifteenths) = ((1 << BITS) - 1, P::by_fifteenths(colour));
    let otherwise = Plain {
        colour,
        mix: core::convert::identity(
            #[inline(always)]
            move |under, level| match BITS {
                8 => P::mix(under, colour, level),
                _ => by_fifteenths(under, level * (15 / full as u32)),
            },
        ),
        pixel: PhantomData::<P>,
    };
    // SAFETY: each pen is for those pixels. The table is read only if it was written.
    unsafe {
        if const { BITS > 1 && P::BYTES == 2 }
            && let Some(ramp) = ramp
        {
            let mix_of =
                |level: usize| u16::from_le(*ramp.get_unchecked(level * (255 / full))).into();
            let pen = Tabled {
                background: mix_of(0),
                mix_of,
                otherwise,
            };
            return stroke::<_, BITS>(dst, mask, pen);
        }
        if const { BITS == 1 || BITS == 8 || !P::IS_DEAR || P::BYTES == 4 } {
            return stroke::<_, BITS>(dst, mask, otherwise);
        }
        // Text mostly lies on a flat background, and then its corners are alike.
        let mut table = [MaybeUninit::<u32>::uninit(); 16];
        let mut background = P::read(dst.start);
        let corner = dst.row(mask.height - 1).add((mask.width - 1) * P::BYTES);
        if P::read(corner) == background && mask.width * mask.height >= WORTH_A_TABLE {
            table[full].write(colour);
            for level in 1..opaque(full) {
                keep_rolled();
                table
                    .get_unchecked_mut(level)
                    .write((otherwise.mix)(background, level as u32));
            }
        } else {
            background = u32::MAX;
        }
        let mix_of = |level: usize| table.get_unchecked(level).assume_init();
        let background = opaque(background as usize) as u32;
        stroke::<_, BITS>(
            dst,
            mask,
            Tabled {
                background,
                mix_of,
                otherwise,
            },
        );
    }
}

/// # Safety
///
/// As for [`through`].
#[inline(always)]
unsafe fn stroke<P: Pen<BITS>, const BITS: usize>(dst: Rows, mask: &PackedMask, pen: P) {
    let (width, height) = (mask.width, mask.height);
    let start = mask.data.as_ptr().cast_mut();
    if BITS == 8 {
        let mask = Rows {
            start,
            stride: mask.stride,
        };
        // SAFETY: each place is a pixel of both.
        return each_pixel(
            [dst, mask],
            [P::BYTES, 1],
            Extent { width, height },
            #[inline(always)]
            |[to, level]| unsafe {
                let level = level.read();
                if level != 0 {
                    pen.put(to, level.into());
                }
            },
        );
    }
    // Rows that start within a byte come back to the same bit after a few, so each of the first few
    // leads a mask whose stride is whole bytes.
    let shift = match mask.extra_bits {
        0 => 0,
        4 => 1,
        2 | 6 => 2,
        _ => 3,
    };
    let strides = [
        dst.stride << shift,
        (mask.stride << shift).wrapping_add(mask.extra_bits << shift >> 3),
    ];
    for y in 0..height.min(1 << shift) {
        keep_rolled();
        let bit = mask.first_bit + y * mask.extra_bits;
        let first = start.wrapping_add(y * mask.stride + bit / 8);
        let rows = ((height - y - 1) >> shift) + 1;
        // SAFETY: those are some of the rows of both.
        unsafe {
            columns(
                [dst.row(y), first],
                strides,
                bit % 8,
                Extent {
                    width,
                    height: rows,
                },
                pen,
            )
        };
    }
}

/// Goes down each column of a mask's bytes. In the first and the last, the bits of no pixel are cleared.
///
/// # Safety
///
/// As for [`through`], with `skipped` bits before each row.
#[inline(always)]
unsafe fn columns<P: Pen<BITS>, const BITS: usize>(
    [dst, mut mask]: [*mut u8; 2],
    strides: [usize; 2],
    skipped: usize,
    Extent { width, height }: Extent,
    pen: P,
) {
    let mut dst = dst.wrapping_sub(skipped / BITS * P::BYTES);
    let (mut kept, mut left) = (0xFF >> skipped, (skipped / BITS + width) as isize);
    loop {
        keep_rolled();
        left -= (8 / BITS) as isize;
        if left < 0 {
            kept &= 0xFF << (left.unsigned_abs() * BITS);
        }
        // SAFETY: the byte holds a pixel of the row, and only such pixels have bits that are kept.
        along(
            [dst, mask],
            strides,
            height,
            #[inline(always)]
            |[to, byte]| unsafe {
                let byte = u32::from(byte.read()) & kept;
                if byte == 0 {
                    return;
                }
                unrolled::<8>(
                    #[inline(always)]
                    |x| {
                        if x >= 8 / BITS {
                            return;
                        }
                        let level = byte >> (8 - BITS - x * BITS) & ((1 << BITS) - 1);
                        if level != 0 {
                            // A branch takes fewer instructions than a conditional store.
                            keep_rolled();
                            pen.put(to.wrapping_add(x * P::BYTES), level);
                        }
                    },
                );
            },
        );
        if left <= 0 {
            return;
        }
        (dst, mask, kept) = (
            dst.wrapping_add(8 / BITS * P::BYTES),
            mask.wrapping_add(1),
            0xFF,
        );
    }
}
