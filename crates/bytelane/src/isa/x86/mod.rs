//! The three x86 back ends, and the operations that each makes of the same instructions.

/// Declares `X86::mul_high_halves` for a register of that type and class, which needs that feature.
/// It takes the instructions for `u16` and `i16` with their operands, and then the intrinsics for Miri.
///
/// Those intrinsics are written as 32-bit products. The compiler often fails to make one instruction of
/// them again, as when a shift follows or a factor is the same all through a loop, and then takes ten.
macro_rules! mul_high_halves {
    ($type:ty, $class:ident, $feature:literal, $($sign:literal => $instruction:literal or $intrinsic:ident),+) => {
        #[inline(always)]
        fn mul_high_halves<const SIGNED: bool>(self, a: $type, b: $type) -> $type {
            #[target_feature(enable = $feature)]
            #[inline]
            fn multiply<const SIGNED: bool>(mut a: $type, b: $type) -> $type {
                match SIGNED {$(
                    $sign if cfg!(miri) => a = $intrinsic(a, b),
                    // SAFETY: the feature has the instruction, which touches only these registers.
                    $sign => unsafe {
                        core::arch::asm!(
                            $instruction, inout($class) a, in($class) b,
                            options(pure, nomem, nostack, preserves_flags),
                        );
                    },
                )+}
                a
            }
            proven_by!(self, multiply::<SIGNED>(a, b))
        }
    };
}

pub mod avx2;
pub mod avx512;
#[cfg(checks_inlining)]
pub mod inlining;
pub mod sse2;

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;

use arch::{__m128i, _mm_cvtsi32_si128};

use super::Isa;
use super::derived::{
    add_counts, add_halves, after_wider_shr, deinterleave_by_packing, dot4_in_halves, mul_bytes,
    sign_high_product,
};
use crate::lane::{Element, Kind, Lane, Packing, Widen, Width};

/// The numerator of a reciprocal that two lanes share: a / b is `a * c * (this / (b * c))`. Being
/// 2^-45 over 1, it outweighs the four roundings, so that an exact quotient never falls short.
const SHARED_RECIPROCAL: f64 = 1.0 + 1.0 / (1u64 << 45) as f64;

/// The instructions that x86 has at every width.
trait X86: Isa {
    fn shl_halves(self, a: Self::V, count: __m128i) -> Self::V;
    fn shl_words(self, a: Self::V, count: __m128i) -> Self::V;
    /// Bytes are shifted as 16-bit lanes.
    fn shr_by<L: Element>(self, a: Self::V, count: __m128i) -> Self::V;
    fn sad_bytes(self, a: Self::V, b: Self::V) -> Self::V;
    fn average<L: Element>(self, a: Self::V, b: Self::V) -> Self::V;
    fn mul_halves(self, a: Self::V, b: Self::V) -> Self::V;
    fn mul_words(self, a: Self::V, b: Self::V) -> Self::V;
    fn mul_high_halves<const SIGNED: bool>(self, a: Self::V, b: Self::V) -> Self::V;
    /// The sums of neighbouring products of `i16`s.
    fn mul_add_halves(self, a: Self::V, b: Self::V) -> Self::V;
    /// The upper half of `a * b + addend` in 32-bit lanes.
    fn mul_add_high(self, a: Self::V, b: Self::V, addend: u32) -> Self::V;
    fn deinterleave_words(self, a: Self::V, b: Self::V) -> [Self::V; 2];
}

/// What came after SSE2.
trait Ssse3: X86 {
    /// The sums of neighbouring products of `u8`s by `i8`s, clamped.
    fn mul_add_bytes(self, a: Self::V, b: Self::V) -> Self::V;
    /// These three work within each 16 bytes, so that the third undoes the order of the others.
    fn unpack_low(self, a: Self::V, b: Self::V) -> Self::V;
    fn unpack_high(self, a: Self::V, b: Self::V) -> Self::V;
    fn repack(self, low: Self::V, high: Self::V) -> Self::V;
}

/// A shift count as x86 takes it. A constant becomes part of the instruction.
#[inline(always)]
fn count_of(count: u32) -> __m128i {
    // SAFETY: this folder is built only where SSE2 is part of the target.
    unsafe { _mm_cvtsi32_si128(count.cast_signed()) }
}

#[inline(always)]
fn shl<I: X86, L: Element>(isa: I, a: I::V, count: u32) -> I::V {
    match L::WIDTH {
        Width::Bytes => {
            let kept = isa.splat(L::in_every_lane(L::ONE_LANE >> count));
            isa.shl_halves(isa.and(a, kept), count_of(count))
        }
        Width::Halves => isa.shl_halves(a, count_of(count)),
        Width::Words => isa.shl_words(a, count_of(count)),
    }
}

#[inline(always)]
fn shr<I: X86, L: Element>(isa: I, a: I::V, count: u32) -> I::V {
    let shifted = isa.shr_by::<L>(a, count_of(count));
    match L::WIDTH {
        Width::Bytes => after_wider_shr::<I, L>(isa, shifted, count),
        Width::Halves | Width::Words => shifted,
    }
}

#[inline(always)]
fn sad<I: X86, L: Lane>(isa: I, sums: I::V, a: I::V, b: I::V) -> I::V {
    let more = match L::PACKING {
        Packing::Bytes => isa.sad_bytes(isa.unsigned_order::<L>(a), isa.unsigned_order::<L>(b)),
        Packing::Halves => add_halves::<I, u16>(isa, isa.abs_diff::<L>(a, b)),
    };
    isa.add::<u32>(sums, more)
}

