//! AVX-512, with and without its dot product instructions.

#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

use bytemuck::cast;

use super::Isa;
use super::derived::{
    SHARED_RECIPROCAL, WORD_STARTS, add_halves, deinterleave_by_packing, dot4_in_two_parts,
    mul_bytes, sign_high_product,
};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::isa::avx512::Avx512;
use crate::isa::{Kernel, Primitives};
use crate::lane::{Element, Kind, Packing, Widen, Width};

/// Rows up to this wide go to AVX2, whose registers waste less on them.
const NARROW_BYTES: usize = 2 * size_of::<__m512i>();

#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,fma,popcnt")]
#[inline]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(
    enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,fma,popcnt,avx512vnni"
)]
#[inline]
fn with_vnni<R>(body: impl FnOnce() -> R) -> R {
    body()
}

impl<const VNNI: bool> Avx512<VNNI> {
    #[inline(always)]
    fn mul_halves(self, a: __m512i, b: __m512i) -> __m512i {
        proven_by!(self, _mm512_mullo_epi16(a, b))
    }

    #[inline(always)]
    fn extend<L: Widen>(self, a: __m256i) -> __m512i {
        by_narrow_lane!(
            self,
            L,
            [
                _mm512_cvtepu8_epi16,
                _mm512_cvtepi8_epi16,
                _mm512_cvtepu16_epi32,
                _mm512_cvtepi16_epi32
            ](a)
        )
    }

    /// Picks 64-bit lanes: those of `a` from 0, and those of `b` from 8.
    #[inline(always)]
    fn pick(self, a: __m512i, b: __m512i, lanes: [u64; 8]) -> __m512i {
        proven_by!(self, _mm512_permutex2var_epi64(a, cast(lanes), b))
    }

    /// Puts in order the eighths that a pack of two registers leaves.
    #[inline(always)]
    fn after_packing(self, a: __m512i) -> __m512i {
        self.pick(a, a, [0, 2, 4, 6, 1, 3, 5, 7])
    }

    /// The upper half of `a * b + addend` in 32-bit lanes.
    #[inline(always)]
    fn mul_add_high(self, a: __m512i, b: __m512i, addend: u32) -> __m512i {
        proven_by!(self, {
            let addend = _mm512_set1_epi64(addend.into());
            let even = _mm512_add_epi64(_mm512_mul_epu32(a, b), addend);
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(a), _mm512_srli_epi64::<32>(b));
            _mm512_mask_shuffle_epi32::<_MM_PERM_DDBB>(_mm512_add_epi64(odd, addend), 0x5555, even)
        })
    }

    /// The sums of each four products. Only for `VNNI`.
    ///
    /// Where VBMI is on, LLVM never ends if it sees that a factor is a splat xor a constant.
    #[inline(always)]
    fn products4(self, unsigned: __m512i, signed: __m512i) -> __m512i {
        let (unsigned, signed) = (self.settled(unsigned), self.settled(signed));
        proven_by!(self, _mm512_dpbusd_epi32(self.zero(), unsigned, signed))
    }

    /// The lanes as `f64`, in two registers.
    #[inline(always)]
    fn to_f64(self, a: __m512i) -> [__m512d; 2] {
        let [low, high]: [__m256i; 2] = cast(a);
        proven_by!(self, [_mm512_cvtepu32_pd(low), _mm512_cvtepu32_pd(high)])
    }
}

impl<const VNNI: bool> Isa for Avx512<VNNI> {
    #[inline(always)]
    unsafe fn enter<K: Kernel>(self, kernel: &K) -> K::Output {
        if kernel.row_bytes() <= NARROW_BYTES {
            // SAFETY: the contracts are the same.
            return unsafe { self.avx2().enter(kernel) };
        }
        if const { K::TAKES_DOTS }
            && let Some(isa) = self.with_vnni()
        {
            // SAFETY: the kernel is valid, and its rows are over two registers wide.
            return isa.inside(
                #[inline(always)]
                move || unsafe { kernel.run_rows::<true, _>(isa) },
            );
        }
        // SAFETY: the kernel is valid, and its rows are over two registers wide.
        self.inside(
            #[inline(always)]
            move || unsafe { kernel.run_rows::<true, _>(self) },
        )
    }

    #[inline(always)]
    fn inside<R>(self, body: impl FnOnce() -> R) -> R {
        proven_by!(
            self,
            if const { VNNI } {
                with_vnni(body)
            } else {
                with_features(body)
            }
        )
    }

    #[cfg(not(miri))]
    #[inline(always)]
    fn settled(self, a: __m512i) -> __m512i {
        #[target_feature(enable = "avx512f")]
        #[inline]
        fn hide(mut a: __m512i) -> __m512i {
            // SAFETY: there is no instruction.
            unsafe {
                core::arch::asm!("/* {} */", inout(zmm_reg) a, options(pure, nomem, nostack, preserves_flags));
            }
            a
        }
        proven_by!(self, hide(a))
    }

