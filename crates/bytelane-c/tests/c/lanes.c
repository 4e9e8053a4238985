/* Operand kinds, strides and alignment, with faults that other libraries have had. */
#include "check.h"

static void wrapping_saturating_and_comparing_are_not_mixed_up(void) {
    CHECK(bytelane_vsub4(0x807F0005, 0x01FF0103) == 0x7F80FF02);
    CHECK(bytelane_vsubss4(0x807F0005, 0x01FF0103) == 0x807FFF02);
    CHECK(bytelane_vsubus4(0x807F0005, 0x01FF0103) == 0x7F000002);
    CHECK(bytelane_vcmpgtu4(0x80FF0100, 0x7FFF0001) == 0xFF00FF00);
    CHECK(bytelane_vcmpgts4(0x80FF0100, 0x7FFF0001) == 0x0000FF00);
    CHECK(bytelane_vsetgtu4(0x80FF0100, 0x7FFF0001) == 0x01000100);
    CHECK(bytelane_vibmax_s16x2(0x00010005, 0x00020003, NULL, NULL) == 0x00020005);
    CHECK(bytelane_vibmin_u32(7, 9, NULL) == 7);
}

static void any_address_and_stride_works(void) {
    enum { WIDTH = 17, HEIGHT = 3, SIZE = WIDTH * HEIGHT };
    uint32_t a[16], b[16], out[16];
    memset(a, 200, sizeof a);
    memset(b, 100, sizeof b);
    for (size_t offsets = 0; offsets < 64; offsets++) {
        size_t before = 4 + offsets % 4;
        uint8_t *start = (uint8_t *)out + before;
        memset(out, 1, sizeof out);
        OK(bytelane_saturating_add_image_u8((uint8_t *)a + offsets / 4 % 4, WIDTH,
            (uint8_t *)b + offsets / 16, WIDTH, start, WIDTH, SHAPE(WIDTH, HEIGHT, 1)));
        CHECK(all_bytes(out, before, 1) && all_bytes(start, SIZE, 255));
        CHECK(all_bytes(start + SIZE, sizeof out - before - SIZE, 1));
    }
}

static void values_per_channel_keep_their_phase(void) {
    const uint8_t pixel[] = {10, 100, 250}, colour[] = {20, 30, 40};
    uint8_t image[21], out[21];
    for (size_t i = 0; i < 21; i++) image[i] = pixel[i % 3];
    OK(bytelane_abs_diff_image_u8(image, 21, colour, BYTELANE_PER_CHANNEL, out, 21, SHAPE(7, 1, 3)));
    for (size_t i = 0; i < 21; i += 3) HOLDS(out + i, 10, 70, 210);

    uint64_t sum = 0;
    OK(bytelane_sum_abs_diff_image_u8(colour, BYTELANE_PER_CHANNEL, image, 21, SHAPE(7, 1, 3), &sum));
    CHECK(sum == 7 * 290);
}

static void a_constant_may_be_either_operand(void) {
    const int16_t hundred = 100, pair[] = {1, -1};
    int16_t image[] = {1, 2, 77, -32768, 4};
    OK(bytelane_saturating_sub_image_i16(&hundred, BYTELANE_SCALAR, image, 3, image, 3, SHAPE(2, 2, 1)));
    HOLDS(image, 99, 98, 77, 32767, 96);
    OK(bytelane_wrapping_sub_image_i16(pair, BYTELANE_PER_CHANNEL, &hundred, BYTELANE_SCALAR, image, 3,
        SHAPE(1, 2, 2)));
    HOLDS(image, -99, -101, 77, -99, -101);

    uint64_t sum = 0;
    OK(bytelane_sum_abs_diff_image_i16(image, 3, &hundred, BYTELANE_SCALAR, SHAPE(2, 2, 1), &sum));
    CHECK(sum == 800);
    REFUSED(STRIDE, bytelane_sum_abs_diff_image_i16(pair, BYTELANE_PER_CHANNEL, &hundred,
        BYTELANE_SCALAR, SHAPE(3, 2, 2), &sum));
}

static void both_operands_may_be_the_output(void) {
    uint8_t bytes[] = {1, 100, 200};
    OK(bytelane_saturating_add_u8(bytes, bytes, bytes, 3));
    HOLDS(bytes, 2, 200, 255);
    OK(bytelane_wrapping_sub_scalar_u8(bytes, 3, bytes, 3));
    HOLDS(bytes, 255, 197, 252);
}

static void a_sum_passes_32_bits(void) {
#ifdef __linux__
    static uint8_t white[3840 * 2160 * 4], black[sizeof white];
    uint64_t sum = 0;
    OK(bytelane_sum_abs_diff_u8(memset(white, 255, sizeof white), black, sizeof white, &sum));
    CHECK(sum == 8460288000);
#endif
}

void test_lanes(void) {
    wrapping_saturating_and_comparing_are_not_mixed_up();
    any_address_and_stride_works();
    values_per_channel_keep_their_phase();
    a_constant_may_be_either_operand();
    both_operands_may_be_the_output();
    a_sum_passes_32_bits();
}
