//! NEON: 16 bytes, on little-endian AArch64. Registers are held as bytes and cast for each use.
//! It takes the dot product instructions where the target has them, as Apple's do.

use core::arch::aarch64::*;

use bytemuck::cast;

use super::derived::{PADDED_TRIPLES, add_counts, byte_indices, dot4_in_halves};
use super::{Isa, Primitives, Token, tables};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::lane::{Element, Kind, Lane, Packing, Widen, Width};

/// This file is built only where NEON is part of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Neon;

impl Neon {
    /// Shifts left, or right by a negative count. Only each lane's lowest byte is read as its count.
    #[inline(always)]
    fn shift<L: Element>(self, a: uint8x16_t, count: u32) -> uint8x16_t {
        self.shift_each::<L>(a, self.splat(L::in_every_lane(count)))
    }

    #[inline(always)]
    fn shift_each<L: Element>(self, a: uint8x16_t, counts: uint8x16_t) -> uint8x16_t {
        by_lane!(
            self,
            L,
            [
                vshlq_u8, vshlq_s8, vshlq_u16, vshlq_s16, vshlq_u32, vshlq_s32
            ](a, counts)
        )
    }
}

impl Primitives for Neon {
    type V = uint8x16_t;

    /// Each call adds up to 2 * 255 to a 16-bit lane.
    const SAD_CAPACITY: usize = 128;

    instructions! {
        splat(value: u32) = vdupq_n_u32;
        splat_lane<L: Element>(value: L) = [vdupq_n_u8, vdupq_n_u16, vdupq_n_u32];
        and(a, b) = vandq_u8;
        or(a, b) = vorrq_u8;
        xor(a, b) = veorq_u8;
        select(mask, chosen, other) = vbslq_u8;
        add<L: Element>(a, b) = [vaddq_u8, vaddq_u16, vaddq_u32];
        sub<L: Element>(a, b) = [vsubq_u8, vsubq_u16, vsubq_u32];
        mean_up<L: Element>(a, b) = [vrhaddq_u8, vrhaddq_u16, vrhaddq_u32];
        eq<L: Element>(a, b) = [vceqq_u8, vceqq_u16, vceqq_u32];
        saturating_add<L: Element>(a, b) = [vqaddq_u8, vqaddq_s8, vqaddq_u16, vqaddq_s16, vqaddq_u32, vqaddq_s32];
        saturating_sub<L: Element>(a, b) = [vqsubq_u8, vqsubq_s8, vqsubq_u16, vqsubq_s16, vqsubq_u32, vqsubq_s32];
        min<L: Element>(a, b) = [vminq_u8, vminq_s8, vminq_u16, vminq_s16, vminq_u32, vminq_s32];
        max<L: Element>(a, b) = [vmaxq_u8, vmaxq_s8, vmaxq_u16, vmaxq_s16, vmaxq_u32, vmaxq_s32];
        gt<L: Element>(a, b) = [vcgtq_u8, vcgtq_s8, vcgtq_u16, vcgtq_s16, vcgtq_u32, vcgtq_s32];
        ge<L: Element>(a, b) = [vcgeq_u8, vcgeq_s8, vcgeq_u16, vcgeq_s16, vcgeq_u32, vcgeq_s32];
        abs_diff<L: Element>(a, b) = [vabdq_u8, vabdq_s8, vabdq_u16, vabdq_s16, vabdq_u32, vabdq_s32];
        average_floor<L: Element>(a, b) = [vhaddq_u8, vhaddq_s8, vhaddq_u16, vhaddq_s16, vhaddq_u32, vhaddq_s32];
        average_ceil<L: Element>(a, b) = [vrhaddq_u8, vrhaddq_s8, vrhaddq_u16, vrhaddq_s16, vrhaddq_u32, vrhaddq_s32];
        wrapping_abs<L: Element>(a) = [vabsq_s8, vabsq_s16, vabsq_s32];
        saturating_abs<L: Element>(a) = [vqabsq_s8, vqabsq_s16, vqabsq_s32];
        narrow2(a, b) = vpmaxq_u8;
    }

    #[inline(always)]
    fn shl<L: Element>(self, a: uint8x16_t, count: u32) -> uint8x16_t {
        self.shift::<L>(a, count)
    }

