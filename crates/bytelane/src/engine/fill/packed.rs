//! Filling through a mask of one bit for each pixel, with vectors.

use core::hint::{black_box, select_unpredictable};
use core::mem::MaybeUninit;

use bytemuck::cast;

use super::vectors::{GROUP, Groups};
use super::{Brush, Row};
use crate::Backend;
use crate::engine::{Rows, Run};
use crate::image::PackedMask;
use crate::isa::{Isa, Kernel};

const WIDEST_GLYPH: usize = 24;

/// Fills with a `colour` of 1 to 4 bytes.
///
/// # Safety
///
/// `dst` must have such a pixel for each of the mask's, which has one bit. `backend` must have vectors.
#[inline(never)]
pub unsafe fn through_bits(backend: Backend, dst: Rows, mask: &PackedMask, colour: &[u8]) {
    let value = colour.as_ptr();
    // SAFETY: each arm names the size of a pixel.
    unsafe {
        match colour.len() {
            1 => FillPacked::<1> { dst, mask, value }.on(backend),
            2 => FillPacked::<2> { dst, mask, value }.on(backend),
            3 => FillPacked::<3> { dst, mask, value }.on(backend),
            _ => FillPacked::<4> { dst, mask, value }.on(backend),
        }
    }
}

#[derive(Clone, Copy)]
struct FillPacked<'a, const P: usize> {
    dst: Rows,
    mask: &'a PackedMask<'a>,
    value: *const u8,
}

impl<const P: usize> FillPacked<'_, P> {
    /// # Safety
    ///
    /// As for [`through_bits`].
    #[inline(always)]
    unsafe fn on(self, backend: Backend) {
        // SAFETY: the contracts are the same.
        unsafe {
            if self.mask.width <= WIDEST_GLYPH && self.dst.stride != self.mask.width * P {
                self.without_branches();
            } else {
                backend.run(self);
            }
        }
    }

    /// Writes every pixel, and sends the unselected ones to a spare. In rows as short as a glyph's, a
    /// loop over the selected ones would mostly wait to learn where it ends.
    ///
    /// # Safety
    ///
    /// As for [`through_bits`], with at most [`WIDEST_GLYPH`] pixels in a row.
    #[inline(always)]
    unsafe fn without_branches(self) {
        let Self { dst, mask, value } = self;
        let mut spare = MaybeUninit::<[[u8; P]; 8]>::uninit();
        // Knowing that nothing reads it, the compiler would make branches again.
        let spare = black_box(spare.as_mut_ptr().cast::<[u8; P]>());
        // SAFETY: only bytes with a pixel of the row are read, and only such pixels or spares are written.
        unsafe {
            let colour = value.cast::<[u8; P]>().read();
            for y in 0..mask.height {
                let (bytes, skipped) = mask.bytes_from(0, y);
                let (mut from, mut to) = (bytes.as_ptr(), dst.row(y).cast::<[u8; P]>());
                to = to.wrapping_sub(skipped);
                // The bits of the row's own pixels, from the top. Each byte takes the next eight.
                let mut own = !(u64::MAX >> mask.width) >> skipped;
                while own != 0 {
                    let byte = from.read() & (own >> 56) as u8;
                    for x in 0..8 {
                        let to = select_unpredictable(byte & 0x80 >> x != 0, to, spare);
                        to.wrapping_add(x).write(colour);
                    }
                    (from, to, own) = (from.wrapping_add(1), to.wrapping_add(8), own << 8);
                }
            }
        }
    }
}

