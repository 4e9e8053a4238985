/* The rules for pointers, sizes and overlap, which every lane operation shares. */
#include "check.h"

static void bad_pointers_and_sizes_are_refused(void) {
    uint16_t in[16] = {0}, out[16];
    uint16_t *odd_in = (uint16_t *)((uintptr_t)in + 1), *odd_out = (uint16_t *)((uintptr_t)out + 1);
    uint64_t sum[2] = {77, 77};
    const bytelane_shape shape = {2, 2, 1};
    memset(out, 9, sizeof out);

    REFUSED(NULL, bytelane_max_u16(NULL, in, out, 1));
    REFUSED(NULL, bytelane_max_u16(in, NULL, out, 1));
    REFUSED(NULL, bytelane_max_u16(in, in, NULL, 1));
    REFUSED(NULL, bytelane_max_scalar_u16(NULL, 1, out, 1));
    REFUSED(NULL, bytelane_not_u16(NULL, out, 1));
    REFUSED(NULL, bytelane_max_image_u16(in, 2, NULL, 2, out, 2, shape));
    REFUSED(NULL, bytelane_max_image_u16(in, 2, NULL, BYTELANE_SCALAR, out, 2, shape));
    REFUSED(NULL, bytelane_max_image_u16(NULL, BYTELANE_PER_CHANNEL, in, 2, out, 2, shape));
    REFUSED(NULL, bytelane_sum_abs_diff_u16(in, NULL, 1, sum));
    REFUSED(NULL, bytelane_sum_abs_diff_u16(in, in, 1, NULL));

    REFUSED(MISALIGNED, bytelane_max_u16(odd_in, in, out, 4));
    REFUSED(MISALIGNED, bytelane_max_u16(in, odd_in, out, 4));
    REFUSED(MISALIGNED, bytelane_max_u16(in, in, odd_out, 4));
    REFUSED(MISALIGNED, bytelane_not_image_u16(in, 2, odd_out, 2, shape));
    REFUSED(MISALIGNED, bytelane_max_image_u16(in, 2, odd_in, BYTELANE_SCALAR, out, 2, shape));
    REFUSED(MISALIGNED, bytelane_sum_abs_diff_u16(in, in, 1, (uint64_t *)((uintptr_t)sum + 2)));

    REFUSED(STRIDE, bytelane_not_image_u16(in, 1, out, 2, shape));
    REFUSED(STRIDE, bytelane_not_image_u16(in, 2, out, 0, shape));
    REFUSED(STRIDE, bytelane_not_image_u16(in, 2, out, BYTELANE_SCALAR, SHAPE(2, 1, 1)));
    REFUSED(CHANNELS, bytelane_not_image_u16(in, 2, out, 2, SHAPE(2, 2, 0)));
    REFUSED(CHANNELS, bytelane_max_image_u16(in, 5, in, BYTELANE_PER_CHANNEL, out, 5, SHAPE(1, 1, 5)));

    REFUSED(TOO_LARGE, bytelane_max_u16(in, in, out, SIZE_MAX));
    REFUSED(TOO_LARGE, bytelane_max_u16(in, in, out, SIZE_MAX / 4 + 1));
    REFUSED(TOO_LARGE, bytelane_not_u16(in, (uint16_t *)(UINTPTR_MAX - 3), 4));
    REFUSED(TOO_LARGE, bytelane_not_image_u16(in, 2, out, (size_t)-2, shape));
    REFUSED(TOO_LARGE, bytelane_not_image_u16(in, 2, out, 2, SHAPE(2, SIZE_MAX, 1)));
    REFUSED(TOO_LARGE, bytelane_not_image_u16(in, 2, out, 2, SHAPE(SIZE_MAX / 2 + 2, 1, 2)));

    REFUSED(OVERLAP, bytelane_max_u16(out + 1, in, out, 2));
    REFUSED(OVERLAP, bytelane_max_u16(in, out, out + 3, 4));
    REFUSED(OVERLAP, bytelane_max_scalar_u16(out, 1, out + 1, 4));
    REFUSED(OVERLAP, bytelane_max_image_u16(in, 2, out + 3, BYTELANE_SCALAR, out, 2, shape));
    CHECK(all_bytes(out, sizeof out, 9) && sum[0] == 77 && sum[1] == 77);

    OK(bytelane_max_u16(NULL, NULL, NULL, 0));
    OK(bytelane_not_image_u16(NULL, 0, NULL, 0, SHAPE(0, SIZE_MAX, 1)));
    OK(bytelane_not_image_u16(NULL, 5, NULL, 5, SHAPE(5, 0, 1)));
    OK(bytelane_sum_abs_diff_u16(NULL, NULL, 0, sum));
    CHECK(sum[0] == 0);
    OK(bytelane_not_u16(out, out + 4, 4));
    OK(bytelane_not_u16(out + 4, out, 4));
}

/* Two regions of one buffer are refused exactly when they share a byte and are not the same. */
static void check_regions(size_t from, size_t from_stride, size_t to, size_t to_stride, size_t height) {
    enum { WIDTH = 2 };
    uint8_t bytes[32], want[32];
    uint32_t read = 0, written = 0;
    for (size_t i = 0; i < 32; i++) bytes[i] = want[i] = (uint8_t)i;
    for (size_t y = 0; y < height; y++) {
        read |= 3u << (from + y * from_stride);
        written |= 3u << (to + y * to_stride);
    }
    bool allowed = read == written || !(read & written);
    for (size_t y = 0; allowed && y < height; y++)
        for (size_t x = 0; x < WIDTH; x++)
            want[to + y * to_stride + x] = (uint8_t)~(from + y * from_stride + x);

    bytelane_status status = bytelane_not_image_u8(bytes + from, from_stride, bytes + to, to_stride,
        SHAPE(WIDTH, height, 1));
    CHECK(status == (allowed ? BYTELANE_OK : BYTELANE_ERROR_OVERLAP));
    CHECK(memcmp(bytes, want, 32) == 0);
}

void test_buffers(void) {
    bad_pointers_and_sizes_are_refused();
    for (size_t height = 1; height <= 3; height++)
        for (size_t from = 0; from < 16; from++)
            for (size_t from_stride = 2; from_stride <= 7; from_stride++)
                for (size_t to_stride = 2; to_stride <= 7; to_stride++)
                    check_regions(from, from_stride, 7, to_stride, height);
}
