//! Running a kernel, and the operations that multiply, widen or move lanes.

use bytemuck::cast;

use super::Avx2;
use crate::arithmetic::reciprocal::Reciprocal;
use crate::isa::derived::{PADDED_TRIPLES, byte_indices};
use crate::isa::x86::arch::*;
use crate::isa::x86::sse2::Sse2;
use crate::isa::x86::{self, SHARED_RECIPROCAL, Ssse3, X86};
use crate::isa::{Isa, Kernel, Primitives, Token, fetch, words};
use crate::lane::{Element, Kind, Packing, Widen, Width};

const TWO_TO_THE_52: f64 = (1u64 << 52) as f64;

#[target_feature(enable = "avx2,bmi1,bmi2,f16c,fma,popcnt")]
#[inline]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    body()
}

impl Avx2 {
    #[inline(always)]
    fn extend<L: Widen>(self, a: __m128i) -> __m256i {
        by_narrow_lane!(
            self,
            L,
            [
                _mm256_cvtepu8_epi16,
                _mm256_cvtepi8_epi16,
                _mm256_cvtepu16_epi32,
                _mm256_cvtepi16_epi32
            ](a)
        )
    }

    /// The lane that `choose` keeps, which is the least unsigned one once the bits of `flip` are flipped.
    /// One instruction finds that among eight `u16`s.
    #[inline(always)]
    fn extreme<L: Element>(
        self,
        a: __m256i,
        flip: u32,
        choose: impl Fn(__m256i, __m256i) -> __m256i,
    ) -> L {
        if let Width::Words = L::WIDTH {
            return self.fold::<L>(a, choose);
        }
        let [mut a, _]: [__m128i; 2] =
            cast(self.xor(choose(a, self.second_part(a, 16)), self.splat(flip)));
        if let Width::Bytes = L::WIDTH {
            a = Sse2.min::<u8>(a, Sse2.shr::<u16>(a, 8));
        }
        L::from_word(
            proven_by!(self, _mm_cvtsi128_si32(_mm_minpos_epu16(a))).cast_unsigned() ^ flip,
        )
    }

    /// Puts in order the four quarters that a pack of two registers leaves.
    #[inline(always)]
    fn after_packing(self, a: __m256i) -> __m256i {
        proven_by!(self, _mm256_permute4x64_epi64::<0b11_01_10_00>(a))
    }

    /// Each lane as the lower half of the `f64` that is `base`, in two registers. Under the exponent
    /// of 2^52 that adds the lane to it, and under that of 1 it adds lane / 2^52.
    #[inline(always)]
    fn to_f64(self, a: __m256i, base: f64) -> [__m256d; 2] {
        let upper = self.splat((base.to_bits() >> 32) as u32);
        proven_by!(
            self,
            cast([
                _mm256_unpacklo_epi32(a, upper),
                _mm256_unpackhi_epi32(a, upper)
            ])
        )
    }

    /// Rounds down, and puts the lanes back in the order that [`to_f64`](Self::to_f64) found.
    #[inline(always)]
    fn round_down(self, low: __m256d, high: __m256d) -> __m256i {
        let offset = cast([TWO_TO_THE_52; 4]);
        proven_by!(self, {
            let (low, high) = (
                _mm256_add_pd(_mm256_floor_pd(low), offset),
                _mm256_add_pd(_mm256_floor_pd(high), offset),
            );
            cast(_mm256_shuffle_ps::<0b10_00_10_00>(cast(low), cast(high)))
        })
    }
}

impl Isa for Avx2 {
    is_a_tile!(4, |isa| Token::Avx2(isa));

    const SHUFFLES_BYTES: bool = true;
    const GATHERS: bool = true;

