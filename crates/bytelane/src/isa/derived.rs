//! Ways to make one operation of others, which several back ends share.

use super::each_lane::zip;
use super::{Isa, Primitives};
use crate::lane::{Element, Widen, Width};

/// The shuffle of [`Isa::pad_triples`] in 16 bytes. An index out of range gives zero.
#[cfg(any(isa_x86, isa_neon, isa_simd128))]
pub const PADDED_TRIPLES: [u8; 16] = [0, 1, 2, 128, 3, 4, 5, 128, 6, 7, 8, 128, 9, 10, 11, 128];

/// Finishes a right shift by `count` that was made in wider lanes than those of `L`.
#[inline(always)]
pub fn after_wider_shr<I: Primitives, L: Element>(isa: I, shifted: I::V, count: u32) -> I::V {
    let shifted = isa.and(shifted, isa.splat(L::in_every_lane(L::ONE_LANE >> count)));
    if !L::SIGNED {
        return shifted;
    }
    // Flipping the sign bit where it now lies, then taking it away, extends it.
    let signs = isa.splat(L::HIGH_BITS >> count);
    isa.sub::<L>(isa.xor(shifted, signs), signs)
}

/// [`Isa::cap_for_pack`] as a plain minimum.
#[inline(always)]
pub fn cap<I: Isa, L: Widen>(isa: I, a: I::V) -> I::V {
    let most = isa.splat(u32::MAX / (L::ONE_LANE + 2));
    isa.min::<<L::Doubled as Element>::AsUnsigned>(a, most)
}

/// The sum of 32-bit lanes, where it fits an `i32`.
#[inline(always)]
pub fn small_total<I: Isa>(isa: I, words: I::V) -> i64 {
    isa.fold::<i32>(
        words,
        #[inline(always)]
        |a, b| isa.add::<i32>(a, b),
    )
    .into()
}

/// [`Isa::add_pairs`] with no instruction for it.
#[inline(always)]
pub fn add_halves<I: Isa, L: Widen>(isa: I, a: I::V) -> I::V {
    let (lower, upper) = (isa.lower_halves::<L>(a), isa.upper_halves::<L>(a));
    // Unsigned sums carry into no other lane, so the cheapest addition will do.
    if L::SIGNED {
        isa.add::<L::Doubled>(lower, upper)
    } else {
        isa.add::<u32>(lower, upper)
    }
}

/// [`Isa::dot4`] with no instruction for it. A byte of either sign fits an `i16`.
#[inline(always)]
pub fn dot4_in_halves<I: Isa, A: Widen, B: Widen>(isa: I, sums: I::V, a: I::V, b: I::V) -> I::V {
    let sums = isa.dot2(sums, isa.lower_halves::<A>(a), isa.lower_halves::<B>(b));
    isa.dot2(sums, isa.upper_halves::<A>(a), isa.upper_halves::<B>(b))
}

/// [`Isa::blend`] in 16-bit lanes. `scale` multiplies by 257 / 65,536, which is 1 / 255 closely enough.
#[inline(always)]
pub fn blend_in_halves<I: Isa>(
    isa: I,
    [a, b, alphas]: [I::V; 3],
    scale: impl Fn(I::V) -> I::V,
) -> I::V {
    let mean = core::convert::identity(
        #[inline(always)]
        |a, b, alphas| {
            let rests = isa.xor(alphas, isa.splat(0x00FF_00FF));
            let sum = isa.add::<u16>(isa.mul::<u16>(a, rests), isa.mul::<u16>(b, alphas));
            scale(isa.add::<u16>(sum, isa.splat(0x0080_0080)))
        },
    );
    let lower = mean(
        isa.lower_halves::<u8>(a),
        isa.lower_halves::<u8>(b),
        isa.lower_halves::<u8>(alphas),
    );
    let upper = mean(
        isa.upper_halves::<u8>(a),
        isa.upper_halves::<u8>(b),
        isa.upper_halves::<u8>(alphas),
    );
    isa.or(lower, isa.shl::<u16>(upper, 8))
}

/// [`Isa::mul_high`] of 32-bit lanes from the unsigned one. A negative factor was read as 2^32 too
/// great, which added the other factor to the upper half.
#[inline(always)]
pub fn sign_high_product<I: Isa, L: Element>(isa: I, unsigned: I::V, a: I::V, b: I::V) -> I::V {
    if !L::SIGNED {
        return unsigned;
    }
    let excess = isa.add::<u32>(
        isa.and(isa.sign::<i32>(a), b),
        isa.and(isa.sign::<i32>(b), a),
    );
    isa.sub::<u32>(unsigned, excess)
}