    #[inline(always)]
    fn shr<L: Element>(self, a: uint8x16_t, count: u32) -> uint8x16_t {
        self.shift::<L>(a, count.wrapping_neg())
    }

    #[inline(always)]
    fn sad<L: Lane>(self, sums: uint8x16_t, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        let distances = self.abs_diff::<L>(a, b);
        proven_by!(
            self,
            match L::PACKING {
                Packing::Bytes => cast(vpadalq_u8(cast(sums), distances)),
                Packing::Halves => cast(vpadalq_u16(cast(sums), cast(distances))),
            }
        )
    }

    #[inline(always)]
    fn sad_total<L: Lane>(self, sums: uint8x16_t) -> u64 {
        proven_by!(
            self,
            match L::PACKING {
                Packing::Bytes => vaddlvq_u16(cast(sums)).into(),
                Packing::Halves => vaddlvq_u32(cast(sums)),
            }
        )
    }

    #[inline(always)]
    fn bitmask(self, mask: uint8x16_t) -> u64 {
        let bits = self.and(mask, cast([0x8040_2010_0804_0201_u64; 2]));
        proven_by!(
            self,
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        )
    }

    #[inline(always)]
    fn spread<const P: usize>(self, mask: uint8x16_t, part: usize) -> uint8x16_t {
        proven_by!(
            self,
            vqtbl1q_u8(mask, cast(tables::pixel_of_byte::<P, 16>(part)))
        )
    }

    #[inline(always)]
    fn narrow3(self, [first, second, third]: [uint8x16_t; 3]) -> uint8x16_t {
        let bytes = uint8x16x3_t(first, second, third);
        let starts = cast([0u8, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45]);
        let channel = |offset: u8| {
            proven_by!(
                self,
                vqtbl3q_u8(bytes, vaddq_u8(starts, vdupq_n_u8(offset)))
            )
        };
        self.or(channel(0), self.or(channel(1), channel(2)))
    }

    #[inline(always)]
    fn shl_each<L: Element>(self, a: uint8x16_t, counts: uint8x16_t) -> uint8x16_t {
        let width = self.splat(L::in_every_lane(L::LANE_BITS));
        self.shift_each::<L>(a, self.min::<L::AsUnsigned>(counts, width))
    }

    #[inline(always)]
    fn shr_each<L: Element>(self, a: uint8x16_t, counts: uint8x16_t) -> uint8x16_t {
        let width = self.splat(L::in_every_lane(L::LANE_BITS));
        self.shift_each::<L>(
            a,
            self.sub::<L>(self.zero(), self.min::<L::AsUnsigned>(counts, width)),
        )
    }
}

impl Neon {
    /// The whole products of the first half of the lanes, and of the second half.
    #[inline(always)]
    fn products<L: Element>(self, a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
        let ([a_first, _], [b_first, _]): ([uint8x8_t; 2], [uint8x8_t; 2]) = (cast(a), cast(b));
        [
            by_lane!(
                self,
                L,
                [
                    vmull_u8, vmull_s8, vmull_u16, vmull_s16, vmull_u32, vmull_s32
                ](a_first, b_first)
            ),
            by_lane!(
                self,
                L,
                [
                    vmull_high_u8,
                    vmull_high_s8,
                    vmull_high_u16,
                    vmull_high_s16,
                    vmull_high_u32,
                    vmull_high_s32
                ](a, b)
            ),
        ]
    }

    /// [`Isa::dot4`] of two factors of one sign. Its intrinsics are unstable.
    #[cfg(all(target_feature = "dotprod", not(miri)))]
    #[inline(always)]
    fn dot4_alike<L: Widen>(
        self,
        mut sums: uint8x16_t,
        a: uint8x16_t,
        b: uint8x16_t,
    ) -> uint8x16_t {
        macro_rules! dot {
        ($name:literal) => {
            // SAFETY: the target has the instruction, which touches only these registers.
            unsafe {
                core::arch::asm!(
                    concat!($name, " {:v}.4s, {:v}.16b, {:v}.16b"),
                    inout(vreg) sums, in(vreg) a, in(vreg) b,
                    options(pure, nomem, nostack, preserves_flags),
                )
            }
        };
    }
        if L::SIGNED {
            dot!("sdot")
        } else {
            dot!("udot")
        }
        sums
    }

