/* Division in a loop, beside the same loop with / or %, which call libgcc. The counts include
 * the loop. libgcc's works in place, since a Cortex-M0 has no room for a third array. */
#include "bench.h"

enum { LEN = 100 };

/* Both expressions see the dividend a and the divisor b. Ours also sees it prepared. */
#define DEFINE(name, T, t, our_expression, their_expression)                                      \
    PEER void our_##name(const T *in, T b, const bytelane_divisor_##t *prepared, T *out) {        \
        (void)b, (void)prepared;                                                                  \
        for (const T *end = in + LEN; in != end;) {                                               \
            T a = *in++;                                                                          \
            *out++ = our_expression;                                                              \
        }                                                                                         \
    }                                                                                             \
    PEER void their_##name(const T *in, T b, T *out) {                                            \
        for (const T *end = in + LEN; in != end;) {                                               \
            T a = *in++;                                                                          \
            *out++ = their_expression;                                                            \
        }                                                                                         \
    }                                                                                             \
    static void name(const char *group, const char *title, T b, int dividend_bits) {              \
        T in[LEN], ours[LEN], *theirs = in;                                                       \
        bytelane_divisor_##t prepared;                                                            \
        bool agree = bytelane_divisor_init_##t(&prepared, b) == BYTELANE_OK;                      \
        randomise(in, sizeof in);                                                                 \
        for (size_t i = 0; i < LEN; i++) in[i] >>= 8 * sizeof(T) - dividend_bits;                 \
        uint32_t our_count = INSTRUCTIONS(our_##name(in, b, &prepared, ours));                    \
        uint32_t their_count = INSTRUCTIONS(their_##name(in, b, theirs));                         \
        report(group, title, our_count, their_count, LEN, agree && !memcmp(ours, theirs, sizeof ours)); \
    }

DEFINE(div_u64, uint64_t, u64, bytelane_divisor_div_unchecked_u64(prepared, a), a / b)
DEFINE(rem_u64, uint64_t, u64, bytelane_divisor_rem_unchecked_u64(prepared, a), a % b)
DEFINE(div_u64_once, uint64_t, u64, bytelane_div_u64_by_u32(a, (uint32_t)b), a / b)

DEFINE(div_u32, uint32_t, u32, bytelane_div_u32(a, b), a / b)
DEFINE(rem_u32, uint32_t, u32, bytelane_rem_u32(a, b), a % b)
DEFINE(div_i32, int32_t, i32, bytelane_div_i32(a, b), a / b)
DEFINE(rem_i32, int32_t, i32, bytelane_rem_i32(a, b), a % b)
DEFINE(div_prepared, uint32_t, u32, bytelane_divisor_div_unchecked_u32(prepared, a), a / b)

#ifdef __ARM_ARCH_6M__
#define WORDS "32-bit division"
#else
#define WORDS "one-shot 32 bits"
#endif

/* Each way to use a prepared divisor, beside the same work with none. */
#define DEFINE_PREPARED(T, t)                                                                                \
    DEFINE(quotient_##t, T, t, bytelane_divisor_div_unchecked_##t(prepared, a), bytelane_div_##t(a, b))      \
    DEFINE(remainder_##t, T, t, bytelane_divisor_rem_unchecked_##t(prepared, a), bytelane_rem_##t(a, b))     \
    DEFINE(both_##t, T, t, (bytelane_divisor_div_rem_##t(prepared, a, &q_##t, &r_##t), q_##t ^ r_##t),       \
        (bytelane_div_rem_##t(a, b, &q_##t, &r_##t), q_##t ^ r_##t))                                         \
    static void prepared_##t(void) {                                                                         \
        BY_10_AND_1000("prepared", quotient_##t, "quotient of " #t);                                         \
        BY("prepared", quotient_##t, "quotient of " #t, 1000, 12);                                           \
        BY_10_AND_1000("prepared", remainder_##t, "remainder of " #t);                                       \
        BY_10_AND_1000("prepared", both_##t, "both of " #t ", with a status");                               \
        T in[LEN], out[LEN];                                                                                 \
        bytelane_divisor_##t prepared;                                                                       \
        const bool is_ready = bytelane_divisor_init_##t(&prepared, 1000) == BYTELANE_OK;                     \
        randomise(in, sizeof in);                                                                            \
        const uint32_t ours = INSTRUCTIONS(bytelane_div_slice_##t(&prepared, in, out, LEN));                 \
        const uint32_t theirs = INSTRUCTIONS(their_quotient_##t(in, 1000, in));                              \
        report("prepared", "div_slice_" #t, ours, theirs, LEN, is_ready && !memcmp(in, out, sizeof in));     \
    }

#define BY(group, name, title, b, bits) name(group, title ", " #bits " bits by " #b, b, bits)
#define BY_10_AND_1000(group, name, title) (BY(group, name, title, 10, 32), BY(group, name, title, 1000, 32))
#define ON_TICKS(group, name, title) \
    (BY(group, name, title, 48, 64), BY(group, name, title, 1000000, 64), \
        BY(group, name, title, 48, 44), BY(group, name, title, 1000000, 44))

static uint32_t q_u32, r_u32;
static int32_t q_i32, r_i32;
DEFINE_PREPARED(uint32_t, u32)
DEFINE_PREPARED(int32_t, i32)

void count_division(void) {
    BY_10_AND_1000(WORDS, div_u32, "div_u32");
    BY_10_AND_1000(WORDS, rem_u32, "rem_u32");
    BY_10_AND_1000(WORDS, div_i32, "div_i32");
    BY_10_AND_1000(WORDS, rem_i32, "rem_i32");
    BY_10_AND_1000(WORDS, div_prepared, "prepared");
    prepared_u32();
    prepared_i32();
    /* 44 bits are a few days of a 48 MHz clock. */
    ON_TICKS("prepared u64", div_u64, "quotient");
    BY("prepared u64", div_u64, "quotient", 86400000000, 64);
    ON_TICKS("prepared u64", rem_u64, "remainder");
    ON_TICKS("one-shot u64", div_u64_once, "quotient");
}