    instructions! {
        mul<L: Element>(a, b) = (x86::mul::<_, L>);
        mul_high<L: Element>(a, b) = (x86::mul_high::<_, L>);
        dot2(sums, a, b) = (x86::dot2);
        sad_anywhere(sums, a, b) = (Self::sad::<u8>);
        deinterleave<L: Element>(a, b) -> [Self::V; 2] = (x86::deinterleave::<_, L>);
        to_floats(a) = _mm256_cvtepi32_ps;
        add_floats(a, b) = _mm256_add_ps;
        mul_floats(a, b) = _mm256_mul_ps;
        add_pairs<L: Widen>(a) = (x86::add_pairs::<_, L>);
        dot_pairs(a, b) = _mm256_maddubs_epi16;
        blend(a, b, alphas) = (x86::blend);
        dot4<A: Widen, B: Widen>(sums, a, b) = (x86::dot4::<_, A, B>);
        count_ones<L: Element>(a) = (x86::count_ones::<_, L>);
        pick_in_sixteens(a, indices) = _mm256_shuffle_epi8;
    }

    #[inline(always)]
    unsafe fn enter<K: Kernel>(self, kernel: &K) -> K::Output {
        // SAFETY: this function's own contract covers it.
        self.inside(
            #[inline(always)]
            move || unsafe { kernel.run(self) },
        )
    }

    #[inline(always)]
    fn inside<R>(self, body: impl FnOnce() -> R) -> R {
        proven_by!(self, with_features(body))
    }

    #[cfg(not(miri))]
    #[inline(always)]
    fn settled(self, a: __m256i) -> __m256i {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn hide(mut a: __m256i) -> __m256i {
            // SAFETY: there is no instruction.
            unsafe {
                core::arch::asm!("/* {} */", inout(ymm_reg) a, options(pure, nomem, nostack, preserves_flags));
            }
            a
        }
        proven_by!(self, hide(a))
    }

    #[inline(always)]
    fn widen<L: Widen>(self, a: __m256i) -> [__m256i; 2] {
        let [first, second]: [__m128i; 2] = cast(a);
        [self.extend::<L>(first), self.extend::<L>(second)]
    }

    #[inline(always)]
    fn pack<L: Widen>(self, a: __m256i, b: __m256i) -> __m256i {
        self.after_packing(by_narrow_lane!(
            self,
            L,
            [
                _mm256_packus_epi16,
                _mm256_packs_epi16,
                _mm256_packus_epi32,
                _mm256_packs_epi32
            ](a, b)
        ))
    }