    /// [`Isa::dot4`] of two factors of one sign.
    #[cfg(not(all(target_feature = "dotprod", not(miri))))]
    #[inline(always)]
    fn dot4_alike<L: Widen>(self, sums: uint8x16_t, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        let [first, second] = self.products::<L>(a, b);
        let (first, second) = if L::SIGNED {
            (self.add_pairs::<i16>(first), self.add_pairs::<i16>(second))
        } else {
            (self.add_pairs::<u16>(first), self.add_pairs::<u16>(second))
        };
        self.add::<u32>(
            sums,
            cast(proven_by!(self, vpaddq_u32(cast(first), cast(second)))),
        )
    }

    #[inline(always)]
    fn divide_pair(self, a: uint32x2_t, b: uint32x2_t) -> uint32x2_t {
        proven_by!(self, {
            let quotients = vdivq_f64(vcvtq_f64_u64(vmovl_u32(a)), vcvtq_f64_u64(vmovl_u32(b)));
            vmovn_u64(vcvtq_u64_f64(quotients))
        })
    }
}

impl Isa for Neon {
    is_a_tile!(8, |isa| Token::Native(isa));

    const SHUFFLES_BYTES: bool = true;

    instructions! {
        add_pairs<L: Widen>(a) = {vpaddlq_u8, vpaddlq_s8, vpaddlq_u16, vpaddlq_s16};
        mul<L: Element>(a, b) = [vmulq_u8, vmulq_u16, vmulq_u32];
        to_floats(a) = vcvtq_f32_s32;
        add_floats(a, b) = vaddq_f32;
        mul_floats(a, b) = vmulq_f32;
        leading_zeros<L: Element>(a) = [vclzq_u8, vclzq_u16, vclzq_u32];
        pick_in_sixteens(a, indices) = vqtbl1q_u8;
    }

    #[inline(always)]
    fn widen<L: Widen>(self, a: uint8x16_t) -> [uint8x16_t; 2] {
        let [first, _]: [uint8x8_t; 2] = cast(a);
        [
            by_narrow_lane!(self, L, [vmovl_u8, vmovl_s8, vmovl_u16, vmovl_s16](first)),
            by_narrow_lane!(
                self,
                L,
                [vmovl_high_u8, vmovl_high_s8, vmovl_high_u16, vmovl_high_s16](a)
            ),
        ]
    }

    #[inline(always)]
    fn blend(self, a: uint8x16_t, b: uint8x16_t, alphas: uint8x16_t) -> uint8x16_t {
        let [first, second] = self.products::<u8>(a, self.not(alphas));
        proven_by!(self, {
            let first = vmlal_u8(cast(first), vget_low_u8(b), vget_low_u8(alphas));
            let second = vmlal_high_u8(cast(second), b, alphas);
            let first = vraddhn_u16(first, vrshrq_n_u16::<8>(first));
            vraddhn_high_u16(first, second, vrshrq_n_u16::<8>(second))
        })
    }

    #[inline(always)]
    fn pack<L: Widen>(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        let first: uint8x8_t = by_narrow_lane!(
            self,
            L,
            [vqmovun_s16, vqmovn_s16, vqmovun_s32, vqmovn_s32](a)
        );
        by_narrow_lane!(
            self,
            L,
            [
                vqmovun_high_s16,
                vqmovn_high_s16,
                vqmovun_high_s32,
                vqmovn_high_s32
            ](first, b)
        )
    }

    #[inline(always)]
    fn interleave<L: Element>(self, a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
        [
            by_lane!(self, L, [vzip1q_u8, vzip1q_u16, vzip1q_u32](a, b)),
            by_lane!(self, L, [vzip2q_u8, vzip2q_u16, vzip2q_u32](a, b)),
        ]
    }

    #[inline(always)]
    fn deinterleave<L: Element>(self, a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
        [
            by_lane!(self, L, [vuzp1q_u8, vuzp1q_u16, vuzp1q_u32](a, b)),
            by_lane!(self, L, [vuzp2q_u8, vuzp2q_u16, vuzp2q_u32](a, b)),
        ]
    }

