//! SSE2: 16 bytes, on every x86-64 processor.

use bytemuck::cast;

use super::arch::*;
use crate::arithmetic::reciprocal::Reciprocal;
use crate::isa::derived::{add_halves, blend_in_halves};
use crate::isa::x86::{self, X86};
use crate::isa::{Isa, Primitives, Token, tables, words};
use crate::lane::{Element, Kind, Lane, Widen, Width};

#[inline(always)]
pub fn prefetch(at: *const u8) {
    // SAFETY: a prefetch never faults, and this file is built only where the target has it.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(at.cast()) }
}

/// This file is built only where SSE2 is part of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sse2;

impl Primitives for Sse2 {
    type V = __m128i;

    instructions! {
        splat(value: u32) = _mm_set1_epi32;
        splat_lane<L: Element>(value: L) = [_mm_set1_epi8, _mm_set1_epi16, _mm_set1_epi32];
        and(a, b) = _mm_and_si128;
        or(a, b) = _mm_or_si128;
        xor(a, b) = _mm_xor_si128;
        add<L: Element>(a, b) = [_mm_add_epi8, _mm_add_epi16, _mm_add_epi32];
        sub<L: Element>(a, b) = [_mm_sub_epi8, _mm_sub_epi16, _mm_sub_epi32];
        saturating_add<L: Element>(a, b) = [_mm_adds_epu8, _mm_adds_epi8, _mm_adds_epu16, _mm_adds_epi16] or words::saturating_add;
        saturating_sub<L: Element>(a, b) = [_mm_subs_epu8, _mm_subs_epi8, _mm_subs_epu16, _mm_subs_epi16] or words::saturating_sub;
        mean_up<L: Element>(a, b) = (x86::mean_up::<_, L>);
        shl<L: Element>(a, count: u32) = (x86::shl::<_, L>);
        shr<L: Element>(a, count: u32) = (x86::shr::<_, L>);
        sad<L: Lane>(sums, a, b) = (x86::sad::<_, L>);
        eq<L: Element>(a, b) = [_mm_cmpeq_epi8, _mm_cmpeq_epi16, _mm_cmpeq_epi32];
        narrow2(a, b) = _mm_packs_epi16;
    }

    #[inline(always)]
    fn min<L: Element>(self, a: __m128i, b: __m128i) -> __m128i {
        match L::KIND {
            Kind::U8 => proven_by!(self, _mm_min_epu8(a, b)),
            Kind::I8 => {
                self.flip_sign::<L>(self.min::<u8>(self.flip_sign::<L>(a), self.flip_sign::<L>(b)))
            }
            Kind::U16 => self.sub::<L>(a, self.saturating_sub::<L>(a, b)),
            Kind::I16 => proven_by!(self, _mm_min_epi16(a, b)),
            Kind::U32 | Kind::I32 => self.select(self.gt::<L>(a, b), b, a),
        }
    }

    #[inline(always)]
    fn max<L: Element>(self, a: __m128i, b: __m128i) -> __m128i {
        match L::KIND {
            Kind::U8 => proven_by!(self, _mm_max_epu8(a, b)),
            Kind::I8 => {
                self.flip_sign::<L>(self.max::<u8>(self.flip_sign::<L>(a), self.flip_sign::<L>(b)))
            }
            Kind::U16 => self.add::<L>(b, self.saturating_sub::<L>(a, b)),
            Kind::I16 => proven_by!(self, _mm_max_epi16(a, b)),
            Kind::U32 | Kind::I32 => self.select(self.gt::<L>(a, b), a, b),
        }
    }

    #[inline(always)]
    fn gt<L: Element>(self, a: __m128i, b: __m128i) -> __m128i {
        let (a, b) = if L::SIGNED {
            (a, b)
        } else {
            (self.flip_sign::<L>(a), self.flip_sign::<L>(b))
        };
        by_lane!(
            self,
            L,
            [_mm_cmpgt_epi8, _mm_cmpgt_epi16, _mm_cmpgt_epi32](a, b)
        )
    }

    #[inline(always)]
    fn abs_diff<L: Element>(self, a: __m128i, b: __m128i) -> __m128i {
        let (a, b) = (self.unsigned_order::<L>(a), self.unsigned_order::<L>(b));
        self.or(
            self.saturating_sub::<L::AsUnsigned>(a, b),
            self.saturating_sub::<L::AsUnsigned>(b, a),
        )
    }

    #[inline(always)]
    fn bitmask(self, mask: __m128i) -> u64 {
        proven_by!(self, _mm_movemask_epi8(mask))
            .cast_unsigned()
            .into()
    }

