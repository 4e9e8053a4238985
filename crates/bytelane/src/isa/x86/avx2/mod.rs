//! AVX2: 32 bytes. Its shuffles and packs work within each 16-byte half.

mod cross_lane;
mod primitives;

use bytemuck::cast;

use super::arch::*;
use super::sse2::Sse2;
use crate::isa::derived::shift_each;
use crate::isa::{Isa, Primitives, tables};
use crate::lane::{Element, Width};

/// The 16 indices from `16 + n` move bytes down by `n`, and those from `16 - n` move them up.
static SLIDE: [u8; 48] = {
    let mut indices = [0x80; 48];
    let mut i = 0;
    while i < 16 {
        indices[16 + i] = i as u8;
        i += 1;
    }
    indices
};

cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "f16c", "fma", "popcnt");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    /// # Safety
    ///
    /// The processor must have every feature that [`detect`](Self::detect) asks for.
    #[inline(always)]
    pub(super) unsafe fn assume() -> Self {
        Self(())
    }

    #[inline(always)]
    fn slide(self, a: __m128i, from: usize) -> __m128i {
        // SAFETY: `from` is kept to 32, which leaves 16 indices to read.
        let indices = unsafe { Sse2.load::<false>(SLIDE.as_ptr().add(from.min(32))) };
        proven_by!(self, _mm_shuffle_epi8(a, indices))
    }

    #[inline(always)]
    fn pick_thirds<const PART: usize>(self, any: __m256i) -> __m256i {
        proven_by!(
            self,
            _mm256_shuffle_epi8(any, cast(const { [tables::third_bytes(PART); 2] }))
        )
    }

    /// Only 32-bit lanes have the instructions, so 16-bit ones go as the upper halves of those.
    #[inline(always)]
    fn shift_each<L: Element, const LEFT: bool>(self, a: __m256i, counts: __m256i) -> __m256i {
        match L::WIDTH {
            Width::Bytes => shift_each::<_, L, LEFT>(self, a, counts),
            Width::Halves => {
                let tops = self.splat(0xFFFF_0000);
                let even =
                    self.shift_words::<L, LEFT>(self.shl::<u32>(a, 16), self.even::<u16>(counts));
                let odd = self.shift_words::<L, LEFT>(self.and(a, tops), self.odd::<u16>(counts));
                self.or(self.shr::<u32>(even, 16), self.and(odd, tops))
            }
            Width::Words => self.shift_words::<L, LEFT>(a, counts),
        }
    }

    #[inline(always)]
    fn shift_words<L: Element, const LEFT: bool>(self, a: __m256i, counts: __m256i) -> __m256i {
        proven_by!(
            self,
            match (LEFT, L::SIGNED) {
                (true, _) => _mm256_sllv_epi32(a, counts),
                (false, false) => _mm256_srlv_epi32(a, counts),
                (false, true) => _mm256_srav_epi32(a, counts),
            }
        )
    }
}