    #[inline(always)]
    fn slide_up<L: Element>(self, before: uint8x16_t, a: uint8x16_t) -> uint8x16_t {
        proven_by!(
            self,
            match L::WIDTH {
                Width::Bytes => vextq_u8::<15>(before, a),
                Width::Halves => vextq_u8::<14>(before, a),
                Width::Words => vextq_u8::<12>(before, a),
            }
        )
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: uint8x16_t, after: uint8x16_t) -> uint8x16_t {
        proven_by!(
            self,
            match L::WIDTH {
                Width::Bytes => vextq_u8::<1>(a, after),
                Width::Halves => vextq_u8::<2>(a, after),
                Width::Words => vextq_u8::<4>(a, after),
            }
        )
    }

    #[inline(always)]
    fn second_part(self, a: uint8x16_t, bytes: usize) -> uint8x16_t {
        proven_by!(
            self,
            if bytes == 8 {
                vextq_u8::<8>(a, a)
            } else {
                vextq_u8::<4>(a, a)
            }
        )
    }

    #[inline(always)]
    fn pad_triples(self, a: uint8x16_t) -> uint8x16_t {
        self.look_up(&cast(a), cast(PADDED_TRIPLES))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: uint8x16_t) -> uint8x16_t {
        proven_by!(self, vqtbl1q_u8(cast(*table), indices))
    }

    #[inline(always)]
    fn is_zero(self, a: uint8x16_t) -> bool {
        proven_by!(self, vmaxvq_u32(cast(a))) == 0
    }

    #[inline(always)]
    fn mul_high<L: Element>(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        let [first, second] = self.products::<L>(a, b);
        self.deinterleave::<L>(first, second)[1]
    }

    #[inline(always)]
    fn dot2(self, sums: uint8x16_t, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        let [first, second] = self.products::<i16>(a, b);
        self.add::<u32>(
            sums,
            cast(proven_by!(self, vpaddq_u32(cast(first), cast(second)))),
        )
    }

    #[inline(always)]
    fn dot4<A: Widen, B: Widen>(
        self,
        sums: uint8x16_t,
        a: uint8x16_t,
        b: uint8x16_t,
    ) -> uint8x16_t {
        if A::SIGNED == B::SIGNED {
            return self.dot4_alike::<A>(sums, a, b);
        }
        if !cfg!(target_feature = "dotprod") {
            return dot4_in_halves::<_, A, B>(self, sums, a, b);
        }
        // Flipping the unsigned factor's top bit takes 128 from it, which the second product restores.
        let (unsigned, signed) = if A::SIGNED { (b, a) } else { (a, b) };
        let tops = self.splat(0x8080_8080);
        let lowered = self.dot4_alike::<i8>(sums, self.xor(unsigned, tops), signed);
        self.sub::<u32>(lowered, self.dot4_alike::<i8>(self.zero(), tops, signed))
    }

    #[inline(always)]
    fn divide_by(self, a: uint8x16_t, reciprocal: Reciprocal) -> uint8x16_t {
        cast(proven_by!(self, {
            let addend = vdupq_n_u64(reciprocal.addend.into());
            let low = vmlal_n_u32(addend, vget_low_u32(cast(a)), reciprocal.multiplier);
            let high = vmlal_high_n_u32(addend, cast(a), reciprocal.multiplier);
            vshlq_u32(
                vuzp2q_u32(cast(low), cast(high)),
                vdupq_n_s32(-reciprocal.shift.cast_signed()),
            )
        }))
    }

    #[inline(always)]
    fn divide_each(self, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
        let b = self.max::<u32>(b, self.splat(1));
        let (a, b): ([uint32x2_t; 2], [uint32x2_t; 2]) = (cast(a), cast(b));
        cast([self.divide_pair(a[0], b[0]), self.divide_pair(a[1], b[1])])
    }

    #[inline(always)]
    fn count_ones<L: Element>(self, a: uint8x16_t) -> uint8x16_t {
        add_counts::<_, L>(self, proven_by!(self, vcntq_u8(a)))
    }

    #[inline(always)]
    fn permute<L: Element>(self, a: uint8x16_t, indices: uint8x16_t) -> uint8x16_t {
        proven_by!(self, vqtbl1q_u8(a, byte_indices::<_, L>(self, indices)))
    }
}
