/* Every division function against the compiler's own 64-bit / and %. */
#include "check.h"

enum { EDGES = 12, LEN = 40 };

static uint32_t operand(size_t index) {
    static const uint32_t edges[EDGES] = {
        1, 2, 7, 10, 65537, 2097152, 0x7FFFFFFF, 0x80000000, 0x80000001, -6u, -2u, -1u};
    return index < EDGES ? edges[index] : (random_word() + 1) * (index & 1 ? 1u : -1u);
}

#define DEFINE_TEST(suffix, type)                                                      \
    static void divide_##suffix(type b) {                                              \
        type a[LEN], each_b[LEN], want_q[LEN], want_r[LEN], out[LEN], q, r;            \
        bytelane_divisor_##suffix divisor;                                             \
        OK(bytelane_divisor_init_##suffix(&divisor, b));                               \
        for (size_t i = 0; i < LEN; i++) {                                             \
            a[i] = (type)operand(i);                                                   \
            each_b[i] = b;                                                             \
            want_q[i] = (type)((int64_t)a[i] / b);                                     \
            want_r[i] = (type)((int64_t)a[i] % b);                                     \
            ONE(bytelane_div_rem_##suffix(a[i], b, &q, &r));                           \
            ONE(bytelane_reciprocal_div_rem_##suffix(a[i], b, &q, &r));                \
            CHECK(bytelane_reciprocal_div_##suffix(a[i], b) == want_q[i]);             \
            CHECK(bytelane_reciprocal_rem_##suffix(a[i], b) == want_r[i]);             \
            ONE(bytelane_gk110_##suffix(a[i], b, &q, &r));                             \
            ONE(bytelane_divisor_div_rem_##suffix(&divisor, a[i], &q, &r));            \
            CHECK(bytelane_divisor_div_unchecked_##suffix(&divisor, a[i]) == want_q[i]); \
            CHECK(bytelane_divisor_rem_unchecked_##suffix(&divisor, a[i]) == want_r[i]); \
            CHECK(bytelane_div_##suffix(a[i], b) == want_q[i]);                        \
            CHECK(bytelane_rem_##suffix(a[i], b) == want_r[i]);                        \
        }                                                                              \
        ALL(want_q, bytelane_div_slice_##suffix(&divisor, a, out, LEN));               \
        ALL(want_r, bytelane_rem_slice_##suffix(&divisor, a, out, LEN));               \
        ALL(want_q, bytelane_div_slice_##suffix(&divisor, IN_PLACE(a), out, LEN));     \
        ALL(want_r, bytelane_rem_each_##suffix(a, each_b, out, LEN));                  \
        ALL(want_q, bytelane_div_each_##suffix(IN_PLACE(a), each_b, out, LEN));        \
        ALL(want_r, bytelane_rem_each_##suffix(a, IN_PLACE(each_b), out, LEN));        \
    }
#define ONE(call) (q = r = 12345, check(call == BYTELANE_OK && q == want_q[i] && r == want_r[i], #call))
#define ALL(want, call) check(call == BYTELANE_OK && !memcmp(out, want, sizeof out), #call)
#define IN_PLACE(input) memcpy(out, input, sizeof out)

DEFINE_TEST(u32, uint32_t)
DEFINE_TEST(i32, int32_t)

static void divide_u64(uint64_t b) {
    const uint64_t last_multiple = UINT64_MAX / b * b, any = (uint64_t)random_word() << 32 | random_word();
    const uint64_t dividends[] = {0, b - 1, b, (b << 16) - 1, (b << 32) - 1, any, last_multiple - 1,
        last_multiple, UINT64_MAX};
    bytelane_divisor_u64 divisor;
    OK(bytelane_divisor_init_u64(&divisor, b));
    for (size_t i = 0; i < COUNT(dividends); i++) {
        uint64_t a = dividends[i], q = 12345, r = 12345;
        OK(bytelane_divisor_div_rem_u64(&divisor, a, &q, &r));
        CHECK(q == a / b && r == a % b);
        CHECK(bytelane_divisor_div_unchecked_u64(&divisor, a) == a / b);
        CHECK(bytelane_divisor_rem_unchecked_u64(&divisor, a) == a % b);
        if (b > UINT32_MAX) continue;
        uint32_t short_r = q = 12345;
        OK(bytelane_div_rem_u64_by_u32(a, (uint32_t)b, &q, &short_r));
        CHECK(q == a / b && short_r == a % b);
        CHECK(bytelane_div_u64_by_u32(a, (uint32_t)b) == a / b);
        CHECK(bytelane_rem_u64_by_u32(a, (uint32_t)b) == a % b);
    }
}

static void bad_64_bit_input_is_refused(void) {
    uint64_t out[2] = {9, 9};
    bytelane_divisor_u64 blank = {{0}};
    REFUSED(ZERO_DIVISOR, bytelane_divisor_init_u64(&blank, 0));
    REFUSED(ZERO_DIVISOR, bytelane_divisor_div_rem_u64(&blank, 1, out, out + 1));
    REFUSED(ZERO_DIVISOR, bytelane_div_rem_u64_by_u32(1, 0, out, (uint32_t *)(out + 1)));
    REFUSED(NULL, bytelane_divisor_init_u64(NULL, 1));
    REFUSED(NULL, bytelane_div_rem_u64_by_u32(1, 1, out, NULL));
    REFUSED(OVERLAP, bytelane_div_rem_u64_by_u32(1, 1, out, (uint32_t *)out + 1));
    HOLDS(out, 9, 9);
}

static void forms_with_no_status_take_zero(void) {
    CHECK(bytelane_div_u32(5, 0) == UINT32_MAX && bytelane_rem_u32(5, 0) == 5);
    CHECK(bytelane_div_i32(-5, 0) == -1 && bytelane_rem_i32(-5, 0) == -5);
    CHECK(bytelane_reciprocal_div_u32(5, 0) == UINT32_MAX && bytelane_reciprocal_rem_i32(-5, 0) == -5);
    CHECK(bytelane_div_u64_by_u32(5, 0) == UINT64_MAX && bytelane_rem_u64_by_u32(0x700000005, 0) == 5);
}

static void bad_input_is_refused(void) {
    uint32_t out[4] = {9, 9, 9, 9}, *odd = (uint32_t *)((uintptr_t)out + 2);
    const uint32_t in[] = {1, 2, 0};
    bytelane_divisor_u32 ten, blank = {{0}};
    OK(bytelane_divisor_init_u32(&ten, 10));

    REFUSED(ZERO_DIVISOR, bytelane_div_rem_u32(1, 0, out, out + 1));
    REFUSED(ZERO_DIVISOR, bytelane_div_rem_i32(1, 0, (int32_t *)out, (int32_t *)out + 1));
    REFUSED(ZERO_DIVISOR, bytelane_div_each_u32(in, in, out, 3));
    REFUSED(ZERO_DIVISOR, bytelane_divisor_init_u32(&ten, 0));
    REFUSED(ZERO_DIVISOR, bytelane_divisor_div_rem_u32(&blank, 1, out, out + 1));
    REFUSED(ZERO_DIVISOR, bytelane_div_slice_u32(&blank, in, out, 3));
    REFUSED(NULL, bytelane_div_rem_u32(1, 1, NULL, out));
    REFUSED(NULL, bytelane_div_rem_u32(1, 1, out, NULL));
    REFUSED(NULL, bytelane_gk110_u32(1, 1, out, NULL));
    REFUSED(NULL, bytelane_divisor_init_u32(NULL, 1));
    REFUSED(NULL, bytelane_divisor_div_rem_u32(NULL, 1, out, out + 1));
    REFUSED(NULL, bytelane_rem_slice_u32(&ten, NULL, out, 1));
    REFUSED(MISALIGNED, bytelane_div_rem_u32(1, 1, out + 2, odd));
    REFUSED(MISALIGNED, bytelane_div_slice_u32(&ten, in, odd, 1));
    REFUSED(OVERLAP, bytelane_div_rem_u32(1, 1, out, out));
    REFUSED(OVERLAP, bytelane_div_slice_u32(&ten, out + 1, out, 2));
    REFUSED(OVERLAP, bytelane_rem_each_u32(in, out, out + 1, 2));
    HOLDS(out, 9, 9, 9, 9);
    CHECK(bytelane_divisor_div_unchecked_u32(&ten, 1234) == 123);
}

static void the_gk110_routine_takes_zero(void) {
    int32_t results[2];
    OK(bytelane_gk110_i32(-5, 0, results, results + 1));
    HOLDS(results, -2, -5);
}

void test_division(void) {
    for (size_t i = 0; i < LEN; i++) {
        uint32_t b = operand(i);
        divide_u32(b);
        divide_i32((int32_t)b);
    }
    for (int zeros = 0; zeros < 64; zeros++) {
        const uint64_t top = (uint64_t)1 << 63 >> zeros;
        divide_u64(top);
        divide_u64(top + 1);
        divide_u64(top | (random_word() * 0x9E3779B97F4A7C15u) >> zeros);
        divide_u64(UINT64_MAX >> zeros);
    }
    bad_input_is_refused();
    bad_64_bit_input_is_refused();
    forms_with_no_status_take_zero();
    the_gk110_routine_takes_zero();
}