#[inline(always)]
fn mul<I: X86, L: Element>(isa: I, a: I::V, b: I::V) -> I::V {
    match L::WIDTH {
        Width::Bytes => mul_bytes::<I, L, false>(
            isa,
            a,
            b,
            #[inline(always)]
            |a, b| isa.mul_halves(a, b),
        ),
        Width::Halves => isa.mul_halves(a, b),
        Width::Words => isa.mul_words(a, b),
    }
}

#[inline(always)]
fn mul_high<I: X86, L: Element>(isa: I, a: I::V, b: I::V) -> I::V {
    match L::KIND {
        Kind::U8 | Kind::I8 => mul_bytes::<I, L, true>(
            isa,
            a,
            b,
            #[inline(always)]
            |a, b| isa.mul_halves(a, b),
        ),
        Kind::U16 => isa.mul_high_halves::<false>(a, b),
        Kind::I16 => isa.mul_high_halves::<true>(a, b),
        Kind::U32 | Kind::I32 => sign_high_product::<I, L>(isa, isa.mul_add_high(a, b, 0), a, b),
    }
}

#[inline(always)]
fn dot2<I: X86>(isa: I, sums: I::V, a: I::V, b: I::V) -> I::V {
    isa.add::<u32>(sums, isa.mul_add_halves(a, b))
}

#[inline(always)]
fn deinterleave<I: X86, L: Element>(isa: I, a: I::V, b: I::V) -> [I::V; 2] {
    match L::WIDTH {
        Width::Bytes => deinterleave_by_packing::<I, u8>(isa, a, b),
        // SSE2 has only the signed pack of these.
        Width::Halves if I::BYTES == 16 => deinterleave_by_packing::<I, i16>(isa, a, b),
        Width::Halves => deinterleave_by_packing::<I, u16>(isa, a, b),
        Width::Words => isa.deinterleave_words(a, b),
    }
}

#[inline(always)]
fn add_pairs<I: Ssse3, L: Widen>(isa: I, a: I::V) -> I::V {
    let ones = isa.splat(L::LOW_BITS);
    match L::KIND {
        Kind::U8 => isa.mul_add_bytes(a, ones),
        Kind::I8 => isa.mul_add_bytes(ones, a),
        Kind::I16 => isa.mul_add_halves(a, ones),
        Kind::U16 | Kind::U32 | Kind::I32 => add_halves::<I, L>(isa, a),
    }
}

/// [`Isa::dot4`] on x86's multiplication of unsigned by signed bytes, which adds neighbouring
/// products and saturates. With the top bits of `a` taken apart from the rest, it cannot.
#[inline(always)]
fn dot4<I: Ssse3, A: Widen, B: Widen>(isa: I, sums: I::V, a: I::V, b: I::V) -> I::V {
    let (a, b) = match (A::SIGNED, B::SIGNED) {
        (false, false) => return dot4_in_halves::<_, A, B>(isa, sums, a, b),
        (true, false) => (b, a),
        (_, true) => (a, b),
    };
    let rest = isa.mul_add_bytes(isa.and(a, isa.splat(0x7F7F_7F7F)), b);
    let top = isa.mul_add_bytes(isa.and(a, isa.splat(0x8080_8080)), b);
    if A::SIGNED && B::SIGNED {
        // Two products may come to 32768, so it is their negation that fits 16 bits.
        isa.dot2(sums, isa.sub::<i16>(top, rest), isa.splat(u32::MAX))
    } else {
        let ones = isa.splat(0x0001_0001);
        isa.add::<u32>(sums, isa.dot2(isa.dot2(isa.zero(), rest, ones), top, ones))
    }
}

/// [`Isa::blend`] with both products in one instruction. That takes the pixels as signed, which leaves
/// each sum short by 128 * 255. Flipping its top bit adds that, and the 128 that rounds it.
#[inline(always)]
fn blend<I: Ssse3>(isa: I, a: I::V, b: I::V, alphas: I::V) -> I::V {
    let (a, b) = (isa.flip_sign::<u8>(a), isa.flip_sign::<u8>(b));
    let rests = isa.not(alphas);
    let low = isa.mul_add_bytes(isa.unpack_low(rests, alphas), isa.unpack_low(a, b));
    let high = isa.mul_add_bytes(isa.unpack_high(rests, alphas), isa.unpack_high(a, b));
    isa.repack(
        over_255(isa, isa.flip_sign::<u16>(low)),
        over_255(isa, isa.flip_sign::<u16>(high)),
    )
}

/// The intrinsics are written as wider sums. In a mean of means the compiler would leave them so.
#[inline(always)]
fn mean_up<I: X86, L: Element>(isa: I, a: I::V, b: I::V) -> I::V {
    isa.settled(isa.average::<L>(a, b))
}

#[inline(always)]
fn over_255<I: X86>(isa: I, sum: I::V) -> I::V {
    isa.mul_high_halves::<false>(sum, isa.splat(0x0101_0101))
}

/// [`Isa::count_ones`] by a table for each four bits.
#[inline(always)]
fn count_ones<I: Ssse3, L: Element>(isa: I, a: I::V) -> I::V {
    const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    let low = isa.look_up(&COUNTS, isa.and(a, isa.splat(0x0F0F_0F0F)));
    add_counts::<I, L>(
        isa,
        isa.add::<u8>(low, isa.look_up(&COUNTS, isa.shr::<u8>(a, 4))),
    )
}