    #[inline(always)]
    fn interleave<L: Element>(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        let low = by_lane!(
            self,
            L,
            [
                _mm256_unpacklo_epi8,
                _mm256_unpacklo_epi16,
                _mm256_unpacklo_epi32
            ](a, b)
        );
        let high = by_lane!(
            self,
            L,
            [
                _mm256_unpackhi_epi8,
                _mm256_unpackhi_epi16,
                _mm256_unpackhi_epi32
            ](a, b)
        );
        proven_by!(
            self,
            [
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high)
            ]
        )
    }

    #[inline(always)]
    fn slide_up<L: Element>(self, before: __m256i, a: __m256i) -> __m256i {
        proven_by!(self, {
            let earlier = _mm256_permute2x128_si256::<0x21>(before, a);
            match L::WIDTH {
                Width::Bytes => _mm256_alignr_epi8::<15>(a, earlier),
                Width::Halves => _mm256_alignr_epi8::<14>(a, earlier),
                Width::Words => _mm256_alignr_epi8::<12>(a, earlier),
            }
        })
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: __m256i, after: __m256i) -> __m256i {
        proven_by!(self, {
            let later = _mm256_permute2x128_si256::<0x21>(a, after);
            match L::WIDTH {
                Width::Bytes => _mm256_alignr_epi8::<1>(later, a),
                Width::Halves => _mm256_alignr_epi8::<2>(later, a),
                Width::Words => _mm256_alignr_epi8::<4>(later, a),
            }
        })
    }

    #[inline(always)]
    fn second_part(self, a: __m256i, bytes: usize) -> __m256i {
        proven_by!(
            self,
            match bytes {
                16 => _mm256_permute2x128_si256::<0x11>(a, a),
                8 => _mm256_unpackhi_epi64(a, a),
                _ => _mm256_srli_epi64::<32>(a),
            }
        )
    }

    #[inline(always)]
    fn pad_triples(self, a: __m256i) -> __m256i {
        proven_by!(self, {
            let halves = _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 1, 2, 0, 3, 4, 5, 0));
            _mm256_shuffle_epi8(halves, cast([PADDED_TRIPLES; 2]))
        })
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: __m256i) -> __m256i {
        proven_by!(
            self,
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*table)), indices)
        )
    }

    #[inline(always)]
    fn is_zero(self, a: __m256i) -> bool {
        proven_by!(self, _mm256_testz_si256(a, a)) != 0
    }

    #[inline(always)]
    fn divide_by(self, a: __m256i, reciprocal: Reciprocal) -> __m256i {
        let high = self.mul_add_high(a, self.splat(reciprocal.multiplier), reciprocal.addend);
        proven_by!(self, _mm256_srlv_epi32(high, self.splat(reciprocal.shift)))
    }

    #[inline(always)]
    fn divide_each(self, a: __m256i, b: __m256i) -> __m256i {
        proven_by!(self, {
            // A zero that pads a row must not spoil the lane that it shares with.
            let b = self.to_f64(_mm256_max_epu32(b, self.splat(1)), TWO_TO_THE_52);
            let offset = cast([TWO_TO_THE_52; 4]);
            let b = [_mm256_sub_pd(b[0], offset), _mm256_sub_pd(b[1], offset)];
            let shared = _mm256_div_pd(
                cast([SHARED_RECIPROCAL * TWO_TO_THE_52; 4]),
                _mm256_mul_pd(b[0], b[1]),
            );
            // These are 1 + a / 2^52. One step takes the 1 off and multiplies by the other divisor.
            let a = self.to_f64(a, 1.0);
            self.round_down(
                _mm256_mul_pd(_mm256_fmsub_pd(a[0], b[1], b[1]), shared),
                _mm256_mul_pd(_mm256_fmsub_pd(a[1], b[0], b[0]), shared),
            )
        })
    }

    #[inline(always)]
    fn sign_quotients(self, quotients: __m256i, a: __m256i, b: __m256i) -> __m256i {
        proven_by!(self, _mm256_sign_epi32(_mm256_sign_epi32(quotients, a), b))
    }

    #[inline(always)]
    fn permute<L: Element>(self, a: __m256i, indices: __m256i) -> __m256i {
        if let Width::Words = L::WIDTH {
            return proven_by!(self, _mm256_permutevar8x32_epi32(a, indices));
        }
        let bytes = byte_indices::<_, L>(self, indices);
        // Bit 4 of an index, after its own half's, says whether its source is in the other half.
        let crosses = self.sign::<i8>(self.shl::<u16>(self.xor(bytes, self.indices::<u8>()), 3));
        proven_by!(self, {
            let other = _mm256_permute2x128_si256::<0x01>(a, a);
            self.select(
                crosses,
                _mm256_shuffle_epi8(other, bytes),
                _mm256_shuffle_epi8(a, bytes),
            )
        })
    }

    #[inline(always)]
    unsafe fn load_blocks(self, from: *const u8, block: usize, stride: usize) -> __m256i {
        // SAFETY: each half takes whole blocks, and the token proves the features.
        unsafe {
            if block >= Self::BYTES {
                return self.load::<false>(from);
            }
            let second = from.wrapping_add(stride.wrapping_mul(16 >> block.trailing_zeros()));
            let (low, high) = (
                Sse2.load_blocks(from, block, stride),
                Sse2.load_blocks(second, block, stride),
            );
            _mm256_set_m128i(high, low)
        }
    }

    #[inline(always)]
    fn least<L: Element>(self, a: __m256i) -> L {
        self.extreme::<L>(
            a,
            if L::SIGNED { L::HIGH_BITS } else { 0 },
            #[inline(always)]
            |a, b| self.min::<L>(a, b),
        )
    }

    #[inline(always)]
    fn greatest<L: Element>(self, a: __m256i) -> L {
        self.extreme::<L>(
            a,
            !if L::SIGNED { L::HIGH_BITS } else { 0 },
            #[inline(always)]
            |a, b| self.max::<L>(a, b),
        )
    }

    #[inline(always)]
    fn widen_f16(self, a: __m256i) -> __m256i {
        let [halves, _]: [__m128i; 2] = cast(self.deinterleave::<u16>(a, a)[0]);
        cast(proven_by!(self, _mm256_cvtph_ps(halves)))
    }

    #[inline(always)]
    fn scattered_words(self, bytes: &[u8], offsets: __m256i) -> __m256i {
        // The instruction takes offsets as signed.
        if !(4..=i32::MAX as usize).contains(&bytes.len()) {
            return fetch::words_one_by_one(bytes, offsets);
        }
        let inside = self.min::<u32>(offsets, self.splat(bytes.len() as u32 - 4));
        let beyond = self.min::<u32>(self.sub::<u32>(offsets, inside), self.splat(4));
        // SAFETY: each word now ends within the slice, and the token proves the features.
        let words = unsafe { _mm256_i32gather_epi32::<1>(bytes.as_ptr().cast(), inside) };
        self.shr_each::<u32>(words, self.shl::<u32>(beyond, 3))
    }
}

