/* CUDA's integer SIMD intrinsics for any processor, under their own names and types.
 *
 * One header for C99 and C++, with nothing to link. It uses SSE2, NEON or Arm's DSP instructions
 * where the compiler has them, and plain C elsewhere or if BYTELANE_CUDA_PORTABLE is defined.
 * BYTELANE_CUDA_PATH says which. Under nvcc it defines nothing. Names that start with blc_ or BLC_
 * are private. The manual is docs/cuda-header.md.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#if !defined(BYTELANE_CUDA_H) && !defined(__CUDACC__)
#define BYTELANE_CUDA_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* CUDA's int and unsigned int. Where int has 16 bits, as on an AVR, they are long. */
#if INT_MAX == 0x7FFFFFFF
typedef int blc_int;
typedef unsigned int blc_uint;
#else
typedef int32_t blc_int;
typedef uint32_t blc_uint;
#endif

#ifdef __GNUC__
#define BLC_INLINE static inline __attribute__((always_inline, unused))
#else
#define BLC_INLINE static inline
#endif

/* ---- Instruction sets ----
 *
 * BLC_BY_PATH keeps one of four expressions. In them a and b are words of n lanes, and n is a
 * constant, 2 or 4, so that no test of it is left after inlining. */

#if defined(BYTELANE_CUDA_PORTABLE)
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define BYTELANE_CUDA_PATH "sse2"
#define BLC_BY_PATH(sse2, neon, dsp, plain) (sse2)
#include <emmintrin.h>
#ifdef __SSE4_1__
#include <smmintrin.h>
#endif
#define BLC_XMM(word) _mm_cvtsi32_si128((int)(word))
#define BLC_SSE_ONE(op) (blc_uint) _mm_cvtsi128_si32(_mm_##op(BLC_XMM(a), BLC_XMM(b)))
#define BLC_SSE(op) (n == 4 ? BLC_SSE_ONE(op##8) : BLC_SSE_ONE(op##16))
BLC_INLINE __m128i blc_bytes_to_halves(blc_uint word, bool is_signed) {
    __m128i x = BLC_XMM(word);
#ifdef __SSE4_1__
    if (is_signed) return _mm_cvtepi8_epi16(x);
#endif
    return is_signed ? _mm_srai_epi16(_mm_unpacklo_epi8(x, x), 8) : _mm_unpacklo_epi8(x, _mm_setzero_si128());
}
BLC_INLINE blc_uint blc_dot(blc_uint a, bool a_signed, blc_uint b, bool b_signed, blc_uint c) {
    __m128i pairs = _mm_madd_epi16(blc_bytes_to_halves(a, a_signed), blc_bytes_to_halves(b, b_signed));
    return c + (blc_uint)_mm_cvtsi128_si32(_mm_add_epi32(pairs, _mm_srli_epi64(pairs, 32)));
}
#ifdef __SSE4_1__
#define BLC_LOOK_UP(table, indices) \
    (blc_uint) _mm_cvtsi128_si32(_mm_shuffle_epi8(_mm_set_epi64x(0, (long long)(table)), BLC_XMM(indices)))
#endif

/* Before NEON, since these need no moves to other registers. Clang also names the feature for Thumb-1
 * code, which cannot reach it. */
#elif defined(__ARM_FEATURE_SIMD32) && defined(__GNUC__) && (defined(__thumb2__) || !defined(__thumb__))
#define BYTELANE_CUDA_PATH "dsp"
#define BLC_BY_PATH(sse2, neon, dsp, plain) (dsp)
#define BLC_ASM(code, x, y, z) \
    __extension__({ blc_uint out; __asm__(code : "=&r"(out) : "r"(x), "r"(y), "r"(z) : "cc"); out; })
#define BLC_DSP_ONE(op) \
    __extension__({ blc_uint out; __asm__(op " %0, %1, %2" : "=r"(out) : "r"(a), "r"(b) : "cc"); out; })
#define BLC_DSP(op) (n == 4 ? BLC_DSP_ONE(op "8") : BLC_DSP_ONE(op "16"))
/* All ones in each lane where a > b: b - a leaves a flag in the others. */
#define BLC_DSP_ABOVE(sign) \
    (n == 4 ? BLC_ASM(sign "sub8 %0, %2, %1\n\tmvn %0, #0\n\tsel %0, %3, %0", a, b, 0) \
            : BLC_ASM(sign "sub16 %0, %2, %1\n\tmvn %0, #0\n\tsel %0, %3, %0", a, b, 0))
