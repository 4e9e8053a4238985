//! The examples' kernels as an expert would write them for AVX2, each with the arguments of its plain
//! loop. They assume sizes that need no tail, fuse floating-point steps, and multiply signed bytes by
//! a trick that is wrong for -128.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::cast;

use crate::hamming::plain::{INDEX_BITS, WORDS};
use crate::quantized::plain::{LEVELS, Nibbles, Q6K, Q8};
use crate::sgm::plain::{COMPARISONS, Costs, LARGE_STEP, PLACES, SMALL_STEP, pair};

/// Reads with no test of bounds, as such code does.
#[inline(always)]
unsafe fn read<T, V>(from: &[T], at: usize) -> V {
    debug_assert!(at * size_of::<T>() + size_of::<V>() <= size_of_val(from));
    // SAFETY: the benchmark's sizes are whole registers, so each kernel stays within its slices.
    unsafe { from.as_ptr().add(at).cast::<V>().read_unaligned() }
}

macro_rules! load {
    ($from:expr, $at:expr) => {
        // SAFETY: as in `read`.
        unsafe { read($from, $at) }
    };
}

macro_rules! store {
    ($to:expr, $at:expr, $value:expr) => {{
        let value = $value;
        // SAFETY: as in `read`.
        unsafe { _mm256_storeu_si256($to.as_mut_ptr().add($at).cast(), value) }
    }};
}

#[target_feature(enable = "avx2,f16c,fma")]
fn count_in_bytes(a: __m256i) -> __m256i {
    let table = cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
    let (low, high) = nibbles(a);
    _mm256_add_epi8(
        _mm256_shuffle_epi8(table, low),
        _mm256_shuffle_epi8(table, high),
    )
}

#[target_feature(enable = "avx2,f16c,fma")]
fn nibbles(a: __m256i) -> (__m256i, __m256i) {
    let four = _mm256_set1_epi8(15);
    (
        _mm256_and_si256(a, four),
        _mm256_and_si256(_mm256_srli_epi16::<4>(a), four),
    )
}

#[target_feature(enable = "avx2,f16c,fma")]
fn add_pairs(halves: __m256i) -> __m256i {
    _mm256_madd_epi16(halves, _mm256_set1_epi16(1))
}

#[target_feature(enable = "avx2,f16c,fma")]
fn signed_products(a: __m256i, b: __m256i) -> __m256i {
    _mm256_maddubs_epi16(_mm256_abs_epi8(a), _mm256_sign_epi8(b, a))
}

#[target_feature(enable = "avx2,f16c,fma")]
fn least_half(a: __m256i) -> __m128i {
    _mm_minpos_epu16(_mm_min_epu16(
        _mm256_castsi256_si128(a),
        _mm256_extracti128_si256::<1>(a),
    ))
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn nearest(words: &[u32], query: &[u32; WORDS]) -> u32 {
    let count = words.len() / WORDS;
    let (mut best, mut index) = (
        _mm256_set1_epi32(-1),
        _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
    );
    for first in (0..count).step_by(8) {
        let mut bytes = _mm256_setzero_si256();
        for (k, &word) in query.iter().enumerate() {
            let differing = _mm256_xor_si256(
                load!(words, k * count + first),
                _mm256_set1_epi32(word as i32),
            );
            bytes = _mm256_add_epi8(bytes, count_in_bytes(differing));
        }
        let distance = add_pairs(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)));
        best = _mm256_min_epu32(
            best,
            _mm256_or_si256(_mm256_slli_epi32::<{ INDEX_BITS as i32 }>(distance), index),
        );
        index = _mm256_add_epi32(index, _mm256_set1_epi32(8));
    }
    cast::<_, [u32; 8]>(best)
        .into_iter()
        .fold(u32::MAX, u32::min)
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn multiply(a: &[u32], b: &[u32], columns: usize, out: &mut [i32]) {
    let depth = b.len() / columns;
    for top in (0..a.len() / depth).step_by(4) {
        for column in (0..columns).step_by(16) {
            let mut sums = [[_mm256_setzero_si256(); 2]; 4];
            for k in 0..depth {
                let b: [__m256i; 2] = load!(b, k * columns + column);
                for (row, sums) in sums.iter_mut().enumerate() {
                    let a = _mm256_set1_epi32(load!(a, (top + row) * depth + k));
                    for (sum, b) in sums.iter_mut().zip(b) {
                        *sum = _mm256_add_epi32(*sum, add_pairs(signed_products(a, b)));
                    }
                }
            }
            for (row, [first, second]) in sums.into_iter().enumerate() {
                store!(out, (top + row) * columns + column, first);
                store!(out, (top + row) * columns + column + 8, second);
            }
        }
    }
}