impl X86 for Avx2 {
    instructions! {
        shl_halves(a, count: __m128i) = _mm256_sll_epi16;
        shl_words(a, count: __m128i) = _mm256_sll_epi32;
        shr_by<L: Element>(a, count: __m128i) = [_mm256_srl_epi16, _mm256_sra_epi16, _mm256_srl_epi16, _mm256_sra_epi16, _mm256_srl_epi32, _mm256_sra_epi32];
        average<L: Element>(a, b) = [_mm256_avg_epu8, _mm256_avg_epu16] or words::mean_up;
        sad_bytes(a, b) = _mm256_sad_epu8;
        mul_halves(a, b) = _mm256_mullo_epi16;
        mul_add_halves(a, b) = _mm256_madd_epi16;
        mul_words(a, b) = _mm256_mullo_epi32;
    }

    mul_high_halves!(
        __m256i, ymm_reg, "avx2",
        false => "vpmulhuw {0}, {0}, {1}" or _mm256_mulhi_epu16,
        true => "vpmulhw {0}, {0}, {1}" or _mm256_mulhi_epi16
    );

    #[inline(always)]
    fn mul_add_high(self, a: __m256i, b: __m256i, addend: u32) -> __m256i {
        proven_by!(self, {
            let addend = _mm256_set1_epi64x(addend.into());
            let even = _mm256_add_epi64(_mm256_mul_epu32(a, b), addend);
            let odd = _mm256_mul_epu32(_mm256_srli_epi64::<32>(a), _mm256_srli_epi64::<32>(b));
            _mm256_blend_epi32::<0b1010_1010>(
                _mm256_srli_epi64::<32>(even),
                _mm256_add_epi64(odd, addend),
            )
        })
    }

    #[inline(always)]
    fn deinterleave_words(self, a: Self::V, b: Self::V) -> [Self::V; 2] {
        let (a, b) = (cast(a), cast(b));
        let [even, odd] = proven_by!(
            self,
            [
                _mm256_shuffle_ps::<0b10_00_10_00>(a, b),
                _mm256_shuffle_ps::<0b11_01_11_01>(a, b)
            ]
        );
        [
            self.after_packing(cast(even)),
            self.after_packing(cast(odd)),
        ]
    }
}

impl Ssse3 for Avx2 {
    instructions! {
        mul_add_bytes(a, b) = _mm256_maddubs_epi16;
        unpack_low(a, b) = _mm256_unpacklo_epi8;
        unpack_high(a, b) = _mm256_unpackhi_epi8;
        repack(low, high) = _mm256_packus_epi16;
    }
}
