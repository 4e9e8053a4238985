//! AVX-512: 64 bytes, with masked loads and stores for tails and fills.

mod cross_lane;
mod primitives;

use super::arch::*;
use super::avx2::Avx2;
use crate::lane::{Element, Kind};

cpufeatures::new!(
    features, "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx2", "bmi1", "bmi2", "f16c", "fma",
    "popcnt"
);

cpufeatures::new!(vnni, "avx512vnni");
cpufeatures::new!(
    ice_lake,
    "avx512vnni",
    "avx512vbmi",
    "avx512bitalg",
    "avx512vpopcntdq"
);

/// The level of the first processors with AVX-512.
const BASE: u8 = 0;
/// Adds the dot products.
const VNNI: u8 = 1;
/// Also adds population counts and byte permutes, as Ice Lake and Zen 4 have.
///
/// The compiler is not told of the permutes, which are VBMI. With those, LLVM turns a splat of words that
/// is read as bytes into a byte shuffle, and may then rewrite that for ever.
pub const ICE_LAKE: u8 = 2;

/// It also proves the instructions of its `LEVEL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Avx512<const LEVEL: u8 = BASE>(());

impl Avx512 {
    #[inline]
    pub fn detect() -> Option<Self> {
        features::get().then_some(Self(()))
    }

    #[inline]
    pub fn as_ice_lake(self) -> Option<Avx512<ICE_LAKE>> {
        ice_lake::get().then_some(Avx512(()))
    }
}

impl<const LEVEL: u8> Avx512<LEVEL> {
    #[inline(always)]
    pub fn avx2(self) -> Avx2 {
        // SAFETY: `detect` asks for all of AVX2's features too.
        unsafe { Avx2::assume() }
    }

    /// `splat` itself. A build's own flags may turn VBMI on, which [`ICE_LAKE`] avoids. A second use then
    /// keeps LLVM from making a byte shuffle of it.
    #[inline(always)]
    #[allow(
        clippy::extra_unused_type_parameters,
        reason = "only such flags need it"
    )]
    fn kept_whole<L: Element>(self, splat: __m512i) -> __m512i {
        #[cfg(all(target_feature = "avx512vbmi", not(miri)))]
        if const { L::LANE_BITS > 8 } {
            // SAFETY: there is no instruction.
            unsafe {
                core::arch::asm!("/* {} */", in(zmm_reg) splat, options(nomem, nostack, preserves_flags))
            };
        }
        splat
    }

    #[inline(always)]
    fn joined(self, low: __m256i, high: __m256i) -> __m512i {
        proven_by!(
            self,
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        )
    }

    /// The first `len` bytes, for `len < 64`.
    #[inline(always)]
    fn first(len: usize) -> __mmask64 {
        !(u64::MAX << (len % 64))
    }

    #[inline(always)]
    fn compare<L: Element, const RELATION: i32>(self, a: __m512i, b: __m512i) -> __m512i {
        proven_by!(
            self,
            match L::KIND {
                Kind::U8 => _mm512_movm_epi8(_mm512_cmp_epu8_mask::<RELATION>(a, b)),
                Kind::I8 => _mm512_movm_epi8(_mm512_cmp_epi8_mask::<RELATION>(a, b)),
                Kind::U16 => _mm512_movm_epi16(_mm512_cmp_epu16_mask::<RELATION>(a, b)),
                Kind::I16 => _mm512_movm_epi16(_mm512_cmp_epi16_mask::<RELATION>(a, b)),
                Kind::U32 => _mm512_movm_epi32(_mm512_cmp_epu32_mask::<RELATION>(a, b)),
                Kind::I32 => _mm512_movm_epi32(_mm512_cmp_epi32_mask::<RELATION>(a, b)),
            }
        )
    }

    #[inline(always)]
    fn nonzero_bytes(self, a: __m512i) -> u64 {
        proven_by!(self, _mm512_test_epi8_mask(a, a))
    }

    #[inline(always)]
    fn extract_bits(self, bits: u64, chosen: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        return proven_by!(self, _pext_u64(bits, chosen));
        #[cfg(target_arch = "x86")]
        return proven_by!(self, {
            let low = _pext_u32(bits as u32, chosen as u32);
            let high = _pext_u32((bits >> 32) as u32, (chosen >> 32) as u32);
            u64::from(low) | u64::from(high) << (chosen as u32).count_ones()
        });
    }
}
