//! The operations of an instruction set that keep each lane in its place, and those on masks.

use core::mem::MaybeUninit;

use bytemuck::{Pod, bytes_of};

use super::each_lane::{from_lanes, lanes_of};
use super::{MAY_TRAP, NEEDS_ALIGNMENT, derived, partial, rarely};
use crate::lane::{Element, Lane, Width};

/// Operations on one register. A *mask* has all ones or all zeros in each lane.
///
/// A back end writes the methods without a body, and overrides another only where it has something
/// faster. The defaults that go byte by byte or 32 bits at a time suit word-sized registers.
pub trait Primitives: Copy {
    type V: Pod;

    const BYTES: usize = size_of::<Self::V>();
    /// Whether `V` is an ordinary integer. Such targets may load it slowly unless it is aligned.
    const IS_WORD: bool = Self::BYTES < 16;
    /// Whether there are registers enough to load three of each input before using any.
    const LOADS_AHEAD: bool = !Self::IS_WORD;
    /// Whether a store can leave out any bytes at no cost.
    const MASKS_STORES: bool = false;
    /// How many times [`sad`](Self::sad) can add to one register without overflow.
    const SAD_CAPACITY: usize = 1 << 15;

    // Memory

    /// # Safety
    ///
    /// `from` must be readable for `BYTES` bytes, and aligned to that if `ALIGNED`.
    #[inline(always)]
    unsafe fn load<const ALIGNED: bool>(self, from: *const u8) -> Self::V {
        let from = from.cast::<Self::V>();
        debug_assert!(!ALIGNED || from.is_aligned());
        // SAFETY: this function's own contract covers it.
        unsafe {
            if ALIGNED {
                from.read()
            } else {
                from.read_unaligned()
            }
        }
    }

    /// # Safety
    ///
    /// `to` must be writable for `BYTES` bytes, and aligned to that if `ALIGNED`.
    #[inline(always)]
    unsafe fn store<const ALIGNED: bool>(self, to: *mut u8, value: Self::V) {
        let to = to.cast::<Self::V>();
        debug_assert!(!ALIGNED || to.is_aligned());
        // SAFETY: this function's own contract covers it.
        unsafe {
            if ALIGNED {
                to.write(value)
            } else {
                to.write_unaligned(value)
            }
        }
    }

    /// The first `len` bytes, followed by zeros. The default is for up to 16 bytes.
    ///
    /// # Safety
    ///
    /// `from` must be readable for `len` bytes, and `0 < len < BYTES`.
    #[inline(always)]
    unsafe fn load_partial(self, from: *const u8, len: usize) -> Self::V {
        // SAFETY: this function's own contract covers it.
        unsafe { partial::load(from, len) }
    }

    /// Stores the first `len` bytes.
    ///
    /// # Safety
    ///
    /// `to` must be writable for `len` bytes, and `0 < len < BYTES`.
    #[inline(always)]
    unsafe fn store_partial(self, to: *mut u8, len: usize, value: Self::V) {
        // SAFETY: this function's own contract covers it.
        unsafe { partial::store(to, len, value) }
    }

    /// [`load_partial`](Self::load_partial) for a whole row, which may lie right behind the last
    /// one's store, or end at the end of a page.
    ///
    /// # Safety
    ///
    /// As for `load_partial`.
    #[inline(always)]
    unsafe fn load_narrow(self, from: *const u8, len: usize) -> Self::V {
        // SAFETY: the contracts are the same.
        unsafe { self.load_partial(from, len) }
    }

    /// [`store_partial`](Self::store_partial) for such a row.
    ///
    /// # Safety
    ///
    /// As for `store_partial`.
    #[inline(always)]
    unsafe fn store_narrow(self, to: *mut u8, len: usize, value: Self::V) {
        // SAFETY: the contracts are the same.
        unsafe { self.store_partial(to, len, value) }
    }

    /// Stores the bytes of `value` where the byte mask `keep` is clear. The others may be rewritten
    /// with their old values.
    ///
    /// # Safety
    ///
    /// `to` must be readable and writable for `BYTES` bytes.
    #[inline(always)]
    unsafe fn store_unless(self, to: *mut u8, keep: Self::V, value: Self::V) {
        // SAFETY: this function's own contract covers it.
        unsafe { self.store::<false>(to, self.select(keep, self.load::<false>(to), value)) }
    }

