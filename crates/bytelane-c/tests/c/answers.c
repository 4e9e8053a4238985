/* Holds every word and lane symbol to the reference's answers, which the test run writes to
 * answers.inc as uses of the macros below. */
#include "check.h"

#define LANES 36

/* The signatures of every lane type, which differ only in what they point to. */
typedef bytelane_status (*binary)(const void *, const void *, void *, size_t);
typedef bytelane_status (*binary_image)(const void *, size_t, const void *, size_t, void *, size_t,
    bytelane_shape);
typedef bytelane_status (*unary)(const void *, void *, size_t);
typedef bytelane_status (*unary_image)(const void *, size_t, void *, size_t, bytelane_shape);

static const bytelane_shape shape = {4, 3, 3};
static const size_t row = 12;
static uint16_t out[LANES];

/* Checks the call that wrote out, then spoils out for the next one. */
static void wrote(bytelane_status status, const void *want, size_t bytes, const char *name) {
    check(status == BYTELANE_OK && memcmp(out, want, bytes) == 0, name);
    memset(out, 0x5A, sizeof out);
}

static void check_binary(const char *name, binary flat, binary_image image, const void *a,
    const void *b, const void *want, size_t bytes) {
    wrote(flat(a, b, out, LANES), want, bytes, name);
    wrote(flat(memcpy(out, a, bytes), b, out, LANES), want, bytes, name);
    wrote(flat(a, memcpy(out, b, bytes), out, LANES), want, bytes, name);
    wrote(image(a, row, b, row, out, row, shape), want, bytes, name);
    wrote(image(memcpy(out, a, bytes), row, b, row, out, row, shape), want, bytes, name);
    wrote(image(a, row, memcpy(out, b, bytes), row, out, row, shape), want, bytes, name);
}

static void check_unary(const char *name, unary flat, unary_image image, const void *a,
    const void *want, size_t bytes) {
    wrote(flat(a, out, LANES), want, bytes, name);
    wrote(flat(memcpy(out, a, bytes), out, LANES), want, bytes, name);
    wrote(image(a, row, out, row, shape), want, bytes, name);
    wrote(image(memcpy(out, a, bytes), row, out, row, shape), want, bytes, name);
}

#define LIST(...) {__VA_ARGS__}
#define INPUT(type, name, values) static const type name[] = LIST values;

#define EACH_WORD(values, test, name)                              \
    for (size_t i = 0; i < COUNT(words_a); i++) {                  \
        static const uint32_t want[] = LIST values;                \
        uint32_t a = words_a[i], b = words_b[i], c = words_c[i];   \
        bool high = i & 1, low = i & 2;                            \
        (void)b, (void)c, (void)high, (void)low;                   \
        check(test, name);                                         \
    }
#define WORD(call, values) EACH_WORD(values, call == want[i], #call)
#define PREDICATES(call, bits, values) EACH_WORD(values, (call, (uint32_t)(bits) == want[i]), #call)

#define UNARY(name, lane, type, values)                                                     \
    {                                                                                       \
        static const type want[] = LIST values;                                             \
        check_unary(#name "_" #lane, (unary)bytelane_##name##_##lane,                       \
            (unary_image)bytelane_##name##_image_##lane, lane##_a, want, sizeof want);      \
    }
#define BINARY(name, lane, type, values, scalar_values)                                         \
    {                                                                                           \
        static const type want[] = LIST values, want_scalar[] = LIST scalar_values;             \
        check_binary(#name "_" #lane, (binary)bytelane_##name##_##lane,                         \
            (binary_image)bytelane_##name##_image_##lane, lane##_a, lane##_b, want, sizeof want); \
        wrote(bytelane_##name##_scalar_##lane(lane##_a, lane##_b[1], (type *)out, LANES),       \
            want_scalar, sizeof want, #name "_scalar_" #lane);                                  \
    }
#define SUM(lane, want)                                                                     \
    {                                                                                       \
        uint64_t flat = 0, image = 0;                                                       \
        OK(bytelane_sum_abs_diff_##lane(lane##_a, lane##_b, LANES, &flat));                 \
        OK(bytelane_sum_abs_diff_image_##lane(lane##_a, row, lane##_b, row, shape, &image)); \
        check(flat == want && image == want, "sum_abs_diff_" #lane);                        \
    }
#define DIFF(lane, type, thresholds, want_count, values)                                        \
    {                                                                                           \
        static const type limit[] = LIST thresholds;                                            \
        static const uint8_t want[] = LIST values;                                              \
        size_t flat = 99, image = 99;                                                           \
        wrote(bytelane_mask_diff_##lane(lane##_a, lane##_b, limit, (uint8_t *)out, 12, 3, &flat), \
            want, sizeof want, "mask_diff_" #lane);                                             \
        wrote(bytelane_mask_diff_image_##lane(lane##_a, row, lane##_b, row, limit,              \
            (uint8_t *)out, shape.width, shape, &image), want, sizeof want, "mask_diff_" #lane); \
        check(flat == want_count && image == want_count, "count of mask_diff_" #lane);          \
    }

void test_answers(void) {
#include "answers.inc"
}
