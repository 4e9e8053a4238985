//! WebAssembly's 128-bit SIMD. A module either has it or not, so the build chooses.

use core::arch::wasm32::*;

use bytemuck::cast;

use super::derived::{
    PADDED_TRIPLES, add_counts, byte_indices, cap, deinterleave_by_packing, mul_bytes,
};
use super::{Isa, Primitives, Token, partial, tables, words};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::lane::{Element, Kind, Lane, Packing, Widen, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simd128;

/// Folds the next two bytes into each, then keeps those that start a three-byte pixel.
#[inline(always)]
fn pick_thirds<const PART: usize>(bytes: v128, next: v128) -> v128 {
    let second =
        u8x16_shuffle::<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16>(bytes, next);
    let third =
        u8x16_shuffle::<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17>(bytes, next);
    u8x16_swizzle(
        v128_or(bytes, v128_or(second, third)),
        cast(const { tables::third_bytes(PART) }),
    )
}

/// Repeats each `BYTES`-byte lane of the lower half of `a`, or for an odd `part` of the upper.
#[inline(always)]
fn double<const BYTES: usize>(a: v128, part: usize) -> v128 {
    match (BYTES, part % 2) {
        (1, 0) => u8x16_shuffle::<0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7>(a, a),
        (1, _) => u8x16_shuffle::<8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15>(a, a),
        (_, 0) => u16x8_shuffle::<0, 0, 1, 1, 2, 2, 3, 3>(a, a),
        (_, _) => u16x8_shuffle::<4, 4, 5, 5, 6, 6, 7, 7>(a, a),
    }
}

/// `a` itself, in a form that keeps LLVM from merging the operations on either side into one.
#[inline(always)]
fn opaque(a: v128) -> v128 {
    u8x16_avgr(a, a)
}

impl Primitives for Simd128 {
    type V = v128;

    instructions! {
        splat(value: u32) = u32x4_splat;
        splat_lane<L: Element>(value: L) = [u8x16_splat, u16x8_splat, u32x4_splat];
        and(a, b) = v128_and;
        or(a, b) = v128_or;
        xor(a, b) = v128_xor;
        shl<L: Element>(a, count: u32) = [u8x16_shl, u16x8_shl, u32x4_shl];
        shr<L: Element>(a, count: u32) = [u8x16_shr, i8x16_shr, u16x8_shr, i16x8_shr, u32x4_shr, i32x4_shr];
        add<L: Element>(a, b) = [u8x16_add, u16x8_add, u32x4_add];
        sub<L: Element>(a, b) = [u8x16_sub, u16x8_sub, u32x4_sub];
        eq<L: Element>(a, b) = [u8x16_eq, u16x8_eq, u32x4_eq];
        ne<L: Element>(a, b) = [u8x16_ne, u16x8_ne, u32x4_ne];
        min<L: Element>(a, b) = [u8x16_min, i8x16_min, u16x8_min, i16x8_min, u32x4_min, i32x4_min];
        max<L: Element>(a, b) = [u8x16_max, i8x16_max, u16x8_max, i16x8_max, u32x4_max, i32x4_max];
        gt<L: Element>(a, b) = [u8x16_gt, i8x16_gt, u16x8_gt, i16x8_gt, u32x4_gt, i32x4_gt];
        ge<L: Element>(a, b) = [u8x16_ge, i8x16_ge, u16x8_ge, i16x8_ge, u32x4_ge, i32x4_ge];
        saturating_add<L: Element>(a, b) = [u8x16_add_sat, i8x16_add_sat, u16x8_add_sat, i16x8_add_sat] or words::saturating_add;
        saturating_sub<L: Element>(a, b) = [u8x16_sub_sat, i8x16_sub_sat, u16x8_sub_sat, i16x8_sub_sat] or words::saturating_sub;
        mean_up<L: Element>(a, b) = [u8x16_avgr, u16x8_avgr] or words::mean_up;
        wrapping_abs<L: Element>(a) = [i8x16_abs, i16x8_abs, i32x4_abs];
        narrow2(a, b) = i8x16_narrow_i16x8;
    }

    // A module is downloaded, so the ends of rows are compiled once.

    #[inline(never)]
    unsafe fn load_partial(self, from: *const u8, len: usize) -> v128 {
        // SAFETY: this function's own contract covers it.
        unsafe { partial::load(from, len) }
    }

    #[inline(never)]
    unsafe fn store_partial(self, to: *mut u8, len: usize, value: v128) {
        // SAFETY: this function's own contract covers it.
        unsafe { partial::store(to, len, value) }
    }

    #[inline(always)]
    fn select(self, mask: v128, chosen: v128, other: v128) -> v128 {
        v128_bitselect(chosen, other, mask)
    }

    #[inline(always)]
    fn sad<L: Lane>(self, sums: v128, a: v128, b: v128) -> v128 {
        let distances = self.abs_diff::<L>(a, b);
        let halves = match L::PACKING {
            Packing::Bytes => u16x8_extadd_pairwise_u8x16(distances),
            Packing::Halves => distances,
        };
        u32x4_add(sums, u32x4_extadd_pairwise_u16x8(halves))
    }

    #[inline(always)]
    fn bitmask(self, mask: v128) -> u64 {
        u8x16_bitmask(mask).into()
    }

    #[inline(always)]
    fn spread<const P: usize>(self, mask: v128, part: usize) -> v128 {
        // V8 builds a shuffle's indices anew at each use, but needs none to interleave.
        match P {
            2 => double::<1>(mask, part),
            4 => double::<2>(opaque(double::<1>(mask, part / 2)), part),
            _ => u8x16_swizzle(mask, cast(tables::pixel_of_byte::<P, 16>(part))),
        }
    }

    #[inline(always)]
    fn narrow3(self, [first, second, third]: [v128; 3]) -> v128 {
        v128_or(
            pick_thirds::<0>(first, second),
            v128_or(
                pick_thirds::<1>(second, third),
                pick_thirds::<2>(third, third),
            ),
        )
    }
}

/// The quotients of the lower two lanes.
#[inline(always)]
fn divide_low(a: v128, b: v128) -> v128 {
    u32x4_trunc_sat_f64x2_zero(f64x2_div(
        f64x2_convert_low_u32x4(a),
        f64x2_convert_low_u32x4(b),
    ))
}

impl Isa for Simd128 {
    is_a_tile!(8, |isa| Token::Native(isa));

    const SHUFFLES_BYTES: bool = true;

    instructions! {
        add_pairs<L: Widen>(a) = {u16x8_extadd_pairwise_u8x16, i16x8_extadd_pairwise_i8x16, u32x4_extadd_pairwise_u16x8, i32x4_extadd_pairwise_i16x8};
        pack<L: Widen>(a, b) = {u8x16_narrow_i16x8, i8x16_narrow_i16x8, u16x8_narrow_i32x4, i16x8_narrow_i32x4};
        to_floats(a) = f32x4_convert_i32x4;
        add_floats(a, b) = f32x4_add;
        mul_floats(a, b) = f32x4_mul;
        pick_in_sixteens(a, indices) = u8x16_swizzle;
    }

    #[inline(always)]
    fn widen<L: Widen>(self, a: v128) -> [v128; 2] {
        [
            by_narrow_lane!(
                self,
                L,
                [
                    u16x8_extend_low_u8x16,
                    i16x8_extend_low_i8x16,
                    u32x4_extend_low_u16x8,
                    i32x4_extend_low_i16x8
                ](a)
            ),
            by_narrow_lane!(
                self,
                L,
                [
                    u16x8_extend_high_u8x16,
                    i16x8_extend_high_i8x16,
                    u32x4_extend_high_u16x8,
                    i32x4_extend_high_i16x8
                ](a)
            ),
        ]
    }

    /// LLVM takes the minimum and the pack for one instruction, which reads large lanes as negative.
    #[inline(always)]
    fn cap_for_pack<L: Widen>(self, a: v128) -> v128 {
        opaque(cap::<_, L>(self, a))
    }

    #[inline(always)]
    fn interleave<L: Element>(self, a: v128, b: v128) -> [v128; 2] {
        match L::WIDTH {
            Width::Bytes => [
                u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
                u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
            ],
            Width::Halves => [
                u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
                u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
            ],
            Width::Words => [
                u32x4_shuffle::<0, 4, 1, 5>(a, b),
                u32x4_shuffle::<2, 6, 3, 7>(a, b),
            ],
        }
    }

    #[inline(always)]
    fn deinterleave<L: Element>(self, a: v128, b: v128) -> [v128; 2] {
        match L::WIDTH {
            Width::Bytes => deinterleave_by_packing::<_, u8>(self, a, b),
            Width::Halves => deinterleave_by_packing::<_, u16>(self, a, b),
            Width::Words => [
                u32x4_shuffle::<0, 2, 4, 6>(a, b),
                u32x4_shuffle::<1, 3, 5, 7>(a, b),
            ],
        }
    }

    #[inline(always)]
    fn slide_up<L: Element>(self, before: v128, a: v128) -> v128 {
        match L::WIDTH {
            Width::Bytes => {
                u8x16_shuffle::<15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30>(
                    before, a,
                )
            }
            Width::Halves => u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(before, a),
            Width::Words => u32x4_shuffle::<3, 4, 5, 6>(before, a),
        }
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: v128, after: v128) -> v128 {
        match L::WIDTH {
            Width::Bytes => {
                u8x16_shuffle::<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16>(a, after)
            }
            Width::Halves => u16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(a, after),
            Width::Words => u32x4_shuffle::<1, 2, 3, 4>(a, after),
        }
    }

    #[inline(always)]
    fn second_part(self, a: v128, bytes: usize) -> v128 {
        if bytes == 8 {
            u64x2_shuffle::<1, 1>(a, a)
        } else {
            u64x2_shr(a, 32)
        }
    }

    #[inline(always)]
    fn pad_triples(self, a: v128) -> v128 {
        u8x16_swizzle(a, cast(PADDED_TRIPLES))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: v128) -> v128 {
        u8x16_swizzle(cast(*table), indices)
    }

    #[inline(always)]
    fn is_zero(self, a: v128) -> bool {
        !v128_any_true(a)
    }

    #[inline(always)]
    fn mul<L: Element>(self, a: v128, b: v128) -> v128 {
        match L::WIDTH {
            Width::Bytes => mul_bytes::<_, L, false>(self, a, b, |a, b| u16x8_mul(a, b)),
            Width::Halves => u16x8_mul(a, b),
            Width::Words => u32x4_mul(a, b),
        }
    }

    #[inline(always)]
    fn mul_high<L: Element>(self, a: v128, b: v128) -> v128 {
        let [first, second] = match L::KIND {
            Kind::U8 | Kind::I8 => {
                return mul_bytes::<_, L, true>(self, a, b, |a, b| u16x8_mul(a, b));
            }
            Kind::U16 => [u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b)],
            Kind::I16 => [i32x4_extmul_low_i16x8(a, b), i32x4_extmul_high_i16x8(a, b)],
            Kind::U32 => [u64x2_extmul_low_u32x4(a, b), u64x2_extmul_high_u32x4(a, b)],
            Kind::I32 => [i64x2_extmul_low_i32x4(a, b), i64x2_extmul_high_i32x4(a, b)],
        };
        self.deinterleave::<L>(first, second)[1]
    }

    #[inline(always)]
    fn dot2(self, sums: v128, a: v128, b: v128) -> v128 {
        u32x4_add(sums, i32x4_dot_i16x8(a, b))
    }

    #[inline(always)]
    fn divide_by(self, a: v128, reciprocal: Reciprocal) -> v128 {
        let multiplier = u32x4_splat(reciprocal.multiplier);
        let addend = u64x2_splat(reciprocal.addend.into());
        let low = u64x2_add(u64x2_extmul_low_u32x4(a, multiplier), addend);
        let high = u64x2_add(u64x2_extmul_high_u32x4(a, multiplier), addend);
        u32x4_shr(u32x4_shuffle::<1, 3, 5, 7>(low, high), reciprocal.shift)
    }

    #[inline(always)]
    fn divide_each(self, a: v128, b: v128) -> v128 {
        let high = divide_low(u64x2_shuffle::<1, 1>(a, a), u64x2_shuffle::<1, 1>(b, b));
        u64x2_shuffle::<0, 2>(divide_low(a, b), high)
    }

    #[inline(always)]
    fn count_ones<L: Element>(self, a: v128) -> v128 {
        add_counts::<_, L>(self, u8x16_popcnt(a))
    }

    #[inline(always)]
    fn permute<L: Element>(self, a: v128, indices: v128) -> v128 {
        u8x16_swizzle(a, byte_indices::<_, L>(self, indices))
    }
}