    /// Stores the `P`-byte pixels of `value` whose bits are set, and touches no other. `P` is 1, 2,
    /// 4 or 8. It is quick only where `MASKS_STORES`.
    ///
    /// # Safety
    ///
    /// Those pixels must be writable. Bits past the register's last pixel are ignored.
    #[inline(always)]
    unsafe fn store_pixels<const P: usize>(self, to: *mut u8, bits: u64, value: Self::V) {
        for (i, pixel) in bytes_of(&value).as_chunks::<P>().0.iter().enumerate() {
            if bits >> i & 1 != 0 {
                // SAFETY: the pixel's bit is set.
                unsafe { to.cast::<[u8; P]>().wrapping_add(i).write(*pixel) };
            }
        }
    }

    /// [`store_unless`](Self::store_unless) for the first `len` bytes.
    ///
    /// # Safety
    ///
    /// `to` must be readable and writable for `len` bytes, and `0 < len < BYTES`.
    #[inline(always)]
    unsafe fn store_partial_unless(self, to: *mut u8, len: usize, keep: Self::V, value: Self::V) {
        // SAFETY: this function's own contract covers it.
        unsafe {
            self.store_partial(
                to,
                len,
                self.select(keep, self.load_partial(to, len), value),
            )
        }
    }

    /// Up to a register from the front of `from`, followed by zeros.
    #[inline(always)]
    fn load_front<L: Element>(self, from: &[L]) -> Self::V {
        let (start, len) = (from.as_ptr().cast::<u8>(), size_of_val(from));
        // SAFETY: the slice has `len` bytes, and each branch has tested what it promises.
        unsafe {
            if len < Self::BYTES {
                rarely();
                if len == 0 {
                    self.zero()
                } else {
                    self.load_partial(start, len)
                }
            } else if const { align_of::<L>() >= Self::BYTES } {
                self.load::<true>(start)
            } else if NEEDS_ALIGNMENT && start.addr().is_multiple_of(Self::BYTES) {
                // Were it not volatile, it would be merged with the slow load below.
                start.cast::<Self::V>().read_volatile()
            } else {
                self.load::<false>(start)
            }
        }
    }

    /// Stores as much of `value` as fits to the front of `to`.
    #[inline(always)]
    fn store_front<L: Element>(self, to: &mut [L], value: Self::V) {
        let (start, len) = (to.as_mut_ptr().cast::<u8>(), size_of_val(to));
        // SAFETY: the slice has `len` bytes, and each branch has tested what it promises.
        unsafe {
            if len < Self::BYTES {
                rarely();
                if len > 0 {
                    self.store_partial(start, len, value);
                }
            } else if const { align_of::<L>() >= Self::BYTES } {
                self.store::<true>(start, value);
            } else if NEEDS_ALIGNMENT && start.addr().is_multiple_of(Self::BYTES) {
                start.cast::<Self::V>().write_volatile(value);
            } else {
                self.store::<false>(start, value);
            }
        }
    }

    // Bits

    /// `value` in every 32 bits.
    fn splat(self, value: u32) -> Self::V;
    fn and(self, a: Self::V, b: Self::V) -> Self::V;
    fn or(self, a: Self::V, b: Self::V) -> Self::V;
    fn xor(self, a: Self::V, b: Self::V) -> Self::V;