#[target_feature(enable = "avx2,f16c,fma")]
fn scale(bytes: &[u8], at: usize) -> __m256 {
    _mm256_cvtph_ps(_mm_set1_epi16(load!(bytes, at)))
}

#[target_feature(enable = "avx2,f16c,fma")]
fn total(sums: __m256) -> f32 {
    cast::<_, [f32; 8]>(sums).into_iter().sum()
}

/// Two blocks at a time, each with a sum of its own.
#[target_feature(enable = "avx2,f16c,fma")]
fn dot_nibbles(x: &[Nibbles], y: &[Q8], weights: impl Fn(__m256i) -> __m256i) -> f32 {
    let mut sums = [_mm256_setzero_ps(); 2];
    for (x, y) in x.as_chunks::<2>().0.iter().zip(y.as_chunks::<2>().0) {
        for (sum, (x, y)) in sums.iter_mut().zip(x.iter().zip(y)) {
            let packed = load!(x, 2);
            let codes = _mm256_set_m128i(_mm_srli_epi16::<4>(packed), packed);
            let weights = weights(_mm256_and_si256(codes, _mm256_set1_epi8(15)));
            let products = _mm256_cvtepi32_ps(add_pairs(signed_products(weights, load!(y, 2))));
            *sum = _mm256_fmadd_ps(_mm256_mul_ps(scale(x, 0), scale(y, 0)), products, *sum);
        }
    }
    total(_mm256_add_ps(sums[0], sums[1]))
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn q4_0(x: &[Nibbles], y: &[Q8]) -> f32 {
    dot_nibbles(x, y, |codes| _mm256_sub_epi8(codes, _mm256_set1_epi8(8)))
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn iq4_nl(x: &[Nibbles], y: &[Q8]) -> f32 {
    dot_nibbles(x, y, |codes| _mm256_shuffle_epi8(cast([LEVELS; 2]), codes))
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn q6_k(x: &[Q6K], y: &[[Q8; 8]]) -> f32 {
    let mut sums = _mm256_setzero_ps();
    for (x, y) in x.iter().zip(y) {
        let mut sum = _mm256_setzero_ps();
        for half in 0..2 {
            let (first, second) = (
                nibbles(load!(x, 64 * half)),
                nibbles(load!(x, 64 * half + 32)),
            );
            let high = load!(x, 128 + 32 * half);
            let highs = [
                _mm256_slli_epi16::<4>(high),
                _mm256_slli_epi16::<2>(high),
                high,
                _mm256_srli_epi16::<2>(high),
            ];
            let scales = _mm256_broadcastsi128_si256(_mm_cvtepi8_epi16(_mm_cvtsi64_si128(load!(
                x,
                192 + 8 * half
            ))));
            for (quarter, low) in [first.0, second.0, first.1, second.1]
                .into_iter()
                .enumerate()
            {
                let y = &y[4 * half + quarter];
                let codes = _mm256_or_si256(
                    low,
                    _mm256_and_si256(highs[quarter], _mm256_set1_epi8(0x30)),
                );
                let offsets = _mm256_maddubs_epi16(_mm256_set1_epi8(32), load!(y, 2));
                let products = _mm256_sub_epi16(_mm256_maddubs_epi16(codes, load!(y, 2)), offsets);
                let own: [u8; 32] = from_fn(|i| (4 * quarter + i / 16 * 2 + i % 2) as u8);
                let scaled = _mm256_madd_epi16(products, _mm256_shuffle_epi8(scales, cast(own)));
                sum = _mm256_fmadd_ps(scale(y, 0), _mm256_cvtepi32_ps(scaled), sum);
            }
        }
        sums = _mm256_fmadd_ps(scale(x, 208), sum, sums);
    }
    total(sums)
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn census(image: &[u8], stride: usize, out: &mut [u32]) {
    for x in (0..out.len()).step_by(32) {
        let mut bytes = [_mm256_setzero_si256(); 4];
        for (byte, bits) in bytes.iter_mut().enumerate() {
            for bit in (8 * byte..COMPARISONS.min(8 * byte + 8)).rev() {
                let [first, opposite] = pair(bit, stride);
                let excess = _mm256_subs_epu8(load!(image, x + first), load!(image, x + opposite));
                *bits = _mm256_add_epi8(
                    _mm256_add_epi8(*bits, *bits),
                    _mm256_min_epu8(excess, _mm256_set1_epi8(1)),
                );
            }
        }
        let [a, b, c, d] = bytes;
        let halves = [
            (_mm256_unpacklo_epi8(a, b), _mm256_unpacklo_epi8(c, d)),
            (_mm256_unpackhi_epi8(a, b), _mm256_unpackhi_epi8(c, d)),
        ];
        for (part, (low, high)) in halves.into_iter().enumerate() {
            let (first, second) = (
                _mm256_unpacklo_epi16(low, high),
                _mm256_unpackhi_epi16(low, high),
            );
            store!(
                out,
                x + 8 * part,
                _mm256_permute2x128_si256::<0x20>(first, second)
            );
            store!(
                out,
                x + 8 * part + 16,
                _mm256_permute2x128_si256::<0x31>(first, second)
            );
        }
    }
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn costs(left: &[u32], right: &[u32], out: &mut [Costs]) {
    for (x, (&left, costs)) in left.iter().zip(out).enumerate() {
        for place in (0..PLACES).step_by(32) {
            let count = |i: usize| {
                let differing = _mm256_xor_si256(
                    load!(right, x + place + 8 * i),
                    _mm256_set1_epi32(left as i32),
                );
                add_pairs(_mm256_maddubs_epi16(
                    count_in_bytes(differing),
                    _mm256_set1_epi8(1),
                ))
            };
            let bytes = _mm256_packus_epi16(
                _mm256_packs_epi32(count(0), count(1)),
                _mm256_packs_epi32(count(2), count(3)),
            );
            store!(
                costs,
                place,
                _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
            );
        }
    }
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn path(costs: &[Costs], pixels: impl Iterator<Item = usize>, sums: &mut [Costs]) {
    let (edge, zero) = (_mm256_set1_epi8(-1), _mm256_setzero_si256());
    let (mut last, mut least) = ([edge, zero, zero, zero, zero, edge], zero);
    for pixel in pixels {
        let (before, costs, sums, mut lowest) = (last, &costs[pixel], &mut sums[pixel], edge);
        for i in 0..4 {
            let here = before[i + 1];
            let below =
                _mm256_alignr_epi8::<15>(here, _mm256_permute2x128_si256::<0x21>(before[i], here));
            let above = _mm256_alignr_epi8::<1>(
                _mm256_permute2x128_si256::<0x21>(here, before[i + 2]),
                here,
            );
            let beside = _mm256_add_epi8(
                _mm256_min_epu8(below, above),
                _mm256_set1_epi8(SMALL_STEP as i8),
            );
            let step = _mm256_sub_epi8(_mm256_min_epu8(here, beside), least);
            last[i + 1] = _mm256_add_epi8(
                load!(costs, 32 * i),
                _mm256_min_epu8(step, _mm256_set1_epi8(LARGE_STEP as i8)),
            );
            store!(
                sums,
                32 * i,
                _mm256_adds_epu8(load!(sums, 32 * i), last[i + 1])
            );
            lowest = _mm256_min_epu8(lowest, last[i + 1]);
        }
        least = _mm256_broadcastb_epi8(least_half(_mm256_min_epu8(
            lowest,
            _mm256_srli_epi16::<8>(lowest),
        )));
    }
}

#[target_feature(enable = "avx2,f16c,fma")]
pub fn winners(sums: &[Costs], out: &mut [u8]) {
    let places: [__m256i; 4] = cast(from_fn::<u8, PLACES, _>(|place| place as u8));
    for (sums, winner) in sums.iter().zip(out) {
        let mut keys = _mm256_set1_epi16(-1);
        for (i, places) in places.into_iter().enumerate() {
            let sums = load!(sums, 32 * i);
            keys = _mm256_min_epu16(
                keys,
                _mm256_min_epu16(
                    _mm256_unpacklo_epi8(places, sums),
                    _mm256_unpackhi_epi8(places, sums),
                ),
            );
        }
        *winner = _mm_cvtsi128_si32(least_half(keys)) as u8;
    }
}
