//! Painting a row with vectors.
//!
//! One register of the mask governs `P` registers of pixels: it is spread to their bytes, and each
//! is stored under its part. That costs the same at any density, so the mask is first read as bits,
//! and a group with few of them has its pixels written one by one.

use core::hint::{black_box, select_unpredictable};
use core::mem::MaybeUninit;

use super::{Brush, Row};
use crate::engine::unrolled;
use crate::isa::{Isa, keep_rolled, prefetch};

/// Pixels whose mask fits one `u64`.
pub const GROUP: usize = 64;
/// Groups whose scattered pixels are listed, and then painted together.
const SPAN: usize = 32;
/// The most selected pixels in a group that count as scattered.
const SCATTERED: usize = 6;
/// A row of more bytes repays aligning its stores, which would keep straddling cache lines.
const LONG_ROW: usize = 4096;
/// A row of up to this many bytes is taken to be in the nearest cache.
const CACHED_ROW: usize = 32 << 10;
const PAGE: usize = 4096;
/// How many bytes before they are painted pixels are prefetched.
const AHEAD: usize = 2048;

/// One bit for each selected pixel of a group.
///
/// # Safety
///
/// `mask` must be readable for `GROUP` bytes, and `I` must have vectors.
#[inline(always)]
pub unsafe fn selected<I: Isa>(isa: I, mask: *const u8) -> u64 {
    let mut unselected = 0;
    unrolled::<4>(
        #[inline(always)]
        |i| {
            let at = i * I::BYTES;
            if at < GROUP {
                // SAFETY: the register lies within the group.
                let bytes = unsafe { isa.load::<false>(mask.add(at)) };
                unselected |= isa.bitmask(isa.eq::<u8>(bytes, isa.zero())) << at;
            }
        },
    );
    !unselected
}

/// Whether a group has no selected pixel, which is quicker to find than which ones it has.
///
/// # Safety
///
/// As for [`selected`].
#[inline(always)]
unsafe fn is_empty<I: Isa>(isa: I, mask: *const u8) -> bool {
    let mut any = isa.zero();
    unrolled::<4>(
        #[inline(always)]
        |i| {
            if i * I::BYTES < GROUP {
                // SAFETY: the register lies within the group.
                any = isa.or(any, unsafe { isa.load::<false>(mask.add(i * I::BYTES)) });
            }
        },
    );
    isa.bitmask(isa.ne::<u8>(any, isa.zero())) == 0
}

/// How a mask is read, a group at a time. A group must be left at each `row`.
pub(super) trait Groups {
    /// Pixel `x` of a group has bit number `x ^ FLIP`.
    const FLIP: u32 = 0;

    /// The position a whole number of groups further on.
    fn skip<const P: usize>(row: Row, pixels: usize) -> Row;

    unsafe fn is_empty<I: Isa>(isa: I, row: Row) -> bool;

    unsafe fn selected<I: Isa>(isa: I, row: Row) -> u64;

    /// The byte mask of a register's worth of pixels from `first`, in the group that has `bits`.
    unsafe fn unselected<I: Isa>(isa: I, row: Row, bits: u64, first: usize) -> I::V;

    /// Moves each pixel's bit to its own number.
    #[inline(always)]
    fn in_order(bits: u64) -> u64 {
        if Self::FLIP == 0 {
            bits
        } else {
            bits.swap_bytes().reverse_bits()
        }
    }
}

/// A mask with a byte for each pixel.
struct OneByte;

impl Groups for OneByte {
    #[inline(always)]
    fn skip<const P: usize>(row: Row, pixels: usize) -> Row {
        row.skip::<P>(pixels)
    }

    #[inline(always)]
    unsafe fn is_empty<I: Isa>(isa: I, row: Row) -> bool {
        // SAFETY: a group is left.
        unsafe { is_empty(isa, row.mask) }
    }

    #[inline(always)]
    unsafe fn selected<I: Isa>(isa: I, row: Row) -> u64 {
        // SAFETY: a group is left.
        unsafe { selected(isa, row.mask) }
    }

