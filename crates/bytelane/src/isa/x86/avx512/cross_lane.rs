//! Running a kernel, and the operations that multiply, widen or move lanes.

use bytemuck::cast;

use super::{Avx512, ICE_LAKE, VNNI, vnni};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::isa::derived::PADDED_TRIPLES;
use crate::isa::x86::arch::*;
use crate::isa::x86::{self, SHARED_RECIPROCAL, Ssse3, X86};
use crate::isa::{Isa, Kernel, Primitives, Token, words};
use crate::lane::{Element, Kind, Packing, Widen, Width};

/// Rows up to this wide go to AVX2, whose registers waste less on them.
const NARROW_BYTES: usize = 2 * size_of::<__m512i>();

macro_rules! entries {
    ($($name:ident: $($more:literal)?;)*) => {$(
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,f16c,fma,popcnt")]
        $(#[target_feature(enable = $more)])?
        #[inline]
        fn $name<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
    )*};
}

entries! {
    with_features: ;
    with_vnni: "avx512vnni";
    with_ice_lake: "avx512vnni,avx512bitalg,avx512vpopcntdq";
}

impl<const LEVEL: u8> Avx512<LEVEL> {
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

    /// Adds each four products to `sums`. Only from the level `VNNI`.
    #[inline(always)]
    fn products4(self, sums: __m512i, unsigned: __m512i, signed: __m512i) -> __m512i {
        proven_by!(self, _mm512_dpbusd_epi32(sums, unsigned, signed))
    }

    /// The lanes as `f64`, in two registers.
    #[inline(always)]
    fn to_f64(self, a: __m512i) -> [__m512d; 2] {
        let [low, high]: [__m256i; 2] = cast(a);
        proven_by!(self, [_mm512_cvtepu32_pd(low), _mm512_cvtepu32_pd(high)])
    }
}

impl<const LEVEL: u8> Isa for Avx512<LEVEL> {
    is_a_tile!(2, |_| Token::Avx512(Avx512(())));

    const SHUFFLES_BYTES: bool = true;
    const GATHERS: bool = true;

    const DOT_DELAYS_SUMS: bool = LEVEL >= VNNI;

    instructions! {
        mul<L: Element>(a, b) = (x86::mul::<_, L>);
        mul_high<L: Element>(a, b) = (x86::mul_high::<_, L>);
        dot2(sums, a, b) = (x86::dot2);
        sad_anywhere(sums, a, b) = (Self::sad::<u8>);
        deinterleave<L: Element>(a, b) -> [Self::V; 2] = (x86::deinterleave::<_, L>);
        to_floats(a) = _mm512_cvtepi32_ps;
        add_floats(a, b) = _mm512_add_ps;
        mul_floats(a, b) = _mm512_mul_ps;
        add_pairs<L: Widen>(a) = (x86::add_pairs::<_, L>);
        dot_pairs(a, b) = _mm512_maddubs_epi16;
        blend(a, b, alphas) = (x86::blend);
        pick_in_sixteens(a, indices) = _mm512_shuffle_epi8;
    }

    #[inline(always)]
    unsafe fn enter<K: Kernel>(self, kernel: &K) -> K::Output {
        if kernel.row_bytes() <= NARROW_BYTES {
            // SAFETY: the contracts are the same.
            return unsafe { self.avx2().enter(kernel) };
        }
        if const { K::TAKES_DOTS } && vnni::get() {
            let isa = Avx512::<VNNI>(());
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
            if const { LEVEL == ICE_LAKE } {
                with_ice_lake(body)
            } else if const { LEVEL == VNNI } {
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
    fn widen<L: Widen>(self, a: __m512i) -> [__m512i; 2] {
        let [first, second]: [__m256i; 2] = cast(a);
        [self.extend::<L>(first), self.extend::<L>(second)]
    }

    #[inline(always)]
    fn pack<L: Widen>(self, a: __m512i, b: __m512i) -> __m512i {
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
            _mm512_shuffle_epi8(quarters, cast([PADDED_TRIPLES; 4]))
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
    fn dot4<A: Widen, B: Widen>(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        if const { LEVEL < VNNI } {
            return x86::dot4::<_, A, B>(self, sums, a, b);
        }
        // The instruction takes unsigned by signed bytes. Flipping the top bit of a factor of the
        // other sign moves it by 128, and its products with those top bits alone take that back.
        let (tops, zero) = (self.splat(0x8080_8080), self.zero());
        let (a, b, excess) = match (A::SIGNED, B::SIGNED) {
            (false, true) => (a, b, zero),
            (true, false) => (b, a, zero),
            (true, true) => (self.xor(a, tops), b, self.products4(zero, tops, b)),
            (false, false) => (a, self.xor(b, tops), self.products4(zero, a, tops)),
        };
        self.products4(self.sub::<u32>(sums, excess), a, b)
    }

    #[inline(always)]
    fn sad4(self, a: __m512i, b: __m512i) -> __m512i {
        let distances = self.abs_diff::<u8>(a, b);
        if const { LEVEL >= VNNI } {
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
    fn count_ones<L: Element>(self, a: __m512i) -> __m512i {
        if const { LEVEL < ICE_LAKE } {
            return x86::count_ones::<_, L>(self, a);
        }
        by_lane!(
            self,
            L,
            [_mm512_popcnt_epi8, _mm512_popcnt_epi16, _mm512_popcnt_epi32](a)
        )
    }

    #[inline(always)]
    fn permute<L: Element>(self, a: __m512i, indices: __m512i) -> __m512i {
        match L::WIDTH {
            Width::Words => {
                self.kept_whole::<L>(proven_by!(self, _mm512_permutexvar_epi32(indices, a)))
            }
            Width::Halves => {
                self.kept_whole::<L>(proven_by!(self, _mm512_permutexvar_epi16(indices, a)))
            }
            #[cfg(not(miri))]
            Width::Bytes if const { LEVEL == ICE_LAKE } => {
                proven_by!(self, permute_bytes(a, indices))
            }
            // Each byte fetches the 16-bit lane that holds its source, and then moves that into place.
            Width::Bytes => proven_by!(self, {
                let for_even = _mm512_permutexvar_epi16(self.shr::<u16>(indices, 1), a);
                let for_odd = _mm512_permutexvar_epi16(self.shr::<u16>(indices, 9), a);
                let within = self.or(
                    self.and(self.indices::<u8>(), self.splat(0x0E0E_0E0E)),
                    self.low_bits::<u8>(indices),
                );
                _mm512_mask_shuffle_epi8(
                    _mm512_shuffle_epi8(for_even, within),
                    u64::MAX / 3 * 2,
                    for_odd,
                    within,
                )
            }),
        }
    }

    #[inline(always)]
    unsafe fn load_blocks(self, from: *const u8, block: usize, stride: usize) -> __m512i {
        // SAFETY: each half takes whole blocks, and the token proves the features.
        unsafe {
            if block >= Self::BYTES {
                return self.load::<false>(from);
            }
            let second = from.add((32 >> block.trailing_zeros()) * stride);
            let (low, high) = (
                self.avx2().load_blocks(from, block, stride),
                self.avx2().load_blocks(second, block, stride),
            );
            self.joined(low, high)
        }
    }

    #[inline(always)]
    fn widen_f16(self, a: __m512i) -> __m512i {
        cast(proven_by!(self, _mm512_cvtph_ps(_mm512_cvtepi32_epi16(a))))
    }

    #[inline(always)]
    fn scattered_words(self, bytes: &[u8], offsets: __m512i) -> __m512i {
        self.by_halves(
            offsets,
            #[inline(always)]
            |half| self.avx2().scattered_words(bytes, half),
        )
    }

    #[cfg(not(miri))]
    #[inline(always)]
    unsafe fn words_in_reach(self, from: *const u8, offsets: __m512i) -> Option<__m512i> {
        if const { LEVEL < ICE_LAKE } {
            return None;
        }
        let first = self.least::<u32>(offsets);
        let last = (self.greatest::<u32>(offsets) - first) as usize;
        if last > 2 * Self::BYTES - 4 {
            return None;
        }
        let starts = self.pick_bytes(self.sub::<u32>(offsets, self.splat(first)), self.zero());
        let indices = self.add::<u32>(starts, self.splat(0x0302_0100));
        // SAFETY: the loads take only the bytes from the first word to the last, and the level has VBMI.
        unsafe {
            let (from, len) = (from.add(first as usize), last + 4);
            if len < Self::BYTES {
                return Some(permute_bytes(self.load_partial(from, len), indices));
            }
            let (low, rest) = (self.load::<false>(from), from.add(Self::BYTES));
            Some(match len - Self::BYTES {
                0 => permute_bytes(low, indices),
                64 => permute_two(low, self.load::<false>(rest), indices),
                left => permute_two(low, self.load_partial(rest, left), indices),
            })
        }
    }

    #[inline(always)]
    unsafe fn load_sixteens(self, from: *const u8, starts: __m512i) -> __m512i {
        // SAFETY: the contracts are the same.
        self.by_halves(
            starts,
            #[inline(always)]
            |half| unsafe { self.avx2().load_sixteens(from, half) },
        )
    }

    #[inline(always)]
    fn least<L: Element>(self, a: __m512i) -> L {
        let [low, high]: [__m256i; 2] = cast(a);
        self.avx2().least(self.avx2().min::<L>(low, high))
    }

    #[inline(always)]
    fn greatest<L: Element>(self, a: __m512i) -> L {
        let [low, high]: [__m256i; 2] = cast(a);
        self.avx2().greatest(self.avx2().max::<L>(low, high))
    }
}

impl<const LEVEL: u8> Avx512<LEVEL> {
    #[inline(always)]
    fn by_halves(self, a: __m512i, half: impl Fn(__m256i) -> __m256i) -> __m512i {
        let [low, high]: [__m256i; 2] = cast(a);
        self.joined(half(low), half(high))
    }
}

/// # Safety
///
/// The processor must have VBMI.
#[cfg(not(miri))]
#[target_feature(enable = "avx512f")]
#[inline]
unsafe fn permute_bytes(mut a: __m512i, indices: __m512i) -> __m512i {
    // SAFETY: it has, and the instruction touches only these registers.
    unsafe {
        core::arch::asm!("vpermb {a}, {indices}, {a}", a = inout(zmm_reg) a, indices = in(zmm_reg) indices, options(pure, nomem, nostack, preserves_flags));
    }
    a
}

/// [`permute_bytes`] from the 128 bytes of two registers.
///
/// # Safety
///
/// The processor must have VBMI.
#[cfg(not(miri))]
#[target_feature(enable = "avx512f")]
#[inline]
unsafe fn permute_two(mut low: __m512i, high: __m512i, indices: __m512i) -> __m512i {
    // SAFETY: it has, and the instruction touches only these registers.
    unsafe {
        core::arch::asm!("vpermt2b {}, {}, {}", inout(zmm_reg) low, in(zmm_reg) indices, in(zmm_reg) high, options(pure, nomem, nostack, preserves_flags));
    }
    low
}

impl<const LEVEL: u8> X86 for Avx512<LEVEL> {
    instructions! {
        shl_halves(a, count: __m128i) = _mm512_sll_epi16;
        shl_words(a, count: __m128i) = _mm512_sll_epi32;
        shr_by<L: Element>(a, count: __m128i) = [_mm512_srl_epi16, _mm512_sra_epi16, _mm512_srl_epi16, _mm512_sra_epi16, _mm512_srl_epi32, _mm512_sra_epi32];
        average<L: Element>(a, b) = [_mm512_avg_epu8, _mm512_avg_epu16] or words::mean_up;
        sad_bytes(a, b) = _mm512_sad_epu8;
        mul_halves(a, b) = _mm512_mullo_epi16;
        mul_add_halves(a, b) = _mm512_madd_epi16;
        mul_words(a, b) = _mm512_mullo_epi32;
    }

    mul_high_halves!(
        __m512i, zmm_reg, "avx512bw",
        false => "vpmulhuw {0}, {0}, {1}" or _mm512_mulhi_epu16,
        true => "vpmulhw {0}, {0}, {1}" or _mm512_mulhi_epi16
    );

    #[inline(always)]
    fn mul_add_high(self, a: __m512i, b: __m512i, addend: u32) -> __m512i {
        proven_by!(self, {
            let addend = _mm512_set1_epi64(addend.into());
            let even = _mm512_add_epi64(_mm512_mul_epu32(a, b), addend);
            let odd = _mm512_mul_epu32(_mm512_srli_epi64::<32>(a), _mm512_srli_epi64::<32>(b));
            _mm512_mask_shuffle_epi32::<_MM_PERM_DDBB>(_mm512_add_epi64(odd, addend), 0x5555, even)
        })
    }

    #[inline(always)]
    fn deinterleave_words(self, a: Self::V, b: Self::V) -> [Self::V; 2] {
        let (a, b) = (cast(a), cast(b));
        let [even, odd] = proven_by!(
            self,
            [
                _mm512_shuffle_ps::<0b10_00_10_00>(a, b),
                _mm512_shuffle_ps::<0b11_01_11_01>(a, b)
            ]
        );
        [
            self.after_packing(cast(even)),
            self.after_packing(cast(odd)),
        ]
    }
}

impl<const LEVEL: u8> Ssse3 for Avx512<LEVEL> {
    instructions! {
        mul_add_bytes(a, b) = _mm512_maddubs_epi16;
        unpack_low(a, b) = _mm512_unpacklo_epi8;
        unpack_high(a, b) = _mm512_unpackhi_epi8;
        repack(low, high) = _mm512_packus_epi16;
    }
}