/* An instruction of a alone, and one of three operands. Neither needs a register apart from theirs. */
#define BLC_DSP_UNARY(code) __extension__({ blc_uint out; __asm__(code : "=r"(out) : "r"(a)); out; })
#define BLC_DSP_SUM(op, x, y) __asm__(op " %0, %1, %2, %0" : "+r"(c) : "r"(x), "r"(y))
BLC_INLINE blc_uint blc_even_bytes(blc_uint a, bool is_signed) {
    return is_signed ? BLC_DSP_UNARY("sxtb16 %0, %1") : BLC_DSP_UNARY("uxtb16 %0, %1");
}
BLC_INLINE blc_uint blc_odd_bytes(blc_uint a, bool is_signed) {
    return is_signed ? BLC_DSP_UNARY("sxtb16 %0, %1, ror #8") : BLC_DSP_UNARY("uxtb16 %0, %1, ror #8");
}
BLC_INLINE blc_uint blc_dot(blc_uint a, bool a_signed, blc_uint b, bool b_signed, blc_uint c) {
    BLC_DSP_SUM("smlad", blc_even_bytes(a, a_signed), blc_even_bytes(b, b_signed));
    BLC_DSP_SUM("smlad", blc_odd_bytes(a, a_signed), blc_odd_bytes(b, b_signed));
    return c;
}

#elif defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define BYTELANE_CUDA_PATH "neon"
#define BLC_BY_PATH(sse2, neon, dsp, plain) (neon)
#include <arm_neon.h>
#define BLC_D(type, word) vreinterpret_##type##_u32(vdup_n_u32(word))
#define BLC_NEON_ONE(op, in, out) vget_lane_u32(vreinterpret_u32_##out(op##_##in(BLC_D(in, a), BLC_D(in, b))), 0)
#define BLC_NEON(op, in, out) (n == 4 ? BLC_NEON_ONE(op, in##8, out##8) : BLC_NEON_ONE(op, in##16, out##16))
BLC_INLINE int16x4_t blc_bytes_to_halves(blc_uint word, bool is_signed) {
    return vget_low_s16(is_signed ? vmovl_s8(BLC_D(s8, word)) : vreinterpretq_s16_u16(vmovl_u8(BLC_D(u8, word))));
}
BLC_INLINE blc_uint blc_dot(blc_uint a, bool a_signed, blc_uint b, bool b_signed, blc_uint c) {
    int32x4_t products = vmull_s16(blc_bytes_to_halves(a, a_signed), blc_bytes_to_halves(b, b_signed));
    int32x2_t pairs = vadd_s32(vget_low_s32(products), vget_high_s32(products));
#ifdef __ARM_FEATURE_DOTPROD
    if (a_signed && b_signed) return c + (blc_uint)vget_lane_s32(vdot_s32(vdup_n_s32(0), BLC_D(s8, a), BLC_D(s8, b)), 0);
#endif
    return c + (blc_uint)vget_lane_s32(vpadd_s32(pairs, pairs), 0);
}
#define BLC_LOOK_UP(table, indices) vget_lane_u32(vreinterpret_u32_u8(vtbl1_u8(vcreate_u8(table), BLC_D(u8, indices))), 0)
#endif

#ifndef BYTELANE_CUDA_PATH
#define BYTELANE_CUDA_PATH "portable"
#define BLC_BY_PATH(sse2, neon, dsp, plain) (plain)
#endif

#if defined(__GNUC__) && INT_MAX == 0x7FFFFFFF && !defined(BYTELANE_CUDA_PORTABLE)
#define BLC_BUILTINS
#endif

/* ---- Helpers ---- */

#define BLC_BITS (32 / n)
#define BLC_ONES (n == 4 ? (blc_uint)0x01010101 : (blc_uint)0x00010001)
#define BLC_TOPS (BLC_ONES << (BLC_BITS - 1))

/* Fills each lane with its top bit. */
BLC_INLINE blc_uint blc_spread(int n, blc_uint word) {
    blc_uint tops = word & BLC_TOPS;
    return (tops << 1) - (tops >> (BLC_BITS - 1));
}
BLC_INLINE blc_uint blc_choose(blc_uint by, blc_uint set, blc_uint clear) { return clear ^ (by & (set ^ clear)); }
/* A wrapped result, with the limit of a's sign in the lanes whose top bit is set in overflows. */
BLC_INLINE blc_uint blc_clamp(int n, blc_uint wrapped, blc_uint overflows, blc_uint a) {
    return blc_choose(blc_spread(n, overflows), ~BLC_TOPS + (a >> (BLC_BITS - 1) & BLC_ONES), wrapped);
}
BLC_INLINE blc_int blc_byte(blc_uint word, int i, bool is_signed) {
    return is_signed ? (int8_t)(word >> 8 * i) : (blc_int)(word >> 8 * i & 0xFF);
}
BLC_INLINE blc_int blc_half(blc_uint word, int i, bool is_signed) {
    return is_signed ? (int16_t)(word >> 16 * i) : (blc_int)(word >> 16 * i & 0xFFFF);
}
BLC_INLINE blc_uint blc_sum(int n, blc_uint word) {
    if (n == 4) word = (word & 0x00FF00FF) + (word >> 8 & 0x00FF00FF);
    return (word & 0xFFFF) + (word >> 16);
}

/* ---- Lane arithmetic: SSE2, NEON, DSP, and then plain C ---- */

#define BLC_LANES(name, result) BLC_INLINE blc_uint name(int n, blc_uint a, blc_uint b) { return result; }
#define BLC_PATHS(name, sse2, neon, dsp, plain) BLC_LANES(name, BLC_BY_PATH(sse2, neon, dsp, plain))
/* An operation on lanes of the other sign. Flipping the top bits maps one order onto the other. */
#define BLC_FLIPPED(op) op(n, a ^ BLC_TOPS, b ^ BLC_TOPS)