    #[inline(always)]
    unsafe fn unselected<I: Isa>(isa: I, row: Row, _: u64, first: usize) -> I::V {
        // SAFETY: the register lies within the group.
        isa.eq::<u8>(
            unsafe { isa.load::<false>(row.mask.add(first)) },
            isa.zero(),
        )
    }
}

/// How many pixels from `address`, fewer than `register`, lie before one that starts a register, if
/// any does.
#[inline(always)]
fn pixels_to_align(address: usize, pixel: usize, register: usize) -> usize {
    // A pixel's size is a power of two or three times one, and 43 is a third modulo 64.
    let (power, inverse) = if pixel.is_power_of_two() {
        (pixel, 1)
    } else {
        (pixel / 3, 43)
    };
    address.wrapping_neg().wrapping_mul(inverse) % register / power
}

impl<I: Isa, const P: usize, const COPY: bool> Brush<I, P, COPY> {
    /// With fewer than two pixels to a register, storing each selected one is no more work.
    const SPREADS: bool = 2 * P <= I::BYTES && P <= 16;
    /// Whether a store can take its mask straight from a group's bits, with nothing to spread.
    const STORES_BY_BITS: bool = I::MASKS_STORES && matches!(P, 1 | 2 | 4 | 8);

    /// # Safety
    ///
    /// `width` pixels must be left, and `I` must have vectors.
    #[inline(always)]
    pub(super) unsafe fn by_vectors(&self, mut row: Row, mut width: usize) {
        debug_assert!(!I::IS_WORD);
        // SAFETY: every step takes its pixels off `width`.
        unsafe {
            if const { I::BYTES > 16 } && width * P > LONG_ROW {
                let head = pixels_to_align(row.dst.addr(), P, I::BYTES);
                if head > 0 {
                    self.partial(row, head);
                    row = row.skip::<P>(head);
                    width -= head;
                }
            }
            // Single bytes are stored under the mask about as fast as it can be read.
            if const { P == 1 } {
                let (registers, rest) = (width / I::BYTES, width % I::BYTES);
                for register in 0..registers {
                    self.masked(row.skip::<P>(register * I::BYTES));
                }
                if rest > 0 {
                    self.partial(row.skip::<P>(registers * I::BYTES), rest);
                }
                return;
            }
            let (row, width) = self.groups::<OneByte>(row, width);
            self.rest(row, width);
        }
    }

    /// Paints the whole groups among `width` pixels, and gives what is left after them.
    ///
    /// # Safety
    ///
    /// `width` pixels must be left.
    #[inline(always)]
    pub(super) unsafe fn groups<M: Groups>(&self, mut row: Row, mut width: usize) -> (Row, usize) {
        // SAFETY: every step takes its pixels off `width`.
        unsafe {
            // Such stores cost less than sorting the groups, until they start to miss the cache.
            if const { Self::STORES_BY_BITS && !COPY } && (P == 2 || width * P <= CACHED_ROW) {
                while width >= GROUP {
                    self.by_bits(row, M::in_order(M::selected(self.isa, row)));
                    row = M::skip::<P>(row, GROUP);
                    width -= GROUP;
                }
            }
            let mut scattered = false;
            while width >= GROUP {
                let groups = SPAN.min(width / GROUP);
                scattered = 3 * self.span::<M>(row, groups, scattered) > groups;
                row = M::skip::<P>(row, groups * GROUP);
                width -= groups * GROUP;
            }
        }
        (row, width)
    }

    /// Paints the last `width` pixels of a row, a register of the mask at a time.
    ///
    /// # Safety
    ///
    /// They must be left.
    #[inline(always)]
    pub(super) unsafe fn rest(&self, mut row: Row, mut width: usize) {
        while width > 0 {
            let pixels = width.min(I::BYTES);
            // SAFETY: those pixels are left.
            unsafe { self.up_to_a_register(row, pixels) };
            row = row.skip::<P>(pixels);
            width -= pixels;
        }
    }