    /// There is no byte shuffle, so each byte tests its pixel's bit. A register has at most 8 pixels.
    #[inline(always)]
    fn spread<const P: usize>(self, mask: __m128i, part: usize) -> __m128i {
        let first_pixel = part * 16 / P;
        let bits = self.splat(u32::from((self.bitmask(mask) >> first_pixel) as u8) * 0x0101_0101);
        let own_bit = cast(tables::bit_of_byte::<P>(part));
        self.eq::<u8>(self.and(bits, own_bit), own_bit)
    }

    #[inline(always)]
    fn narrow3(self, [first, second, third]: [__m128i; 3]) -> __m128i {
        let zeros = self.bitmask(self.eq::<u8>(first, self.zero()))
            | self.bitmask(self.eq::<u8>(second, self.zero())) << 16
            | self.bitmask(self.eq::<u8>(third, self.zero())) << 32;
        let bits = !(zeros & zeros >> 1 & zeros >> 2);
        // Eight bits that lie three apart each get a byte, in three doublings of their distance.
        let to_bytes = |bits: u64| {
            let fours = (bits & 0x249) | (bits & 0x24_9000) << 20;
            let twos = (fours | fours << 10) & 0x0009_0009_0009_0009;
            (twos | twos << 5) & 0x0101_0101_0101_0101
        };
        cast([to_bytes(bits), to_bytes(bits >> 24)])
    }
}

impl Sse2 {
    /// The quotients of the lower two lanes.
    #[inline(always)]
    fn divide_low(self, a: __m128i, b: __m128i) -> __m128i {
        proven_by!(
            self,
            _mm_cvttpd_epi32(_mm_div_pd(self.low_as_f64(a), self.low_as_f64(b)))
        )
    }

    /// Under the exponent of 2^52, the lower 32 bits of an `f64` count in ones.
    #[inline(always)]
    fn low_as_f64(self, a: __m128i) -> __m128d {
        proven_by!(self, {
            let offset = _mm_castsi128_pd(_mm_unpacklo_epi32(a, self.splat(0x4330_0000)));
            _mm_sub_pd(offset, _mm_set1_pd((1u64 << 52) as f64))
        })
    }
}

impl Isa for Sse2 {
    is_a_tile!(8, |isa| Token::Native(isa));

    instructions! {
        mul<L: Element>(a, b) = (x86::mul::<_, L>);
        mul_high<L: Element>(a, b) = (x86::mul_high::<_, L>);
        dot2(sums, a, b) = (x86::dot2);
        sad_anywhere(sums, a, b) = (Self::sad::<u8>);
        deinterleave<L: Element>(a, b) -> [Self::V; 2] = (x86::deinterleave::<_, L>);
        to_floats(a) = _mm_cvtepi32_ps;
        add_floats(a, b) = _mm_add_ps;
        mul_floats(a, b) = _mm_mul_ps;
    }

    #[inline(always)]
    fn add_pairs<L: Widen>(self, a: __m128i) -> __m128i {
        match L::KIND {
            Kind::I16 => proven_by!(self, _mm_madd_epi16(a, self.splat(L::LOW_BITS))),
            Kind::U8 | Kind::I8 | Kind::U16 | Kind::U32 | Kind::I32 => add_halves::<_, L>(self, a),
        }
    }

    #[cfg(not(miri))]
    #[inline(always)]
    fn settled(self, mut a: __m128i) -> __m128i {
        // SAFETY: there is no instruction.
        unsafe {
            core::arch::asm!("/* {} */", inout(xmm_reg) a, options(pure, nomem, nostack, preserves_flags));
        }
        a
    }

    #[inline(always)]
    fn blend(self, a: __m128i, b: __m128i, alphas: __m128i) -> __m128i {
        blend_in_halves(
            self,
            [a, b, alphas],
            #[inline(always)]
            |sum| x86::over_255(self, sum),
        )
    }

    #[inline(always)]
    fn pack<L: Widen>(self, a: __m128i, b: __m128i) -> __m128i {
        proven_by!(
            self,
            match L::KIND {
                Kind::U8 => _mm_packus_epi16(a, b),
                Kind::I8 => _mm_packs_epi16(a, b),
                Kind::U16 => {
                    // There is only the signed instruction, so move what is not negative into its range.
                    let a = self
                        .sub::<i32>(_mm_andnot_si128(self.sign::<i32>(a), a), self.splat(0x8000));
                    let b = self
                        .sub::<i32>(_mm_andnot_si128(self.sign::<i32>(b), b), self.splat(0x8000));
                    self.flip_sign::<u16>(_mm_packs_epi32(a, b))
                }
                Kind::I16 | Kind::U32 | Kind::I32 => _mm_packs_epi32(a, b),
            }
        )
    }