    #[inline(always)]
    fn add_pairs<L: Widen>(self, a: __m512i) -> __m512i {
        let ones = self.splat(L::LOW_BITS);
        match L::KIND {
            Kind::U8 => proven_by!(self, _mm512_maddubs_epi16(a, ones)),
            Kind::I8 => proven_by!(self, _mm512_maddubs_epi16(ones, a)),
            Kind::I16 => proven_by!(self, _mm512_madd_epi16(a, ones)),
            Kind::U16 | Kind::U32 | Kind::I32 => add_halves::<_, L>(self, a),
        }
    }

    #[inline(always)]
    fn widen<L: Widen>(self, a: __m512i) -> [__m512i; 2] {
        let [first, second]: [__m256i; 2] = cast(a);
        [self.extend::<L>(first), self.extend::<L>(second)]
    }

    #[inline(always)]
    fn pack<L: Widen>(self, [a, b]: [__m512i; 2]) -> __m512i {
        self.after_packing(by_narrow_lane!(
            self,
            L,
            [
                _mm512_packus_epi16,
                _mm512_packs_epi16,
                _mm512_packus_epi32,
                _mm512_packs_epi32
            ](a, b)
        ))
    }

    #[inline(always)]
    fn interleave<L: Element>(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        let low = by_lane!(
            self,
            L,
            [
                _mm512_unpacklo_epi8,
                _mm512_unpacklo_epi16,
                _mm512_unpacklo_epi32
            ](a, b)
        );
        let high = by_lane!(
            self,
            L,
            [
                _mm512_unpackhi_epi8,
                _mm512_unpackhi_epi16,
                _mm512_unpackhi_epi32
            ](a, b)
        );
        [
            self.pick(low, high, [0, 1, 8, 9, 2, 3, 10, 11]),
            self.pick(low, high, [4, 5, 12, 13, 6, 7, 14, 15]),
        ]
    }

    #[inline(always)]
    fn deinterleave<L: Element>(self, [a, b]: [__m512i; 2]) -> [__m512i; 2] {
        match L::WIDTH {
            Width::Bytes => deinterleave_by_packing::<_, u8>(self, a, b),
            Width::Halves => deinterleave_by_packing::<_, u16>(self, a, b),
            Width::Words => proven_by!(
                self,
                [
                    self.after_packing(cast(_mm512_shuffle_ps::<0b10_00_10_00>(cast(a), cast(b)))),
                    self.after_packing(cast(_mm512_shuffle_ps::<0b11_01_11_01>(cast(a), cast(b))))
                ]
            ),
        }
    }

    #[inline(always)]
    fn slide_up<L: Element>(self, before: __m512i, a: __m512i) -> __m512i {
        proven_by!(self, {
            let earlier = _mm512_alignr_epi64::<6>(a, before);
            match L::WIDTH {
                Width::Bytes => _mm512_alignr_epi8::<15>(a, earlier),
                Width::Halves => _mm512_alignr_epi8::<14>(a, earlier),
                Width::Words => _mm512_alignr_epi32::<15>(a, before),
            }
        })
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: __m512i, after: __m512i) -> __m512i {
        proven_by!(self, {
            let later = _mm512_alignr_epi64::<2>(after, a);
            match L::WIDTH {
                Width::Bytes => _mm512_alignr_epi8::<1>(later, a),
                Width::Halves => _mm512_alignr_epi8::<2>(later, a),
                Width::Words => _mm512_alignr_epi32::<1>(after, a),
            }
        })
    }

    #[inline(always)]
    fn second_part(self, a: __m512i, bytes: usize) -> __m512i {
        proven_by!(
            self,
            match bytes {
                32 => _mm512_shuffle_i64x2::<0b11_10_11_10>(a, a),
                16 => _mm512_shuffle_i64x2::<0b01_01_01_01>(a, a),
                8 => _mm512_unpackhi_epi64(a, a),
                _ => _mm512_srli_epi64::<32>(a),
            }
        )
    }