impl<const P: usize> Kernel for FillPacked<'_, P> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        debug_assert!(!I::IS_WORD);
        if const { I::IS_WORD } {
            return;
        }
        let Self { dst, mask, value } = self;
        let (mut width, mut height) = (mask.width, mask.height);
        if dst.stride == width * P && (mask.stride, mask.extra_bits) == (width / 8, width % 8) {
            (width, height) = (width * height, 1);
        }
        // SAFETY: the head, the groups and the tail make up a row, in both images.
        unsafe {
            let brush = Brush::<I, P, false>::new(isa, value);
            for y in 0..height {
                let (bytes, skipped) = mask.bytes_from(0, y);
                let (mask, src) = (bytes.as_ptr(), value);
                let (mut row, mut left) = (
                    Row {
                        dst: dst.row(y),
                        mask,
                        src,
                    },
                    width,
                );
                if skipped > 0 {
                    let head = left.min(GROUP - skipped);
                    brush.one_by_one(row, in_order(row.mask, skipped, head));
                    (row, left) = (OneBit::skip::<P>(row, head), left - head);
                    row.mask = mask.wrapping_add(GROUP / 8);
                }
                if P == 1 {
                    // Single bytes are stored under the mask about as fast as it can be read.
                    while left >= GROUP {
                        brush.under_mask::<OneBit>(row, OneBit::selected(isa, row));
                        (row, left) = (OneBit::skip::<P>(row, GROUP), left - GROUP);
                    }
                } else {
                    (row, left) = brush.groups::<OneBit>(row, left);
                }
                if left > 0 {
                    brush.one_by_one(row, in_order(row.mask, 0, left));
                }
            }
        }
    }
}

/// The bits of 1 to 63 `pixels` that follow `skipped` others, with the first of them lowest.
///
/// # Safety
///
/// Their bytes, which are at most 8, must be readable.
#[inline(always)]
unsafe fn in_order(bytes: *const u8, skipped: usize, pixels: usize) -> u64 {
    let mut bits = 0;
    for at in 0..(skipped + pixels).div_ceil(8) {
        crate::isa::keep_rolled();
        // SAFETY: it is one of them.
        bits |= u64::from(unsafe { bytes.add(at).read() }) << (8 * at);
    }
    OneBit::in_order(bits) >> skipped & ((1 << pixels) - 1)
}

/// A mask with a bit for each pixel, at a whole byte.
struct OneBit;

impl Groups for OneBit {
    const FLIP: u32 = 7;

    #[inline(always)]
    fn skip<const P: usize>(row: Row, pixels: usize) -> Row {
        let mask = row.mask.wrapping_add(pixels / 8);
        Row {
            mask,
            ..row.skip::<P>(pixels)
        }
    }

    #[inline(always)]
    unsafe fn is_empty<I: Isa>(isa: I, row: Row) -> bool {
        // SAFETY: the contracts are the same.
        unsafe { Self::selected(isa, row) == 0 }
    }

    #[inline(always)]
    unsafe fn selected<I: Isa>(_: I, row: Row) -> u64 {
        // SAFETY: those are the group's bits.
        u64::from_le_bytes(unsafe { row.mask.cast::<[u8; 8]>().read() })
    }

    #[inline(always)]
    unsafe fn unselected<I: Isa>(isa: I, _: Row, bits: u64, first: usize) -> I::V {
        /// For each pixel of a group, the number of its byte, and its bit there.
        static PLACES: [[u8; GROUP]; 2] = {
            let (mut places, mut x) = ([[0; GROUP]; 2], 0);
            while x < GROUP {
                (places[0][x], places[1][x]) = (x as u8 / 8, 0x80 >> (x % 8));
                x += 1;
            }
            places
        };
        // SAFETY: the register lies within the group.
        let place = |table: usize| unsafe { isa.load::<false>(PLACES[table].as_ptr().add(first)) };
        let (which, bit) = (place(0), place(1));
        let bytes = if const { I::SHUFFLES_BYTES } {
            isa.look_up(&cast([bits.to_le(); 2]), which)
        } else {
            let ones = isa.splat((bits >> first) as u32);
            let twos = isa.interleave::<u8>(ones, ones)[0];
            let fours = isa.interleave::<u16>(twos, twos)[0];
            isa.interleave::<u32>(fours, fours)[0]
        };
        isa.eq::<u8>(isa.and(bytes, bit), isa.zero())
    }
}