    /// `value` in every lane.
    #[inline(always)]
    fn splat_lane<L: Element>(self, value: L) -> Self::V {
        self.splat(L::in_every_lane(value.to_word()))
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn indices<L: Element>(self) -> Self::V {
        self.load_front(L::INDICES)
    }

    #[inline(always)]
    fn zero(self) -> Self::V {
        self.splat(0)
    }

    #[inline(always)]
    fn not(self, a: Self::V) -> Self::V {
        self.xor(a, self.splat(u32::MAX))
    }

    #[inline(always)]
    fn select(self, mask: Self::V, chosen: Self::V, other: Self::V) -> Self::V {
        self.xor(other, self.and(mask, self.xor(chosen, other)))
    }

    /// The bytes of `chosen` where those of `mask` are not zero, and of `other` elsewhere.
    #[inline(always)]
    fn select_nonzero(self, mask: Self::V, chosen: Self::V, other: Self::V) -> Self::V {
        self.select(self.ne::<u8>(mask, self.zero()), chosen, other)
    }

    /// Flips each lane's top bit, which maps signed order to unsigned order and back.
    #[inline(always)]
    fn flip_sign<L: Element>(self, a: Self::V) -> Self::V {
        self.xor(a, self.splat(L::HIGH_BITS))
    }

    /// Unsigned lanes in the order that `a`'s have.
    #[inline(always)]
    fn unsigned_order<L: Element>(self, a: Self::V) -> Self::V {
        if L::SIGNED { self.flip_sign::<L>(a) } else { a }
    }

    /// The bottom bit of each lane.
    #[inline(always)]
    fn low_bits<L: Element>(self, a: Self::V) -> Self::V {
        self.and(a, self.splat(L::LOW_BITS))
    }

    /// `count` is less than the width of a lane.
    fn shl<L: Element>(self, a: Self::V, count: u32) -> Self::V;
    /// As [`shl`](Self::shl). Signed lanes keep their sign.
    fn shr<L: Element>(self, a: Self::V, count: u32) -> Self::V;

    /// Shifts each lane by its own unsigned count. One of the lane's width or more shifts all out.
    #[inline(always)]
    fn shl_each<L: Element>(self, a: Self::V, counts: Self::V) -> Self::V {
        derived::shift_each::<_, L, true>(self, a, counts)
    }

    /// As [`shl_each`](Self::shl_each). Signed lanes keep their sign.
    #[inline(always)]
    fn shr_each<L: Element>(self, a: Self::V, counts: Self::V) -> Self::V {
        derived::shift_each::<_, L, false>(self, a, counts)
    }

    /// The mask of the lanes whose top bit is set.
    #[inline(always)]
    fn sign<L: Element>(self, a: Self::V) -> Self::V {
        match L::WIDTH {
            Width::Bytes => self.gt::<i8>(self.zero(), a),
            Width::Halves => self.shr::<i16>(a, 15),
            Width::Words => self.shr::<i32>(a, 31),
        }
    }

    // Arithmetic

    fn add<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn sub<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn saturating_add<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn saturating_sub<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn min<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn max<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn eq<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn gt<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    /// The mean of the lanes read as unsigned, rounded up.
    fn mean_up<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    /// Adds the lanes' distances to `sums`, in the form that [`sad_total`](Self::sad_total) reads.
    fn sad<L: Lane>(self, sums: Self::V, a: Self::V, b: Self::V) -> Self::V;

    /// By default the sums are 32-bit lanes.
    #[inline(always)]
    fn sad_total<L: Lane>(self, sums: Self::V) -> u64 {
        let mut total = 0;
        for &sum in lanes_of::<u32, _>(&sums) {
            total += u64::from(sum);
        }
        total
    }

    #[inline(always)]
    fn ne<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        self.not(self.eq::<L>(a, b))
    }