BLC_LANES(blc_half_difference, (a ^ b) >> 1 & ~BLC_TOPS)
BLC_PATHS(blc_add, BLC_SSE(add_epi), BLC_NEON(vadd, u, u), BLC_DSP("uadd"),
          ((a & ~BLC_TOPS) + (b & ~BLC_TOPS)) ^ ((a ^ b) & BLC_TOPS))
BLC_PATHS(blc_sub, BLC_SSE(sub_epi), BLC_NEON(vsub, u, u), BLC_DSP("usub"),
          ((a | BLC_TOPS) - (b & ~BLC_TOPS)) ^ ((a ^ ~b) & BLC_TOPS))
BLC_PATHS(blc_haddu, (a & b) + blc_half_difference(n, a, b), BLC_NEON(vhadd, u, u), BLC_DSP("uhadd"),
          (a & b) + blc_half_difference(n, a, b))
BLC_PATHS(blc_avgu, BLC_SSE(avg_epu), BLC_NEON(vrhadd, u, u), ~blc_haddu(n, ~a, ~b),
          (a | b) - blc_half_difference(n, a, b))
/* a + ~b carries exactly where a > b. */
BLC_PATHS(blc_gts, BLC_SSE(cmpgt_epi), BLC_NEON(vcgt, s, u), BLC_DSP_ABOVE("s"),
          blc_spread(n, blc_haddu(n, a ^ BLC_TOPS, ~b ^ BLC_TOPS)))
BLC_PATHS(blc_gtu, BLC_FLIPPED(blc_gts), BLC_NEON(vcgt, u, u), BLC_DSP_ABOVE("u"), blc_spread(n, blc_haddu(n, a, ~b)))
BLC_PATHS(blc_ne, ~BLC_SSE(cmpeq_epi), ~BLC_NEON(vceq, u, u), blc_gtu(n, a ^ b, 0),
          blc_spread(n, (((a ^ b) & ~BLC_TOPS) + ~BLC_TOPS) | (a ^ b)))
BLC_PATHS(blc_addus, BLC_SSE(adds_epu), BLC_NEON(vqadd, u, u), BLC_DSP("uqadd"), blc_add(n, a, b) | blc_gtu(n, a, ~b))
BLC_PATHS(blc_subus, BLC_SSE(subs_epu), BLC_NEON(vqsub, u, u), BLC_DSP("uqsub"), blc_sub(n, a, b) & blc_gtu(n, a, b))
BLC_PATHS(blc_addss, BLC_SSE(adds_epi), BLC_NEON(vqadd, s, s), BLC_DSP("qadd"),
          blc_clamp(n, blc_add(n, a, b), ~(a ^ b) & (a ^ blc_add(n, a, b)), a))
BLC_PATHS(blc_subss, BLC_SSE(subs_epi), BLC_NEON(vqsub, s, s), BLC_DSP("qsub"),
          blc_clamp(n, blc_sub(n, a, b), (a ^ b) & (a ^ blc_sub(n, a, b)), a))
BLC_PATHS(blc_maxu, n == 4 ? BLC_SSE_ONE(max_epu8) : b + blc_subus(n, a, b), BLC_NEON(vmax, u, u),
          b + blc_subus(n, a, b), blc_choose(blc_gtu(n, a, b), a, b))
BLC_PATHS(blc_minu, n == 4 ? BLC_SSE_ONE(min_epu8) : a - blc_subus(n, a, b), BLC_NEON(vmin, u, u),
          a - blc_subus(n, a, b), blc_choose(blc_gtu(n, a, b), b, a))
BLC_PATHS(blc_maxs, n == 2 ? BLC_SSE_ONE(max_epi16) : BLC_FLIPPED(blc_maxu) ^ BLC_TOPS, BLC_NEON(vmax, s, s),
          blc_choose(blc_gts(n, a, b), a, b), blc_choose(blc_gts(n, a, b), a, b))
BLC_PATHS(blc_mins, n == 2 ? BLC_SSE_ONE(min_epi16) : BLC_FLIPPED(blc_minu) ^ BLC_TOPS, BLC_NEON(vmin, s, s),
          blc_choose(blc_gts(n, a, b), b, a), blc_choose(blc_gts(n, a, b), b, a))
/* Inverting both lanes reverses their order. */
BLC_PATHS(blc_absdiffu, blc_subus(n, a, b) | blc_subus(n, b, a), BLC_NEON(vabd, u, u),
          blc_subus(n, a, b) | blc_subus(n, b, a), (a ^ blc_gtu(n, b, a)) - (b ^ blc_gtu(n, b, a)))
BLC_PATHS(blc_sadu, n == 4 ? BLC_SSE_ONE(sad_epu8) : blc_sum(n, blc_absdiffu(n, a, b)), blc_sum(n, blc_absdiffu(n, a, b)),
          n == 4 ? BLC_DSP_ONE("usad8") : blc_sum(n, blc_absdiffu(n, a, b)), blc_sum(n, blc_absdiffu(n, a, b)))
