//! Memory, and the operations that keep each lane in place.

use core::cmp::Ordering;

use bytemuck::cast;

use super::Avx2;
use crate::isa::primitives::repeat_in_memory;
use crate::isa::x86::arch::*;
use crate::isa::x86::sse2::Sse2;
use crate::isa::x86::{self};
use crate::isa::{Primitives, tables, words};
use crate::lane::{Element, Kind, Lane, Width};

impl Primitives for Avx2 {
    type V = __m256i;

    instructions! {
        splat(value: u32) = _mm256_set1_epi32;
        splat_lane<L: Element>(value: L) = [_mm256_set1_epi8, _mm256_set1_epi16, _mm256_set1_epi32];
        and(a, b) = _mm256_and_si256;
        or(a, b) = _mm256_or_si256;
        xor(a, b) = _mm256_xor_si256;
        add<L: Element>(a, b) = [_mm256_add_epi8, _mm256_add_epi16, _mm256_add_epi32];
        sub<L: Element>(a, b) = [_mm256_sub_epi8, _mm256_sub_epi16, _mm256_sub_epi32];
        saturating_add<L: Element>(a, b) = [_mm256_adds_epu8, _mm256_adds_epi8, _mm256_adds_epu16, _mm256_adds_epi16] or words::saturating_add;
        saturating_sub<L: Element>(a, b) = [_mm256_subs_epu8, _mm256_subs_epi8, _mm256_subs_epu16, _mm256_subs_epi16] or words::saturating_sub;
        mean_up<L: Element>(a, b) = (x86::mean_up::<_, L>);
        shl<L: Element>(a, count: u32) = (x86::shl::<_, L>);
        shr<L: Element>(a, count: u32) = (x86::shr::<_, L>);
        sad<L: Lane>(sums, a, b) = (x86::sad::<_, L>);
        min<L: Element>(a, b) = [_mm256_min_epu8, _mm256_min_epi8, _mm256_min_epu16, _mm256_min_epi16, _mm256_min_epu32, _mm256_min_epi32];
        max<L: Element>(a, b) = [_mm256_max_epu8, _mm256_max_epi8, _mm256_max_epu16, _mm256_max_epi16, _mm256_max_epu32, _mm256_max_epi32];
        wrapping_abs<L: Element>(a) = [_mm256_abs_epi8, _mm256_abs_epi16, _mm256_abs_epi32];
        eq<L: Element>(a, b) = [_mm256_cmpeq_epi8, _mm256_cmpeq_epi16, _mm256_cmpeq_epi32];
        shl_each<L: Element>(a, counts) = (Self::shift_each::<L, true>);
        shr_each<L: Element>(a, counts) = (Self::shift_each::<L, false>);
    }

    #[inline(always)]
    unsafe fn load_partial(self, from: *const u8, len: usize) -> __m256i {
        // SAFETY: each piece lies within the `len` bytes, and the token proves the features.
        unsafe {
            if len < 16 {
                return _mm256_zextsi128_si256(Sse2.load_partial(from, len));
            }
            if len == 16 {
                return _mm256_zextsi128_si256(Sse2.load::<false>(from));
            }
            let rest = self.slide(Sse2.load::<false>(from.add(len - 16)), 48 - len);
            _mm256_set_m128i(rest, Sse2.load::<false>(from))
        }
    }

    #[inline(always)]
    unsafe fn store_partial(self, to: *mut u8, len: usize, value: __m256i) {
        let [low, high]: [__m128i; 2] = cast(value);
        // SAFETY: each piece lies within the `len` bytes.
        unsafe {
            if len < 16 {
                return Sse2.store_partial(to, len, low);
            }
            // The lower half goes last, and overwrites the zeros that the slide brings in.
            Sse2.store::<false>(to.add(len - 16), self.slide(high, len - 16));
            Sse2.store::<false>(to, low);
        }
    }

    #[inline(always)]
    fn select(self, mask: __m256i, chosen: __m256i, other: __m256i) -> __m256i {
        proven_by!(self, _mm256_blendv_epi8(other, chosen, mask))
    }

    #[inline(always)]
    fn gt<L: Element>(self, a: __m256i, b: __m256i) -> __m256i {
        let (a, b) = if L::SIGNED {
            (a, b)
        } else {
            (self.flip_sign::<L>(a), self.flip_sign::<L>(b))
        };
        by_lane!(
            self,
            L,
            [_mm256_cmpgt_epi8, _mm256_cmpgt_epi16, _mm256_cmpgt_epi32](a, b)
        )
    }

    #[inline(always)]
    fn bitmask(self, mask: __m256i) -> u64 {
        proven_by!(self, _mm256_movemask_epi8(mask))
            .cast_unsigned()
            .into()
    }

    #[inline(always)]
    fn spread<const P: usize>(self, mask: __m256i, part: usize) -> __m256i {
        proven_by!(self, {
            // The first P halves of the result come from the mask's lower half, the rest from its upper.
            let source = match (2 * part + 1).cmp(&P) {
                Ordering::Less => _mm256_permute4x64_epi64::<0b01_00_01_00>(mask),
                Ordering::Equal => mask,
                Ordering::Greater => _mm256_permute4x64_epi64::<0b11_10_11_10>(mask),
            };
            _mm256_shuffle_epi8(source, cast(tables::pixel_of_byte::<P, 32>(part)))
        })
    }

    #[inline(always)]
    fn repeat<const P: usize>(self, pixel: &[u8; P]) -> [__m256i; 3] {
        if const { P > 16 || P.is_power_of_two() } {
            return repeat_in_memory(self, pixel);
        }
        let mut parts: [__m256i; 3] = cast(const { tables::place_in_pixel::<P, 32>() });
        // SAFETY: `P` is less than 16, and the token proves the features.
        unsafe {
            let pixel = _mm256_broadcastsi128_si256(Sse2.load_partial(pixel.as_ptr(), P));
            for part in &mut parts {
                *part = _mm256_shuffle_epi8(pixel, *part);
            }
        }
        parts
    }

    #[inline(always)]
    fn narrow2(self, low: __m256i, high: __m256i) -> __m256i {
        proven_by!(
            self,
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high))
        )
    }

    #[inline(always)]
    fn narrow3(self, [first, second, third]: [__m256i; 3]) -> __m256i {
        proven_by!(self, {
            // Give the lower halves the first 48 bytes, and the upper halves the other 48.
            let a = _mm256_permute2x128_si256::<0x30>(first, second);
            let b = _mm256_permute2x128_si256::<0x21>(first, third);
            let c = _mm256_permute2x128_si256::<0x30>(second, third);
            // Fold the next two bytes into each, then keep every third.
            let any_a = self.or(
                a,
                self.or(_mm256_alignr_epi8::<1>(b, a), _mm256_alignr_epi8::<2>(b, a)),
            );
            let any_b = self.or(
                b,
                self.or(_mm256_alignr_epi8::<1>(c, b), _mm256_alignr_epi8::<2>(c, b)),
            );
            let any_c = self.or(
                c,
                self.or(_mm256_bsrli_epi128::<1>(c), _mm256_bsrli_epi128::<2>(c)),
            );
            self.or(
                self.pick_thirds::<0>(any_a),
                self.or(self.pick_thirds::<1>(any_b), self.pick_thirds::<2>(any_c)),
            )
        })
    }
}