    #[inline(always)]
    fn interleave<L: Element>(self, a: __m128i, b: __m128i) -> [__m128i; 2] {
        [
            by_lane!(
                self,
                L,
                [_mm_unpacklo_epi8, _mm_unpacklo_epi16, _mm_unpacklo_epi32](a, b)
            ),
            by_lane!(
                self,
                L,
                [_mm_unpackhi_epi8, _mm_unpackhi_epi16, _mm_unpackhi_epi32](a, b)
            ),
        ]
    }

    #[inline(always)]
    fn slide_up<L: Element>(self, before: __m128i, a: __m128i) -> __m128i {
        proven_by!(
            self,
            match L::WIDTH {
                Width::Bytes => self.or(_mm_bsrli_si128::<15>(before), _mm_bslli_si128::<1>(a)),
                Width::Halves => self.or(_mm_bsrli_si128::<14>(before), _mm_bslli_si128::<2>(a)),
                Width::Words => self.or(_mm_bsrli_si128::<12>(before), _mm_bslli_si128::<4>(a)),
            }
        )
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: __m128i, after: __m128i) -> __m128i {
        proven_by!(
            self,
            match L::WIDTH {
                Width::Bytes => self.or(_mm_bsrli_si128::<1>(a), _mm_bslli_si128::<15>(after)),
                Width::Halves => self.or(_mm_bsrli_si128::<2>(a), _mm_bslli_si128::<14>(after)),
                Width::Words => self.or(_mm_bsrli_si128::<4>(a), _mm_bslli_si128::<12>(after)),
            }
        )
    }

    #[inline(always)]
    fn second_part(self, a: __m128i, bytes: usize) -> __m128i {
        proven_by!(
            self,
            if bytes == 8 {
                _mm_unpackhi_epi64(a, a)
            } else {
                _mm_srli_epi64::<32>(a)
            }
        )
    }

    #[inline(always)]
    fn pad_triples(self, a: __m128i) -> __m128i {
        proven_by!(self, {
            let low = _mm_unpacklo_epi32(a, _mm_srli_si128::<3>(a));
            let high = _mm_unpacklo_epi32(_mm_srli_si128::<6>(a), _mm_srli_si128::<9>(a));
            self.and(_mm_unpacklo_epi64(low, high), self.splat(0x00FF_FFFF))
        })
    }

    #[inline(always)]
    fn divide_by(self, a: __m128i, reciprocal: Reciprocal) -> __m128i {
        let high = self.mul_add_high(a, self.splat(reciprocal.multiplier), reciprocal.addend);
        self.shr::<u32>(high, reciprocal.shift)
    }

    #[inline(always)]
    fn divide_each(self, a: __m128i, b: __m128i) -> __m128i {
        // A program may trap floating-point exceptions. 0 would raise one, and so would 1, whose
        // quotients can be too large for the signed conversion. Those lanes divide by 2 or 3 instead.
        let under_two = self.eq::<u32>(self.and(b, self.splat(!1)), self.zero());
        let b = self.or(b, self.and(under_two, self.splat(2)));
        proven_by!(self, {
            let high = self.divide_low(_mm_unpackhi_epi64(a, a), _mm_unpackhi_epi64(b, b));
            self.select(
                under_two,
                a,
                _mm_unpacklo_epi64(self.divide_low(a, b), high),
            )
        })
    }

    /// With no byte shuffle, each lane waits for the one of the fixed shuffles that brings its source.
    #[inline(always)]
    fn permute<L: Element>(self, a: __m128i, indices: __m128i) -> __m128i {
        let (masks, mut picked) = (self.xor(indices, self.indices::<L>()), self.zero());
        for mask in 0..16 / size_of::<L>() {
            let is_own = self.eq::<L>(masks, self.splat_lane(L::from_word(mask as u32)));
            picked = self.or(picked, self.and(is_own, self.shuffle_xor::<L>(a, mask)));
        }
        picked
    }