/* Ties go away from zero: a tie is rounded down, and then up again unless it is negative. */
BLC_INLINE blc_uint blc_avgs(int n, blc_uint a, blc_uint b) {
    blc_uint biased = BLC_FLIPPED(blc_haddu);
    return (biased + ((a ^ b) & biased >> (BLC_BITS - 1) & BLC_ONES)) ^ BLC_TOPS;
}

/* ---- The classic intrinsics ---- */

#define BLC_UNARY(two, four, result) \
    BLC_INLINE blc_uint two(blc_uint a) { const int n = 2; return result; } \
    BLC_INLINE blc_uint four(blc_uint a) { const int n = 4; return result; }
#define BLC_BINARY(two, four, result) \
    BLC_INLINE blc_uint two(blc_uint a, blc_uint b) { const int n = 2; return result; } \
    BLC_INLINE blc_uint four(blc_uint a, blc_uint b) { const int n = 4; return result; }
#define BLC_COMPARE(cmp2, cmp4, set2, set4, mask) BLC_BINARY(cmp2, cmp4, mask) BLC_BINARY(set2, set4, (mask) & BLC_ONES)

BLC_UNARY(__vneg2, __vneg4, blc_sub(n, 0, a))
BLC_UNARY(__vnegss2, __vnegss4, blc_subss(n, 0, a))
BLC_UNARY(__vabs2, __vabs4, blc_minu(n, a, blc_sub(n, 0, a)))
BLC_UNARY(__vabsss2, __vabsss4, blc_maxs(n, a, blc_subss(n, 0, a)))
BLC_BINARY(__vadd2, __vadd4, blc_add(n, a, b))
BLC_BINARY(__vaddus2, __vaddus4, blc_addus(n, a, b))
BLC_BINARY(__vaddss2, __vaddss4, blc_addss(n, a, b))
BLC_BINARY(__vsub2, __vsub4, blc_sub(n, a, b))
BLC_BINARY(__vsubus2, __vsubus4, blc_subus(n, a, b))
BLC_BINARY(__vsubss2, __vsubss4, blc_subss(n, a, b))
BLC_BINARY(__vabsdiffu2, __vabsdiffu4, blc_absdiffu(n, a, b))
BLC_BINARY(__vabsdiffs2, __vabsdiffs4, BLC_FLIPPED(blc_absdiffu))
BLC_BINARY(__vsadu2, __vsadu4, blc_sadu(n, a, b))
BLC_BINARY(__vsads2, __vsads4, BLC_FLIPPED(blc_sadu))
BLC_BINARY(__vhaddu2, __vhaddu4, blc_haddu(n, a, b))
BLC_BINARY(__vavgu2, __vavgu4, blc_avgu(n, a, b))
BLC_BINARY(__vavgs2, __vavgs4, blc_avgs(n, a, b))
BLC_BINARY(__vminu2, __vminu4, blc_minu(n, a, b))
BLC_BINARY(__vmins2, __vmins4, blc_mins(n, a, b))
BLC_BINARY(__vmaxu2, __vmaxu4, blc_maxu(n, a, b))
BLC_BINARY(__vmaxs2, __vmaxs4, blc_maxs(n, a, b))
BLC_COMPARE(__vcmpeq2, __vcmpeq4, __vseteq2, __vseteq4, ~blc_ne(n, a, b))
BLC_COMPARE(__vcmpne2, __vcmpne4, __vsetne2, __vsetne4, blc_ne(n, a, b))
BLC_COMPARE(__vcmpgtu2, __vcmpgtu4, __vsetgtu2, __vsetgtu4, blc_gtu(n, a, b))
BLC_COMPARE(__vcmpgts2, __vcmpgts4, __vsetgts2, __vsetgts4, blc_gts(n, a, b))
BLC_COMPARE(__vcmpltu2, __vcmpltu4, __vsetltu2, __vsetltu4, blc_gtu(n, b, a))
BLC_COMPARE(__vcmplts2, __vcmplts4, __vsetlts2, __vsetlts4, blc_gts(n, b, a))
BLC_COMPARE(__vcmpgeu2, __vcmpgeu4, __vsetgeu2, __vsetgeu4, ~blc_gtu(n, b, a))
BLC_COMPARE(__vcmpges2, __vcmpges4, __vsetges2, __vsetges4, ~blc_gts(n, b, a))
BLC_COMPARE(__vcmpleu2, __vcmpleu4, __vsetleu2, __vsetleu4, ~blc_gtu(n, a, b))
BLC_COMPARE(__vcmples2, __vcmples4, __vsetles2, __vsetles4, ~blc_gts(n, a, b))

/* ---- DPX ---- */

#define BLC_FN1(out, name, in, result) BLC_INLINE out name(in a) { return (out)(result); }
#define BLC_FN2(type, name, result) BLC_INLINE type name(type a, type b) { return (type)(result); }
#define BLC_FN3(type, name, result) BLC_INLINE type name(type a, type b, type c) { return (type)(result); }