    #[inline(always)]
    fn ge<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        self.eq::<L>(self.max::<L>(a, b), a)
    }

    #[inline(always)]
    fn abs_diff<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        self.sub::<L>(self.max::<L>(a, b), self.min::<L>(a, b))
    }

    /// Rounding up has added one exactly where the sum is odd.
    #[inline(always)]
    fn average_floor<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        self.sub::<L>(
            self.average_ceil::<L>(a, b),
            self.low_bits::<L>(self.xor(a, b)),
        )
    }

    #[inline(always)]
    fn average_ceil<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        self.unsigned_order::<L>(
            self.mean_up::<L>(self.unsigned_order::<L>(a), self.unsigned_order::<L>(b)),
        )
    }

    /// The mean with ties away from zero.
    #[inline(always)]
    fn average_round<L: Element>(self, a: Self::V, b: Self::V) -> Self::V {
        let up = self.average_ceil::<L>(a, b);
        if !L::SIGNED {
            return up;
        }
        // A tie that was rounded up to zero or less lay below zero.
        let not_positive = self.gt::<L>(self.splat(L::LOW_BITS), up);
        self.sub::<L>(
            up,
            self.and(not_positive, self.low_bits::<L>(self.xor(a, b))),
        )
    }

    /// For signed lanes only.
    #[inline(always)]
    fn wrapping_abs<L: Element>(self, a: Self::V) -> Self::V {
        self.max::<L>(a, self.sub::<L>(self.zero(), a))
    }

    /// For signed lanes only.
    #[inline(always)]
    fn saturating_abs<L: Element>(self, a: Self::V) -> Self::V {
        self.max::<L>(a, self.saturating_sub::<L>(self.zero(), a))
    }

    // Between pixels and their masks

    /// Bit `i` is set if byte `i` of the byte mask is.
    #[inline(always)]
    fn bitmask(self, mask: Self::V) -> u64 {
        bytes_of(&mask)
            .iter()
            .rev()
            .fold(0, |bits, byte| bits << 1 | u64::from(byte & 1))
    }

    /// Register `part` of the `P` that a byte mask fills when each byte is repeated `P` times.
    /// `P` is at least 2.
    #[inline(always)]
    fn spread<const P: usize>(self, mask: Self::V, part: usize) -> Self::V {
        from_lanes(|i| bytes_of(&mask)[(part % P * Self::BYTES + i) / P])
    }

    /// The first three registers of a row in which every pixel is `pixel`.
    #[inline(always)]
    fn repeat<const P: usize>(self, pixel: &[u8; P]) -> [Self::V; 3] {
        if !MAY_TRAP {
            return repeat_in_memory(self, pixel);
        }
        // Those loads are not aligned.
        let byte = |i: usize| pixel[i % P];
        let word = |i| {
            self.splat(u32::from_ne_bytes([
                byte(i),
                byte(i + 1),
                byte(i + 2),
                byte(i + 3),
            ]))
        };
        [word(0), word(4), word(8)]
    }

    /// One byte for each two of the inputs, which is zero if both are.
    #[inline(always)]
    fn narrow2(self, a: Self::V, b: Self::V) -> Self::V {
        let parts = [a, b];
        let bytes: &[u8] = bytemuck::cast_slice(&parts);
        from_lanes(|i| bytes[2 * i] | bytes[2 * i + 1])
    }

    /// One byte for each three of the inputs, which is zero if all three are.
    #[inline(always)]
    fn narrow3(self, parts: [Self::V; 3]) -> Self::V {
        let bytes: &[u8] = bytemuck::cast_slice(&parts);
        from_lanes(|i| bytes[3 * i] | bytes[3 * i + 1] | bytes[3 * i + 2])
    }
}

/// [`Primitives::repeat`] for any pixel. The compiler makes a broadcast of it if `P` is a power of two.
/// If not, each load has to wait for the many small stores.
#[inline(always)]
pub fn repeat_in_memory<I: Primitives, const P: usize>(isa: I, pixel: &[u8; P]) -> [I::V; 3] {
    let mut room = MaybeUninit::<(I::V, [[u8; P]; 2])>::uninit();
    let start = room.as_mut_ptr().cast::<u8>();
    // SAFETY: the copies reach past `BYTES + P`, where the loads end, and not past `BYTES + 2 * P`.
    unsafe {
        for i in 0..const { I::BYTES.div_ceil(P) + 1 } {
            start.cast::<[u8; P]>().add(i).write(*pixel);
        }
        [
            isa.load::<false>(start),
            isa.load::<false>(start.add(I::BYTES % P)),
            isa.load::<false>(start.add(2 * I::BYTES % P)),
        ]
    }
}

/// Every vector back end overrides these two and no word needs them, so no kernel reaches them.
#[cfg(test)]
mod tests {
    use super::super::portable::Portable;
    use super::*;

    const MASK: [u8; 8] = [0xFF, 0, 0xFF, 0xFF, 0, 0, 0xFF, 0];

    fn mask() -> <Portable as Primitives>::V {
        bytemuck::pod_read_unaligned(&MASK[..Portable::BYTES])
    }

    #[test]
    fn the_default_bitmask_has_a_bit_for_each_byte() {
        let expected = 0b0100_1101 % (1 << Portable::BYTES);
        assert_eq!(Portable.bitmask(mask()), expected);
    }

    #[test]
    fn the_default_spread_repeats_each_byte() {
        let parts = [0, 1, 2].map(|part| Portable.spread::<3>(mask(), part));
        let expected = MASK.map(|byte| [byte; 3]);
        assert_eq!(
            bytes_of(&parts),
            &expected.as_flattened()[..3 * Portable::BYTES]
        );
    }
}
