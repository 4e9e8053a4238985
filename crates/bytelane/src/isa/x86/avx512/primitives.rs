//! Memory, and the operations that keep each lane in place.

use bytemuck::cast;

use super::Avx512;
use crate::isa::derived::shift_each;
use crate::isa::primitives::repeat_in_memory;
use crate::isa::x86::arch::*;
use crate::isa::x86::avx2::Avx2;
use crate::isa::x86::sse2::Sse2;
use crate::isa::x86::{self};
use crate::isa::{Primitives, tables, words};
use crate::lane::{Element, Kind, Lane, Width};

impl<const LEVEL: u8> Primitives for Avx512<LEVEL> {
    type V = __m512i;

    const MASKS_STORES: bool = true;

    instructions! {
        splat(value: u32) = _mm512_set1_epi32;
        and(a, b) = _mm512_and_si512;
        or(a, b) = _mm512_or_si512;
        xor(a, b) = _mm512_xor_si512;
        add<L: Element>(a, b) = [_mm512_add_epi8, _mm512_add_epi16, _mm512_add_epi32];
        sub<L: Element>(a, b) = [_mm512_sub_epi8, _mm512_sub_epi16, _mm512_sub_epi32];
        saturating_add<L: Element>(a, b) = [_mm512_adds_epu8, _mm512_adds_epi8, _mm512_adds_epu16, _mm512_adds_epi16] or words::saturating_add;
        saturating_sub<L: Element>(a, b) = [_mm512_subs_epu8, _mm512_subs_epi8, _mm512_subs_epu16, _mm512_subs_epi16] or words::saturating_sub;
        mean_up<L: Element>(a, b) = (x86::mean_up::<_, L>);
        shl<L: Element>(a, count: u32) = (x86::shl::<_, L>);
        shr<L: Element>(a, count: u32) = (x86::shr::<_, L>);
        sad<L: Lane>(sums, a, b) = (x86::sad::<_, L>);
        min<L: Element>(a, b) = [_mm512_min_epu8, _mm512_min_epi8, _mm512_min_epu16, _mm512_min_epi16, _mm512_min_epu32, _mm512_min_epi32];
        max<L: Element>(a, b) = [_mm512_max_epu8, _mm512_max_epi8, _mm512_max_epu16, _mm512_max_epi16, _mm512_max_epu32, _mm512_max_epi32];
        wrapping_abs<L: Element>(a) = [_mm512_abs_epi8, _mm512_abs_epi16, _mm512_abs_epi32];
    }

    #[inline(always)]
    fn splat_lane<L: Element>(self, value: L) -> __m512i {
        let splat = by_lane!(
            self,
            L,
            [_mm512_set1_epi8, _mm512_set1_epi16, _mm512_set1_epi32](value)
        );
        self.kept_whole::<L>(splat)
    }

    /// By halves, since the compiler sees no constant in a wider load from a table.
    #[inline(always)]
    fn indices<L: Element>(self) -> __m512i {
        let (avx2, upper) = (self.avx2(), &L::INDICES[32 / size_of::<L>()..]);
        self.joined(avx2.indices::<L>(), avx2.load_front(upper))
    }

    #[inline(always)]
    unsafe fn load_partial(self, from: *const u8, len: usize) -> __m512i {
        // SAFETY: bytes outside the mask are not read, and the token proves the features.
        unsafe { _mm512_maskz_loadu_epi8(Self::first(len), from.cast()) }
    }

    #[inline(always)]
    unsafe fn store_partial(self, to: *mut u8, len: usize, value: __m512i) {
        // SAFETY: bytes outside the mask are not written, and the token proves the features.
        unsafe { _mm512_mask_storeu_epi8(to.cast(), Self::first(len), value) }
    }

    // A masked access spans 64 bytes whatever its mask. It waits for any store in that span, and
    // takes microcode if the span reaches a page that is not mapped. So rows go in AVX2's pieces.

    #[inline(always)]
    unsafe fn load_narrow(self, from: *const u8, len: usize) -> __m512i {
        let avx2 = self.avx2();
        // SAFETY: each piece lies within the `len` bytes, and the token proves the features.
        unsafe {
            if len < 32 {
                return _mm512_zextsi256_si512(avx2.load_partial(from, len));
            }
            let high = if len > 32 {
                avx2.load_partial(from.add(32), len - 32)
            } else {
                avx2.zero()
            };
            self.joined(avx2.load::<false>(from), high)
        }
    }

    #[inline(always)]
    unsafe fn store_narrow(self, to: *mut u8, len: usize, value: __m512i) {
        let (avx2, [low, high]): (Avx2, [__m256i; 2]) = (self.avx2(), cast(value));
        // SAFETY: each piece lies within the `len` bytes.
        unsafe {
            if len < 32 {
                return avx2.store_partial(to, len, low);
            }
            avx2.store::<false>(to, low);
            if len > 32 {
                avx2.store_partial(to.add(32), len - 32, high);
            }
        }
    }

    #[inline(always)]
    unsafe fn store_unless(self, to: *mut u8, keep: __m512i, value: __m512i) {
        // SAFETY: the caller vouches for the memory, and the token proves the features.
        unsafe { _mm512_mask_storeu_epi8(to.cast(), !self.bitmask(keep), value) }
    }