BLC_FN2(blc_int, blc_max_s32, a > b ? a : b)
BLC_FN2(blc_int, blc_min_s32, a < b ? a : b)
BLC_FN2(blc_int, blc_add_s32, (blc_uint)a + (blc_uint)b)
BLC_FN2(blc_uint, blc_max_u32, a > b ? a : b)
BLC_FN2(blc_uint, blc_min_u32, a < b ? a : b)
BLC_FN2(blc_uint, blc_add_u32, a + b)

#define BLC_DPX(type, three, with_sum, pick, add) \
    BLC_FN3(type, three, pick(pick(a, b), c)) BLC_FN3(type, with_sum, pick(add(a, b), c))
#define BLC_RELU(type, two, three, with_sum, pick, add, max) \
    BLC_FN2(type, two, max(pick(a, b), 0)) BLC_FN3(type, three, two(pick(a, b), c)) BLC_FN3(type, with_sum, two(add(a, b), c))
#define BLC_PREDICATE(type, name, pick) \
    BLC_INLINE type name(type a, type b, bool *pred) { *pred = pick(a, b) == a; return pick(a, b); }
#define BLC_PREDICATES(name, pick) \
    BLC_INLINE blc_uint name(blc_uint a, blc_uint b, bool *pred_hi, bool *pred_lo) { \
        blc_uint picked = pick(a, b); \
        *pred_hi = (picked ^ a) >> 16 == 0; \
        *pred_lo = ((picked ^ a) & 0xFFFF) == 0; \
        return picked; \
    }

BLC_DPX(blc_int, __vimax3_s32, __viaddmax_s32, blc_max_s32, blc_add_s32)
BLC_DPX(blc_int, __vimin3_s32, __viaddmin_s32, blc_min_s32, blc_add_s32)
BLC_DPX(blc_uint, __vimax3_u32, __viaddmax_u32, blc_max_u32, blc_add_u32)
BLC_DPX(blc_uint, __vimin3_u32, __viaddmin_u32, blc_min_u32, blc_add_u32)
BLC_DPX(blc_uint, __vimax3_s16x2, __viaddmax_s16x2, __vmaxs2, __vadd2)
BLC_DPX(blc_uint, __vimin3_s16x2, __viaddmin_s16x2, __vmins2, __vadd2)
BLC_DPX(blc_uint, __vimax3_u16x2, __viaddmax_u16x2, __vmaxu2, __vadd2)
BLC_DPX(blc_uint, __vimin3_u16x2, __viaddmin_u16x2, __vminu2, __vadd2)
BLC_RELU(blc_int, __vimax_s32_relu, __vimax3_s32_relu, __viaddmax_s32_relu, blc_max_s32, blc_add_s32, blc_max_s32)
BLC_RELU(blc_int, __vimin_s32_relu, __vimin3_s32_relu, __viaddmin_s32_relu, blc_min_s32, blc_add_s32, blc_max_s32)
BLC_RELU(blc_uint, __vimax_s16x2_relu, __vimax3_s16x2_relu, __viaddmax_s16x2_relu, __vmaxs2, __vadd2, __vmaxs2)
BLC_RELU(blc_uint, __vimin_s16x2_relu, __vimin3_s16x2_relu, __viaddmin_s16x2_relu, __vmins2, __vadd2, __vmaxs2)
BLC_PREDICATE(blc_int, __vibmax_s32, blc_max_s32)
BLC_PREDICATE(blc_int, __vibmin_s32, blc_min_s32)
BLC_PREDICATE(blc_uint, __vibmax_u32, blc_max_u32)
BLC_PREDICATE(blc_uint, __vibmin_u32, blc_min_u32)
BLC_PREDICATES(__vibmax_s16x2, __vmaxs2)
BLC_PREDICATES(__vibmin_s16x2, __vmins2)
BLC_PREDICATES(__vibmax_u16x2, __vmaxu2)
BLC_PREDICATES(__vibmin_u16x2, __vminu2)

/* ---- Dot products ---- */

BLC_INLINE blc_uint blc_dp4a(blc_uint a, bool a_signed, blc_uint b, bool b_signed, blc_uint c) {
#define BLC_TERM(i) (blc_byte(a, i, a_signed) * blc_byte(b, i, b_signed))
#define BLC_DOT blc_dot(a, a_signed, b, b_signed, c)
    return BLC_BY_PATH(BLC_DOT, BLC_DOT, BLC_DOT, c + (blc_uint)(BLC_TERM(0) + BLC_TERM(1) + BLC_TERM(2) + BLC_TERM(3)));
}
BLC_INLINE blc_uint blc_dp2a(blc_uint a, bool a_signed, blc_uint b, bool b_signed, blc_uint c, int first) {
#ifdef BLC_DSP_SUM
    /* These take signed halves. The low and the high form of one word share its even and odd bytes. */
    if (a_signed) {
        blc_uint even = blc_even_bytes(b, b_signed), odd = blc_odd_bytes(b, b_signed);
        if (first == 0) {
            BLC_DSP_SUM("smlabb", a, even);
            BLC_DSP_SUM("smlatb", a, odd);
        } else {
            BLC_DSP_SUM("smlabt", a, even);
            BLC_DSP_SUM("smlatt", a, odd);
        }
        return c;
    }
#endif
    return c + (blc_uint)(blc_half(a, 0, a_signed) * blc_byte(b, first, b_signed) +
                          blc_half(a, 1, a_signed) * blc_byte(b, first + 1, b_signed));
}
#define blc_dp2a_lo(a, a_signed, b, b_signed, c) blc_dp2a(a, a_signed, b, b_signed, c, 0)
#define blc_dp2a_hi(a, a_signed, b, b_signed, c) blc_dp2a(a, a_signed, b, b_signed, c, 2)