/// The lower or, if `HIGH`, the upper half of the products of bytes, by those of 16-bit lanes.
#[cfg(any(isa_x86, isa_simd128))]
#[inline(always)]
pub fn mul_bytes<I: Isa, L: Element, const HIGH: bool>(
    isa: I,
    a: I::V,
    b: I::V,
    mul_halves: impl Fn(I::V, I::V) -> I::V,
) -> I::V {
    let (lower, upper) = if L::SIGNED && HIGH {
        (
            mul_halves(isa.lower_halves::<i8>(a), isa.lower_halves::<i8>(b)),
            mul_halves(isa.upper_halves::<i8>(a), isa.upper_halves::<i8>(b)),
        )
    } else {
        (
            mul_halves(isa.lower_halves::<u8>(a), isa.lower_halves::<u8>(b)),
            mul_halves(isa.upper_halves::<u8>(a), isa.upper_halves::<u8>(b)),
        )
    };
    if HIGH {
        isa.or(
            isa.upper_halves::<u8>(lower),
            isa.and(upper, isa.splat(0xFF00_FF00)),
        )
    } else {
        isa.or(isa.lower_halves::<u8>(lower), isa.shl::<u16>(upper, 8))
    }
}

/// [`Isa::deinterleave`] by packs, which clamp nothing that has just been widened.
#[cfg(any(isa_x86, isa_simd128))]
#[inline(always)]
pub fn deinterleave_by_packing<I: Isa, L: Widen>(isa: I, a: I::V, b: I::V) -> [I::V; 2] {
    [
        isa.pack::<L>(isa.even::<L>(a), isa.even::<L>(b)),
        isa.pack::<L>(isa.odd::<L>(a), isa.odd::<L>(b)),
    ]
}

/// Turns the number of bits in each byte into that in each lane.
#[inline(always)]
pub fn add_counts<I: Isa, L: Element>(isa: I, in_bytes: I::V) -> I::V {
    match L::WIDTH {
        Width::Bytes => in_bytes,
        Width::Halves => isa.add_pairs::<u8>(in_bytes),
        Width::Words if I::IS_WORD => isa.add_pairs::<u16>(isa.add_pairs::<u8>(in_bytes)),
        Width::Words => isa.add_pairs::<i16>(isa.add_pairs::<u8>(in_bytes)),
    }
}

/// [`Primitives::shl_each`] or its twin, with a shift for each bit of the counts.
#[inline(always)]
pub fn shift_each<I: Primitives, L: Element, const LEFT: bool>(
    isa: I,
    mut a: I::V,
    counts: I::V,
) -> I::V {
    if const { I::IS_WORD && L::LANE_BITS == 32 } {
        return zip::<u32, _>(a, counts, |a, count| match (LEFT, L::SIGNED) {
            (true, _) => a.unbounded_shl(count),
            (false, false) => a.unbounded_shr(count),
            (false, true) => a.cast_signed().unbounded_shr(count).cast_unsigned(),
        });
    }
    let all_out = if L::SIGNED && !LEFT {
        isa.sign::<L>(a)
    } else {
        isa.zero()
    };
    for bit in 0..L::LANE_BITS.ilog2() {
        let has_bit = isa.sign::<L>(isa.shl::<u32>(counts, L::LANE_BITS - 1 - bit));
        let shifted = if LEFT {
            isa.shl::<L>(a, 1 << bit)
        } else {
            isa.shr::<L>(a, 1 << bit)
        };
        a = isa.select(has_bit, shifted, a);
    }
    let excess = isa.and(counts, isa.splat(!L::in_every_lane(L::LANE_BITS - 1)));
    isa.select(isa.eq::<L>(excess, isa.zero()), a, all_out)
}

/// The indices of the bytes of the lanes that `indices` name, on a little-endian processor.
#[cfg(any(isa_x86, isa_neon, isa_simd128))]
#[inline(always)]
pub fn byte_indices<I: Isa, L: Element>(isa: I, indices: I::V) -> I::V {
    let (factors, offsets) = match L::WIDTH {
        Width::Bytes => return indices,
        Width::Halves => (0x0202_0202, 0x0100_0100),
        Width::Words => (0x0404_0404, 0x0302_0100),
    };
    isa.add::<L>(
        isa.mul::<L>(indices, isa.splat(factors)),
        isa.splat(offsets),
    )
}

/// The first lanes of `a`, widened to 32 bits.
#[inline(always)]
pub fn first_as_words<I: Isa, L: Widen>(isa: I, a: I::V) -> I::V {
    let [doubled, _] = isa.widen::<L>(a);
    match (L::WIDTH, L::SIGNED) {
        (Width::Bytes, false) => isa.widen::<u16>(doubled)[0],
        (Width::Bytes, true) => isa.widen::<i16>(doubled)[0],
        _ => doubled,
    }
}