    #[inline(always)]
    fn shuffle_xor<L: Element>(self, mut a: __m128i, mask: usize) -> __m128i {
        let bytes = mask * size_of::<L>();
        proven_by!(self, {
            if bytes & 8 != 0 {
                a = _mm_shuffle_epi32::<0b01_00_11_10>(a);
            }
            if bytes & 4 != 0 {
                a = _mm_shuffle_epi32::<0b10_11_00_01>(a);
            }
            if bytes & 2 != 0 {
                a = _mm_shufflehi_epi16::<0b10_11_00_01>(_mm_shufflelo_epi16::<0b10_11_00_01>(a));
            }
            if bytes & 1 != 0 {
                a = self.or(self.shl::<u16>(a, 8), self.shr::<u16>(a, 8));
            }
        });
        a
    }

    #[inline(always)]
    fn rotate<L: Element>(self, mut a: __m128i, by: usize) -> __m128i {
        let bytes = by * size_of::<L>();
        if bytes & 8 != 0 {
            a = self.shuffle_xor::<u32>(a, 2);
        }
        if bytes & 4 != 0 {
            a = self.slide_down::<u32>(a, a);
        }
        if bytes & 2 != 0 {
            a = self.slide_down::<u16>(a, a);
        }
        if bytes & 1 != 0 {
            a = self.slide_down::<u8>(a, a);
        }
        a
    }

    /// A tree of choices, by one bit of the indices at each level.
    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: __m128i) -> __m128i {
        macro_rules! choose {
            ($first:expr;) => { self.splat_lane(table[$first]) };
            ($first:expr; $bit:literal $($lower:literal)*) => {
                self.select(
                    self.sign::<i8>(self.shl::<u16>(indices, 7 - $bit)),
                    choose!($first + (1 << $bit); $($lower)*),
                    choose!($first; $($lower)*),
                )
            };
        }
        choose!(0; 3 2 1 0)
    }
}

impl X86 for Sse2 {
    instructions! {
        shl_halves(a, count: __m128i) = _mm_sll_epi16;
        shl_words(a, count: __m128i) = _mm_sll_epi32;
        shr_by<L: Element>(a, count: __m128i) = [_mm_srl_epi16, _mm_sra_epi16, _mm_srl_epi16, _mm_sra_epi16, _mm_srl_epi32, _mm_sra_epi32];
        average<L: Element>(a, b) = [_mm_avg_epu8, _mm_avg_epu16] or words::mean_up;
        sad_bytes(a, b) = _mm_sad_epu8;
        mul_halves(a, b) = _mm_mullo_epi16;
        mul_add_halves(a, b) = _mm_madd_epi16;
    }

    // Among AVX's instructions, the older form would stall.
    #[cfg(target_feature = "avx")]
    mul_high_halves!(
        __m128i, xmm_reg, "sse2",
        false => "vpmulhuw {0}, {0}, {1}" or _mm_mulhi_epu16,
        true => "vpmulhw {0}, {0}, {1}" or _mm_mulhi_epi16
    );
    #[cfg(not(target_feature = "avx"))]
    mul_high_halves!(
        __m128i, xmm_reg, "sse2",
        false => "pmulhuw {0}, {1}" or _mm_mulhi_epu16,
        true => "pmulhw {0}, {1}" or _mm_mulhi_epi16
    );

    #[inline(always)]
    fn mul_add_high(self, a: __m128i, b: __m128i, addend: u32) -> __m128i {
        proven_by!(self, {
            let addend = _mm_set1_epi64x(addend.into());
            let even = _mm_add_epi64(_mm_mul_epu32(a, b), addend);
            let odd = _mm_mul_epu32(_mm_srli_epi64::<32>(a), _mm_srli_epi64::<32>(b));
            let odd = self.and(_mm_add_epi64(odd, addend), _mm_set1_epi64x(-1 << 32));
            self.or(_mm_srli_epi64::<32>(even), odd)
        })
    }

    #[inline(always)]
    fn deinterleave_words(self, a: Self::V, b: Self::V) -> [Self::V; 2] {
        let (a, b) = (cast(a), cast(b));
        let [even, odd] = proven_by!(
            self,
            [
                _mm_shuffle_ps::<0b10_00_10_00>(a, b),
                _mm_shuffle_ps::<0b11_01_11_01>(a, b)
            ]
        );
        cast([even, odd])
    }

    #[inline(always)]
    fn mul_words(self, a: __m128i, b: __m128i) -> __m128i {
        proven_by!(self, {
            let even = self.and(_mm_mul_epu32(a, b), _mm_set1_epi64x(0xFFFF_FFFF));
            let odd = _mm_mul_epu32(_mm_srli_epi64::<32>(a), _mm_srli_epi64::<32>(b));
            self.or(even, _mm_slli_epi64::<32>(odd))
        })
    }
}