/* As in PTX, the names with types give those of a and b, and the sum is signed if either is. */
#define BLC_TYPED_DOT(name, dot, sum_type, a_type, a_signed, b_type, b_signed) \
    BLC_INLINE sum_type name(a_type a, b_type b, sum_type c) { \
        return (sum_type)dot((blc_uint)a, a_signed, (blc_uint)b, b_signed, (blc_uint)c); \
    }
#define BLC_DOTS(uu, us, su, ss, dot) \
    BLC_TYPED_DOT(uu, dot, blc_uint, blc_uint, false, blc_uint, false) \
    BLC_TYPED_DOT(us, dot, blc_int, blc_uint, false, blc_int, true) \
    BLC_TYPED_DOT(su, dot, blc_int, blc_int, true, blc_uint, false) \
    BLC_TYPED_DOT(ss, dot, blc_int, blc_int, true, blc_int, true)

BLC_DOTS(__dp4a_u32_u32, __dp4a_u32_s32, __dp4a_s32_u32, __dp4a_s32_s32, blc_dp4a)
BLC_DOTS(__dp2a_lo_u32_u32, __dp2a_lo_u32_s32, __dp2a_lo_s32_u32, __dp2a_lo_s32_s32, blc_dp2a_lo)
BLC_DOTS(__dp2a_hi_u32_u32, __dp2a_hi_u32_s32, __dp2a_hi_s32_u32, __dp2a_hi_s32_s32, blc_dp2a_hi)

/* CUDA overloads the bare names on int and unsigned, and refuses a mixture. An operand's sign is 1 if it is
 * signed, 2 if not, and 0 if it has over 32 bits. A long of 32 bits counts, since int32_t is one on many
 * microcontrollers. */