    #[inline(always)]
    fn pad_triples(self, a: __m512i) -> __m512i {
        proven_by!(self, {
            let words = _mm512_setr_epi32(0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0);
            let quarters = _mm512_permutexvar_epi32(words, a);
            _mm512_shuffle_epi8(quarters, cast([super::PADDED_TRIPLES; 4]))
        })
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16], indices: __m512i) -> __m512i {
        proven_by!(
            self,
            _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(*table)), indices)
        )
    }

    #[inline(always)]
    fn pick_bytes(self, a: __m512i, indices: __m512i) -> __m512i {
        proven_by!(
            self,
            _mm512_shuffle_epi8(a, self.or(indices, cast([WORD_STARTS; 4])))
        )
    }

    #[inline(always)]
    fn mul<L: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        match L::WIDTH {
            Width::Bytes => mul_bytes::<_, L, false>(
                self,
                a,
                b,
                #[inline(always)]
                |a, b| self.mul_halves(a, b),
            ),
            Width::Halves => self.mul_halves(a, b),
            Width::Words => proven_by!(self, _mm512_mullo_epi32(a, b)),
        }
    }

    #[inline(always)]
    fn mul_high<L: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        match L::KIND {
            Kind::U8 | Kind::I8 => mul_bytes::<_, L, true>(
                self,
                a,
                b,
                #[inline(always)]
                |a, b| self.mul_halves(a, b),
            ),
            Kind::U16 => proven_by!(self, _mm512_mulhi_epu16(a, b)),
            Kind::I16 => proven_by!(self, _mm512_mulhi_epi16(a, b)),
            Kind::U32 | Kind::I32 => {
                sign_high_product::<_, L>(self, self.mul_add_high(a, b, 0), a, b)
            }
        }
    }

    #[inline(always)]
    fn sad_anywhere(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        self.sad::<u8>(sums, a, b)
    }

    #[inline(always)]
    fn dot2(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        self.add::<u32>(sums, proven_by!(self, _mm512_madd_epi16(a, b)))
    }

    #[inline(always)]
    fn dot4<A: Widen, B: Widen>(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        if const { !VNNI } {
            return dot4_in_two_parts::<_, A, B>(
                self,
                sums,
                a,
                b,
                #[inline(always)]
                |a, b| proven_by!(self, _mm512_maddubs_epi16(a, b)),
            );
        }
        // The instruction takes unsigned by signed bytes. Flipping the top bit of a factor of the
        // other sign moves it by 128, and its products with those top bits alone take that back.
        // Adding apart keeps the instruction's delay out of the chain from one sum to the next.
        let (tops, zero) = (self.splat(0x8080_8080), self.zero());
        let (products, excess) = match (A::SIGNED, B::SIGNED) {
            (false, true) => (self.products4(a, b), zero),
            (true, false) => (self.products4(b, a), zero),
            (true, true) => (
                self.products4(self.xor(a, tops), b),
                self.products4(tops, b),
            ),
            (false, false) => (
                self.products4(a, self.xor(b, tops)),
                self.products4(a, tops),
            ),
        };
        self.add::<u32>(sums, self.sub::<u32>(products, excess))
    }

    #[inline(always)]
    fn sad4(self, a: __m512i, b: __m512i) -> __m512i {
        let distances = self.abs_diff::<u8>(a, b);
        if const { VNNI } {
            self.dot4::<u8, i8>(self.zero(), distances, self.splat(0x0101_0101))
        } else {
            self.add_pairs::<i16>(self.add_pairs::<u8>(distances))
        }
    }

    #[inline(always)]
    fn divide_by(self, a: __m512i, reciprocal: Reciprocal) -> __m512i {
        let high = self.mul_add_high(a, self.splat(reciprocal.multiplier), reciprocal.addend);
        proven_by!(self, _mm512_srlv_epi32(high, self.splat(reciprocal.shift)))
    }

    #[inline(always)]
    fn divide_each(self, a: __m512i, b: __m512i) -> __m512i {
        proven_by!(self, {
            // A zero that pads a row must not spoil the lane that it shares with.
            let (a, b) = (
                self.to_f64(a),
                self.to_f64(_mm512_max_epu32(b, self.splat(1))),
            );
            let shared = _mm512_div_pd(cast([SHARED_RECIPROCAL; 8]), _mm512_mul_pd(b[0], b[1]));
            let low = _mm512_mul_pd(_mm512_mul_pd(a[0], b[1]), shared);
            let high = _mm512_mul_pd(_mm512_mul_pd(a[1], b[0]), shared);
            cast([_mm512_cvttpd_epu32(low), _mm512_cvttpd_epu32(high)])
        })
    }

    #[inline(always)]
    fn negate32(self, mask: __m512i, a: __m512i) -> __m512i {
        proven_by!(
            self,
            _mm512_mask_sub_epi32(a, _mm512_movepi32_mask(mask), self.zero(), a)
        )
    }

    #[inline(always)]
    fn to_floats(self, a: __m512i) -> __m512i {
        proven_by!(self, cast(_mm512_cvtepi32_ps(a)))
    }

    #[inline(always)]
    fn add_floats(self, a: __m512i, b: __m512i) -> __m512i {
        proven_by!(self, cast(_mm512_add_ps(cast(a), cast(b))))
    }

    #[inline(always)]
    fn mul_floats(self, a: __m512i, b: __m512i) -> __m512i {
        proven_by!(self, cast(_mm512_mul_ps(cast(a), cast(b))))
    }
}
