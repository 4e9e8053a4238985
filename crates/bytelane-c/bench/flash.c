/* Each function is one call, as in the Rust program that weighs the calls of the same names. Linked
 * with one as its entry point, the program is what that call adds to a firmware. */
#include "bytelane.h"

bytelane_status saturating_add(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len) {
    return bytelane_saturating_add_u8(a, b, out, len);
}

bytelane_status saturating_sub_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len) {
    return bytelane_saturating_sub_i8(a, b, out, len);
}

bytelane_status abs_diff_scalar(uint8_t *a, uint8_t b, size_t len) {
    return bytelane_abs_diff_scalar_u8(a, b, a, len);
}

bytelane_status sum_abs_diff(const uint8_t *a, const uint8_t *b, size_t len, uint64_t *sum) {
    return bytelane_sum_abs_diff_u8(a, b, len, sum);
}

bytelane_status fill_rgb565(uint16_t *pixels, const uint8_t *mask, uint16_t colour, size_t len) {
    return bytelane_mask_fill(pixels, mask, &colour, len, sizeof colour);
}

bytelane_status diff_grey(const uint8_t *a, const uint8_t *b, uint8_t threshold, uint8_t *mask,
    size_t len, size_t *count) {
    return bytelane_mask_diff_u8(a, b, &threshold, mask, len, 1, count);
}

uint32_t div_rem_u32(uint32_t a, uint32_t b) {
    return bytelane_div_u32(a, b);
}

uint64_t div_rem_u64_by_u32(uint64_t a, uint32_t b) {
    return bytelane_div_u64_by_u32(a, b);
}

uint64_t divisor_u64(uint64_t a, uint64_t b) {
    bytelane_divisor_u64 divisor;
    return bytelane_divisor_init_u64(&divisor, b) ? 0 : bytelane_divisor_div_unchecked_u64(&divisor, a);
}

uint64_t libgcc_u64(uint64_t a, uint64_t b) {
    return a / b;
}

/* All that a camera trigger calls. */
bytelane_status detector(void *memory, size_t len, const void *line, bytelane_region *list,
    bytelane_found *found) {
    bytelane_detector *made;
    if (bytelane_detector_init(&made, memory, len, 320, 240, BYTELANE_FORMAT_RGB565LE, 8, 0))
        return BYTELANE_ERROR_MEMORY;
    bytelane_detector_push_rows(made, line, 640, 1);
    return bytelane_detector_finish(made, list, 1, found);
}