#ifdef __cplusplus
extern "C++" {
#define BLC_OVERLOADS(name) \
    BLC_FN3(blc_int, name, name##_s32_s32(a, b, c)) BLC_FN3(blc_uint, name, name##_u32_u32(a, b, c))
BLC_OVERLOADS(__dp4a)
BLC_OVERLOADS(__dp2a_lo)
BLC_OVERLOADS(__dp2a_hi)

#if __cplusplus >= 201103L || defined(_MSC_VER)
template <class T, class Word = decltype(T() % 1)> struct blc_sign {
    static const int value = sizeof(Word) > 4 ? 0 : Word(-1) > Word(0) ? 2 : 1;
};
template <int signs> struct blc_word_of {
    static_assert(signs == 1, "cast all three operands to int, or all to unsigned");
    typedef blc_int type;
};
template <> struct blc_word_of<2> { typedef blc_uint type; };
#define BLC_INTEGER_DOT(name) \
    template <class A, class B, class C, class = decltype(A() % 1), \
              class Word = typename blc_word_of<blc_sign<A>::value | blc_sign<B>::value | blc_sign<C>::value>::type> \
    BLC_INLINE Word name(A a, B b, C c) { return name((Word)a, (Word)b, (Word)c); }
BLC_INTEGER_DOT(__dp4a)
BLC_INTEGER_DOT(__dp2a_lo)
BLC_INTEGER_DOT(__dp2a_hi)

/* char4, uchar4, short2 and ushort2 are the caller's: any structure with CUDA's members will do.
 * Plain char is taken as signed, as CUDA's char4 is. */
blc_int blc_sum_type(signed char);
blc_int blc_sum_type(char);
blc_uint blc_sum_type(unsigned char);
template <class Bytes, class Word = decltype(blc_sum_type(Bytes().w))> BLC_INLINE Word blc_word(Bytes v) {
    return (Word)((uint8_t)v.x | (blc_uint)(uint8_t)v.y << 8 | (blc_uint)(uint8_t)v.z << 16 | (blc_uint)(uint8_t)v.w << 24);
}
#define BLC_VECTOR_DOT(name, a_word) \
    template <class Lanes, class Bytes> \
    BLC_INLINE auto name(Lanes a, Bytes b, decltype(blc_word(b)) c) -> decltype(c) { return name((decltype(c))(a_word), blc_word(b), c); }
BLC_VECTOR_DOT(__dp4a, blc_word(a))
BLC_VECTOR_DOT(__dp2a_lo, (uint16_t)a.x | (blc_uint)(uint16_t)a.y << 16)
BLC_VECTOR_DOT(__dp2a_hi, (uint16_t)a.x | (blc_uint)(uint16_t)a.y << 16)
#endif
}

#else
/* Calling this is an error, in which the compiler shows its name. */
extern struct blc_cast_all_three_operands_to_int_or_all_to_unsigned { char unused; }
    blc_cast_all_three_operands_to_int_or_all_to_unsigned;
#define BLC_SIGN(x) \
    _Generic(+(x), int: 1, unsigned: 2, long: sizeof(long) == 4 ? 1 : 0, unsigned long: sizeof(long) == 4 ? 2 : 0, default: 0)
#define BLC_BY_SIGNS(name, a, b, c) \
    _Generic((char(*)[1 + (BLC_SIGN(a) | BLC_SIGN(b) | BLC_SIGN(c))])0, char(*)[2]: name##_s32_s32, \
             char(*)[3]: name##_u32_u32, default: blc_cast_all_three_operands_to_int_or_all_to_unsigned)(a, b, c)
#ifdef __GNUC__
/* Each operand is spelt once, or the text of nested calls would double at every level. */
#define BLC_NAMED(name, a, b, c, id) \
    __extension__({ \
        const __auto_type blc_a##id = +(a); const __auto_type blc_b##id = +(b); const __auto_type blc_c##id = +(c); \
        BLC_BY_SIGNS(name, blc_a##id, blc_b##id, blc_c##id); \
    })
#define BLC_NUMBERED(name, a, b, c, id) BLC_NAMED(name, a, b, c, id)
#define BLC_OVERLOADED(name, a, b, c) BLC_NUMBERED(name, a, b, c, __COUNTER__)
#else
#define BLC_OVERLOADED BLC_BY_SIGNS
#endif
#define __dp4a(a, b, c) BLC_OVERLOADED(__dp4a, a, b, c)
#define __dp2a_lo(a, b, c) BLC_OVERLOADED(__dp2a_lo, a, b, c)
#define __dp2a_hi(a, b, c) BLC_OVERLOADED(__dp2a_hi, a, b, c)
#endif

/* ---- The other integer intrinsics ---- */

BLC_FN3(blc_uint, __usad, (a > b ? a - b : b - a) + c)
BLC_INLINE blc_uint __sad(blc_int a, blc_int b, blc_uint c) { return __usad((blc_uint)a ^ 0x80000000, (blc_uint)b ^ 0x80000000, c); }
BLC_FN2(blc_uint, __uhadd, (a & b) + ((a ^ b) >> 1))
BLC_FN2(blc_uint, __urhadd, (a | b) - ((a ^ b) >> 1))
BLC_FN2(blc_int, __hadd, (a & b) + ((a ^ b) >> 1))
BLC_FN2(blc_int, __rhadd, (a | b) - ((a ^ b) >> 1))
BLC_FN2(blc_uint, __umul24, (a & 0xFFFFFF) * (b & 0xFFFFFF))
BLC_FN2(blc_int, __mul24, (blc_uint)((blc_int)((blc_uint)a << 8) >> 8) * (blc_uint)((blc_int)((blc_uint)b << 8) >> 8))
BLC_FN2(blc_uint, __umulhi, (uint64_t)a * b >> 32)
BLC_FN2(blc_int, __mulhi, (int64_t)a * b >> 32)
BLC_FN3(blc_uint, __funnelshift_lc, ((uint64_t)b << 32 | a) << blc_min_u32(c, 32) >> 32)
BLC_FN3(blc_uint, __funnelshift_rc, ((uint64_t)b << 32 | a) >> blc_min_u32(c, 32))
BLC_FN3(blc_uint, __funnelshift_l, __funnelshift_lc(a, b, c & 31))
BLC_FN3(blc_uint, __funnelshift_r, __funnelshift_rc(a, b, c & 31))

/* CUDA's __hadd of 16-bit floats is their sum. This one would truncate and average them, so it refuses. */
#define BLC_INTEGERS_ONLY(x) (blc_int)((x) | 0)
#ifdef __cplusplus
extern "C++" {
template <class A, class B> BLC_INLINE blc_int __hadd(A a, B b) { return __hadd(BLC_INTEGERS_ONLY(a), BLC_INTEGERS_ONLY(b)); }
}
#else
#define __hadd(a, b) __hadd(BLC_INTEGERS_ONLY(a), BLC_INTEGERS_ONLY(b))
#endif

BLC_INLINE blc_uint __byte_perm(blc_uint x, blc_uint y, blc_uint s) {
#ifdef BLC_LOOK_UP
    blc_uint pairs = (s & 0xFF) | (s & 0xFF00) << 8;
    return BLC_LOOK_UP((uint64_t)y << 32 | x, (pairs | pairs << 4) & 0x07070707);
#else
#if SIZE_MAX > 0xFFFFFFFF
#define BLC_PICK(i) ((blc_uint)(((uint64_t)y << 32 | x) >> 8 * (s >> 4 * i & 7) & 0xFF) << 8 * i)
#else
    /* Where registers have 32 bits, a table is twice as fast as shifts of 64. */
    const uint8_t bytes[8] = {(uint8_t)x, (uint8_t)(x >> 8), (uint8_t)(x >> 16), (uint8_t)(x >> 24),
                              (uint8_t)y, (uint8_t)(y >> 8), (uint8_t)(y >> 16), (uint8_t)(y >> 24)};
#define BLC_PICK(i) ((blc_uint)bytes[s >> 4 * i & 7] << 8 * i)
#endif
    return BLC_PICK(0) | BLC_PICK(1) | BLC_PICK(2) | BLC_PICK(3);
#endif
}
BLC_INLINE blc_uint __brev(blc_uint a) {
    a = (a >> 1 & 0x55555555) | (a & 0x55555555) << 1;
    a = (a >> 2 & 0x33333333) | (a & 0x33333333) << 2;
    return __byte_perm((a >> 4 & 0x0F0F0F0F) | (a & 0x0F0F0F0F) << 4, 0, 0x0123);
}
BLC_INLINE blc_int __popc(blc_uint a) {
/* With no instruction for it, GCC's builtin is a call. */
#if defined(BLC_BUILTINS) && (defined(__clang__) || defined(__POPCNT__) || defined(__aarch64__) || defined(__riscv_zbb))
    return __builtin_popcount(a);
#else
    a -= a >> 1 & 0x55555555;
    a = (a & 0x33333333) + (a >> 2 & 0x33333333);
    return (blc_int)(((a + (a >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24);
#endif
}
BLC_INLINE blc_int blc_clz(blc_int word) {
    blc_uint a = (blc_uint)word;
#ifdef BLC_BUILTINS
    return a == 0 ? 32 : __builtin_clz(a);
#else
    for (int shift = 1; shift < 32; shift *= 2) a |= a >> shift;
    return __popc(~a);
#endif
}
BLC_FN1(blc_int, __ffs, blc_int, 32 - blc_clz((blc_int)((blc_uint)a & (0 - (blc_uint)a))))
/* With these compilers <arm_acle.h> has a __clz too, whose result is unsigned. It is read first, so that the macro
 * hides that one in either order. Its __clzll is not CUDA's either, and that name is left to the caller. */
#if defined(__GNUC__) && (defined(__aarch64__) || (defined(__clang__) && defined(__ARM_ACLE)))
#pragma push_macro("__clzll")
#undef __clzll
#define __clzll blc_acle_clzll
#include <arm_acle.h>
#pragma pop_macro("__clzll")
#endif
#define __clz blc_clz

/* ---- Instructions that CUDA reaches only through inline PTX ---- */

#define BLC_MODE(selectors) __byte_perm(a, b, (blc_uint)(UINT64_C(selectors) >> 16 * (c & 3)))
BLC_FN3(blc_uint, __prmt, __byte_perm(__byte_perm(a, b, c), blc_spread(4, __byte_perm(a, b, c)), 0x3210 | (c >> 1 & 0x4444)))
BLC_FN3(blc_uint, __prmt_f4e, __funnelshift_r(a, b, c << 3))
BLC_FN3(blc_uint, __prmt_b4e, BLC_MODE(0x0123701267015670))
BLC_FN3(blc_uint, __prmt_rc8, BLC_MODE(0x3333222211110000))
BLC_FN3(blc_uint, __prmt_ecl, BLC_MODE(0x3333322232113210))
BLC_FN3(blc_uint, __prmt_ecr, BLC_MODE(0x3210221011100000))
BLC_FN3(blc_uint, __prmt_rc16, BLC_MODE(0x3232101032321010))
BLC_FN2(blc_uint, __vimax_s8x4_relu, __vmaxs4(__vmaxs4(a, b), 0))
BLC_FN2(blc_uint, __vimin_s8x4_relu, __vmaxs4(__vmins4(a, b), 0))

BLC_INLINE blc_uint __lop3(blc_uint a, blc_uint b, blc_uint c, blc_uint lut) {
#define BLC_ROWS(first) blc_choose(c, 0 - (lut >> (first + 1) & 1), 0 - (lut >> first & 1))
    return blc_choose(a, blc_choose(b, BLC_ROWS(6), BLC_ROWS(4)), blc_choose(b, BLC_ROWS(2), BLC_ROWS(0)));
}

/* Shifts into word the field that is nearest to value, of a type whose least value is given. */
BLC_INLINE blc_uint blc_push(blc_uint word, blc_int value, int bits, blc_int least) {
    blc_int ones = ((blc_int)1 << bits) - 1;
    return word << bits | (blc_uint)(blc_min_s32(blc_max_s32(value, least), least + ones) & ones);
}
#define BLC_PACK(name, bits, least) \
    BLC_INLINE blc_uint name(blc_int a, blc_int b, blc_uint c) { return blc_push(blc_push(c, a, bits, least), b, bits, least); }
BLC_INLINE blc_uint __cvt_pack_sat_u16(blc_int a, blc_int b) { return blc_push(blc_push(0, a, 16, 0), b, 16, 0); }
BLC_INLINE blc_uint __cvt_pack_sat_s16(blc_int a, blc_int b) { return blc_push(blc_push(0, a, 16, -32768), b, 16, -32768); }
BLC_PACK(__cvt_pack_sat_u8, 8, 0)
BLC_PACK(__cvt_pack_sat_s8, 8, -128)
BLC_PACK(__cvt_pack_sat_u4, 4, 0)
BLC_PACK(__cvt_pack_sat_s4, 4, -8)
BLC_PACK(__cvt_pack_sat_u2, 2, 0)
BLC_PACK(__cvt_pack_sat_s2, 2, -2)

#endif