    #[inline(always)]
    unsafe fn store_pixels<const P: usize>(self, to: *mut u8, bits: u64, value: __m512i) {
        debug_assert!(matches!(P, 1 | 2 | 4 | 8));
        // SAFETY: pixels outside the mask are not written, and the token proves the features.
        unsafe {
            match P {
                1 => _mm512_mask_storeu_epi8(to.cast(), bits, value),
                2 => _mm512_mask_storeu_epi16(to.cast(), bits as u32, value),
                4 => _mm512_mask_storeu_epi32(to.cast(), bits as u16, value),
                _ => _mm512_mask_storeu_epi64(to.cast(), bits as u8, value),
            }
        }
    }

    #[inline(always)]
    unsafe fn store_partial_unless(self, to: *mut u8, len: usize, keep: __m512i, value: __m512i) {
        // SAFETY: bytes outside the mask are not written, and the token proves the features.
        unsafe { _mm512_mask_storeu_epi8(to.cast(), Self::first(len) & !self.bitmask(keep), value) }
    }

    #[inline(always)]
    fn eq<L: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        self.compare::<L, _MM_CMPINT_EQ>(a, b)
    }

    #[inline(always)]
    fn ne<L: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        self.compare::<L, _MM_CMPINT_NE>(a, b)
    }

    #[inline(always)]
    fn gt<L: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        self.compare::<L, _MM_CMPINT_NLE>(a, b)
    }

    #[inline(always)]
    fn ge<L: Element>(self, a: __m512i, b: __m512i) -> __m512i {
        self.compare::<L, _MM_CMPINT_NLT>(a, b)
    }

    #[inline(always)]
    fn bitmask(self, mask: __m512i) -> u64 {
        proven_by!(self, _mm512_movepi8_mask(mask))
    }

    /// Byte shuffles stay within 16-byte quarters, so each quarter first fetches the one it needs.
    #[inline(always)]
    fn spread<const P: usize>(self, mask: __m512i, part: usize) -> __m512i {
        let pixels: __m512i = cast(tables::pixel_of_byte::<P, 64>(part));
        proven_by!(self, {
            // Bits 4 and 5 of a pixel's number name its quarter, which is two 64-bit lanes.
            let quarters = self.and(_mm512_srli_epi64::<3>(pixels), _mm512_set1_epi64(0b110));
            let lanes = self.or(quarters, _mm512_setr_epi64(0, 1, 0, 1, 0, 1, 0, 1));
            _mm512_shuffle_epi8(_mm512_permutexvar_epi64(lanes, mask), pixels)
        })
    }

    #[inline(always)]
    fn repeat<const P: usize>(self, pixel: &[u8; P]) -> [__m512i; 3] {
        if const { P > 16 || P.is_power_of_two() } {
            return repeat_in_memory(self, pixel);
        }
        let mut parts: [__m512i; 3] = cast(const { tables::place_in_pixel::<P, 64>() });
        // SAFETY: `P` is less than 16, and the token proves the features.
        unsafe {
            let pixel = _mm512_broadcast_i32x4(Sse2.load_partial(pixel.as_ptr(), P));
            for part in &mut parts {
                *part = _mm512_shuffle_epi8(pixel, *part);
            }
        }
        parts
    }

    #[inline(always)]
    fn narrow2(self, low: __m512i, high: __m512i) -> __m512i {
        proven_by!(
            self,
            _mm512_permutexvar_epi64(
                _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                _mm512_packs_epi16(low, high)
            )
        )
    }

    #[inline(always)]
    fn narrow3(self, [first, second, third]: [__m512i; 3]) -> __m512i {
        const THIRDS: u64 = 0x9249_2492_4924_9249;
        let (a, b, c) = (
            self.nonzero_bytes(first),
            self.nonzero_bytes(second),
            self.nonzero_bytes(third),
        );
        let any = |bits: u64, next: u64| bits | (bits >> 1 | next << 63) | (bits >> 2 | next << 62);
        // 22, 21 and 21 pixels start in the three registers, at offsets 0, 2 and 1.
        let pixels = self.extract_bits(any(a, b), THIRDS)
            | self.extract_bits(any(b, c), THIRDS << 2) << 22
            | self.extract_bits(any(c, 0), THIRDS << 1) << 43;
        proven_by!(self, _mm512_movm_epi8(pixels))
    }

    #[inline(always)]
    fn shl_each<L: Element>(self, a: __m512i, counts: __m512i) -> __m512i {
        match L::WIDTH {
            Width::Bytes => shift_each::<_, L, true>(self, a, counts),
            Width::Halves => proven_by!(self, _mm512_sllv_epi16(a, counts)),
            Width::Words => proven_by!(self, _mm512_sllv_epi32(a, counts)),
        }
    }

    #[inline(always)]
    fn shr_each<L: Element>(self, a: __m512i, counts: __m512i) -> __m512i {
        match L::KIND {
            Kind::U8 | Kind::I8 => shift_each::<_, L, false>(self, a, counts),
            Kind::U16 => proven_by!(self, _mm512_srlv_epi16(a, counts)),
            Kind::I16 => proven_by!(self, _mm512_srav_epi16(a, counts)),
            Kind::U32 => proven_by!(self, _mm512_srlv_epi32(a, counts)),
            Kind::I32 => proven_by!(self, _mm512_srav_epi32(a, counts)),
        }
    }
}