    /// Paints the selected ones of 1 to `I::BYTES` pixels.
    ///
    /// # Safety
    ///
    /// `pixels` must be left.
    #[inline(always)]
    pub(super) unsafe fn up_to_a_register(&self, row: Row, pixels: usize) {
        // SAFETY: the pixels are left, and a partial load pads their mask with zeros.
        unsafe {
            let mask = if pixels < I::BYTES {
                self.isa.load_narrow(row.mask, pixels)
            } else {
                self.isa.load::<false>(row.mask)
            };
            self.few(row, self.keep(mask), pixels);
        }
    }

    /// Paints up to `SPAN` groups, and returns how many scattered pixels they had.
    ///
    /// Among scattered pixels a test for an empty group would be mispredicted. So if the last span
    /// had many, every group lists two whether it has them or not, and the next overwrites those
    /// that it lacked.
    ///
    /// # Safety
    ///
    /// `groups` must be left, and be at most `SPAN`.
    #[inline(always)]
    unsafe fn span<M: Groups>(&self, row: Row, groups: usize, expect_scattered: bool) -> usize {
        debug_assert!(groups <= SPAN);
        let mut list = MaybeUninit::<[u16; SPAN * SCATTERED + 2]>::uninit();
        let list = list.as_mut_ptr().cast::<u16>();
        let mut listed = 0;
        // SAFETY: only the groups' pixels are touched. The list has room for `SCATTERED` from each
        // and two more, and its first `listed` entries are selected pixels.
        unsafe {
            let (mut next, end) = (0, groups * GROUP);
            'groups: while next < end {
                while !expect_scattered && M::is_empty(self.isa, M::skip::<P>(row, next)) {
                    next += GROUP;
                    if next == end {
                        break 'groups;
                    }
                }
                let first = next;
                next += GROUP;
                let mut bits = M::selected(self.isa, M::skip::<P>(row, first));
                let count = bits.count_ones() as usize;
                if count > SCATTERED {
                    self.dense::<M>(M::skip::<P>(row, first), bits);
                    continue;
                }
                debug_assert!(listed + count <= SPAN * SCATTERED);
                let mut entry = list.add(listed);
                listed += count;
                loop {
                    unrolled::<2>(
                        #[inline(always)]
                        |_| {
                            entry.write(first as u16 + (bits.trailing_zeros() ^ M::FLIP) as u16);
                            entry = entry.add(1);
                            bits &= bits.wrapping_sub(1);
                        },
                    );
                    if bits == 0 {
                        break;
                    }
                }
            }
            for entry in 0..listed {
                keep_rolled();
                self.pixel(row.skip::<P>(list.add(entry).read().into()));
            }
        }
        listed
    }

    /// Paints a group whose selected pixels are `bits`.
    ///
    /// # Safety
    ///
    /// A group must be left.
    #[inline(always)]
    unsafe fn dense<M: Groups>(&self, row: Row, bits: u64) {
        let registers = (0..GROUP / I::BYTES).map(|register| row.skip::<P>(register * I::BYTES));
        // SAFETY: the registers' pixels make up the group.
        unsafe {
            if bits == u64::MAX {
                for row in registers {
                    self.solid::<false>(row);
                }
                return;
            }
            // Masked stores that miss the cache are slow, and no load has gone ahead of them.
            if const { I::MASKS_STORES && Self::SPREADS } {
                unrolled::<P>(
                    #[inline(always)]
                    |part| prefetch(row.dst.wrapping_add(AHEAD + part * I::BYTES)),
                );
            }
            self.under_mask::<M>(row, bits);
        }
    }

    /// Paints a group whose selected pixels are `bits`, at the same cost for any.
    ///
    /// # Safety
    ///
    /// A group must be left.
    #[inline(always)]
    pub(super) unsafe fn under_mask<M: Groups>(&self, row: Row, bits: u64) {
        // SAFETY: the registers' pixels make up the group.
        unsafe {
            if const { Self::STORES_BY_BITS } {
                // A shuffle turns the bits of each byte round in a fifth of `in_order`'s steps.
                let in_order = match M::FLIP {
                    0 => bits,
                    _ => !self.isa.bitmask(M::unselected(self.isa, row, bits, 0)),
                };
                self.by_bits(row, in_order);
            } else if Self::SPREADS {
                for first in (0..GROUP / I::BYTES).map(|register| register * I::BYTES) {
                    let keep = M::unselected(self.isa, row, bits, first);
                    unrolled::<P>(
                        #[inline(always)]
                        |part| self.store_part(row.skip::<P>(first), keep, part),
                    );
                }
            } else {
                self.one_by_one(row, M::in_order(bits));
            }
        }
    }

    /// Paints a group whose selected pixels are `bits`, a register at a time.
    ///
    /// # Safety
    ///
    /// A group must be left, and `STORES_BY_BITS` must hold.
    #[inline(always)]
    unsafe fn by_bits(&self, row: Row, bits: u64) {
        debug_assert!(Self::STORES_BY_BITS && I::BYTES == GROUP);
        // SAFETY: a group's pixels fill `P` registers.
        unrolled::<P>(
            #[inline(always)]
            |part| unsafe {
                let (to, bits) = (
                    row.dst.add(part * I::BYTES),
                    bits >> (part * I::BYTES / P % GROUP),
                );
                self.isa
                    .store_pixels::<P>(to, bits, self.source::<false>(row, part));
            },
        );
    }

    /// Fills those of 1 to 64 `pixels` that are among `bits`.
    ///
    /// # Safety
    ///
    /// `pixels` must be left and have all of `bits`, and `STORES_BY_BITS` must hold.
    #[inline(always)]
    unsafe fn few_by_bits(&self, row: Row, bits: u64, pixels: usize) {
        let per_register = (I::BYTES / P).max(1);
        let (whole, rest) = ((pixels - 1) / per_register, (pixels - 1) % per_register + 1);
        let last = row.dst.wrapping_add(whole * I::BYTES);
        // A masked store takes microcode if it reaches into a page that is not mapped. So near a
        // page's end, the last one is moved back to end with the row.
        let back = if last.addr() % PAGE > PAGE - I::BYTES {
            per_register - rest
        } else {
            0
        };
        // SAFETY: only the pixels of `bits` are written.
        unsafe {
            let (isa, value) = (self.isa, self.repeated.part(0));
            for part in 0..whole {
                keep_rolled();
                isa.store_pixels::<P>(
                    row.dst.add(part * I::BYTES),
                    bits >> (part * per_register),
                    value,
                );
            }
            isa.store_pixels::<P>(
                last.wrapping_sub(back * P),
                bits >> (whole * per_register) << back,
                value,
            );
        }
    }

    /// Paints the selected ones of `pixels`, where `0 < pixels < I::BYTES`.
    ///
    /// # Safety
    ///
    /// `pixels` must be left.
    #[inline(always)]
    pub(super) unsafe fn partial(&self, row: Row, pixels: usize) {
        debug_assert!(0 < pixels && pixels < I::BYTES);
        // SAFETY: the pixels are left, and the load pads their mask with zeros.
        unsafe {
            self.few(
                row,
                self.keep(self.isa.load_narrow(row.mask, pixels)),
                pixels,
            )
        }
    }

    /// Paints the selected ones of 1 to `I::BYTES` pixels, at the end of a row or in a narrow one.
    ///
    /// # Safety
    ///
    /// `pixels` must be left, and `keep` must be set for every pixel after them.
    #[inline(always)]
    unsafe fn few(&self, row: Row, keep: I::V, pixels: usize) {
        debug_assert!(0 < pixels && pixels <= I::BYTES);
        let bits = !self.isa.bitmask(keep) & (u64::MAX >> (64 - I::BYTES));
        // SAFETY: no bit is set past `pixels`, where the mask was padded with zeros.
        unsafe {
            if const { Self::STORES_BY_BITS && !COPY }
                && (pixels * P <= 2 * I::BYTES || bits.count_ones() > 2)
            {
                self.few_by_bits(row, bits, pixels);
            } else if P == 1 || Self::SPREADS && bits.count_ones() > 2 {
                self.masked_part(row, keep, pixels);
            } else if !Self::SPREADS && bits.count_ones() as usize == pixels {
                for x in 0..pixels {
                    self.pixel(row.skip::<P>(x));
                }
            } else {
                self.one_by_one(row, bits);
            }
        }
    }

    /// # Safety
    ///
    /// The pixel of each of `bits` must be left.
    #[inline(always)]
    pub(super) unsafe fn one_by_one(&self, row: Row, mut bits: u64) {
        while bits != 0 {
            // SAFETY: the pixel of each bit is left.
            unsafe { self.pixel(row.skip::<P>(bits.trailing_zeros() as usize)) };
            bits &= bits - 1;
        }
    }

    /// Paints the selected ones of a register's worth of pixels.
    ///
    /// # Safety
    ///
    /// A register's worth of pixels must be left.
    #[inline(always)]
    unsafe fn masked(&self, row: Row) {
        // SAFETY: those pixels fill `P` registers.
        unsafe {
            let keep = self.keep(self.isa.load::<false>(row.mask));
            unrolled::<P>(
                #[inline(always)]
                |part| self.store_part(row, keep, part),
            );
        }
    }

    /// Paints the selected ones of 1 to `I::BYTES` pixels.
    ///
    /// # Safety
    ///
    /// `pixels` must be left.
    #[inline(always)]
    unsafe fn masked_part(&self, row: Row, keep: I::V, pixels: usize) {
        debug_assert!(0 < pixels && pixels <= I::BYTES);
        let isa = self.isa;
        let (whole, rest) = (pixels * P / I::BYTES, pixels * P % I::BYTES);
        let at = whole * I::BYTES;
        // SAFETY: the pixels fill `whole` registers and `rest` bytes.
        unsafe {
            unrolled::<P>(
                #[inline(always)]
                |part| {
                    if part < whole {
                        self.store_part(row, keep, part);
                    }
                },
            );
            if rest == 0 {
                return;
            }
            // Without masked stores, a few bytes are costly to load, merge and store.
            if !I::MASKS_STORES && P > 1 && rest < 16 {
                for x in at / P..pixels {
                    keep_rolled();
                    self.pixel_without_branch(row.skip::<P>(x));
                }
                return;
            }
            let source = if COPY {
                isa.load_partial(row.src.add(at), rest)
            } else {
                self.repeated.part(whole)
            };
            isa.store_partial_unless(row.dst.add(at), rest, self.spread(keep, whole), source);
        }
    }

    /// # Safety
    ///
    /// The pixels of register number `part` must be left.
    #[inline(always)]
    unsafe fn store_part(&self, row: Row, keep: I::V, part: usize) {
        debug_assert!(part < P);
        // SAFETY: the register lies in the row.
        unsafe {
            self.isa.store_unless(
                row.dst.add(part * I::BYTES),
                self.spread(keep, part),
                self.source::<false>(row, part),
            )
        }
    }

    /// Paints the pixel if it is selected, and a spare one if not.
    ///
    /// # Safety
    ///
    /// A pixel must be left.
    #[inline(always)]
    unsafe fn pixel_without_branch(&self, row: Row) {
        let mut spare = MaybeUninit::<[u8; P]>::uninit();
        // If the compiler saw that nothing reads it, it would branch after all.
        let spare = black_box(spare.as_mut_ptr().cast());
        // SAFETY: either destination has room for a pixel.
        unsafe {
            let dst = select_unpredictable(row.mask.read() != 0, row.dst, spare);
            self.pixel(Row { dst, ..row });
        }
    }

    /// The byte mask of the pixels that are not selected.
    #[inline(always)]
    fn keep(&self, mask: I::V) -> I::V {
        self.isa.eq::<u8>(mask, self.isa.zero())
    }

    #[inline(always)]
    fn spread(&self, keep: I::V, part: usize) -> I::V {
        if P == 1 {
            keep
        } else {
            self.isa.spread::<P>(keep, part)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_head_ends_at_the_first_pixel_that_starts_a_register() {
        for pixel in [1, 2, 3, 4, 6, 8, 12, 16, 24, 32] {
            for register in [32, 64] {
                for address in 4096..4096 + register {
                    let head = pixels_to_align(address, pixel, register);
                    let first =
                        (0..register).find(|x| (address + x * pixel).is_multiple_of(register));
                    assert!(head < register && first.is_none_or(|first| head == first));
                }
            }
        }
    }
}
