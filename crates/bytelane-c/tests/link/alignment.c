/* Works while the core traps unaligned accesses, as Device memory does. Fills, copies, paints and
 * blends run at every address. The rest run on rows that start on a word, or with ANY_ADDRESS at
 * every one. */
#include "bytelane.h"

#define CONFIGURATION (*(volatile uint32_t *)0xE000ED14)
enum { TRAP_UNALIGNED = 1 << 3, WIDTH = 37, HEIGHT = 17, LARGEST = 8, STRIDE = 304 };

static uint8_t rooms[3][HEIGHT * STRIDE + 4] __attribute__((aligned(4)));
static uint16_t levels[HEIGHT * STRIDE] __attribute__((aligned(4)));
static uint8_t memory[BYTELANE_DETECTOR_MEMORY(WIDTH, HEIGHT, 1, BYTELANE_DETECTOR_ZONES)];
static const uint8_t colours[LARGEST + 1] __attribute__((aligned(4))) = {1, 2, 3, 4, 5, 6, 7, 8, 9};

static void set(volatile uint8_t *bytes, size_t len, uint8_t value) {
    while (len--) *bytes++ = value;
}

static bool paints(uint8_t *a, uint8_t *b, uint8_t *mask, size_t size) {
    const uint8_t *colour = colours + (uintptr_t)a % 2;
    const bytelane_shape shape = {WIDTH, 2, size};
    for (int form = 0; form < 2; form++) {
        set(a, 2 * STRIDE, 0), set(b, 2 * STRIDE, 0), set(mask, 2 * STRIDE, 255), set(mask + 9, 1, 0);
        if (form ? bytelane_mask_fill(a, mask, colour, WIDTH, size) ||
                    bytelane_mask_copy(b, mask, a, WIDTH, size)
                 : bytelane_mask_fill_image(a, STRIDE - 1, mask, STRIDE - 1, colour, shape) ||
                    bytelane_mask_copy_image(b, STRIDE - 1, mask, STRIDE - 1, a, STRIDE - 1, shape))
            return false;
        for (size_t i = 0; i < WIDTH * size; i++)
            if (((volatile uint8_t *)b)[i] != (i / size == 9 ? 0 : colour[i % size])) return false;
    }
    return true;
}

/* Every kind of painting, at the addresses that its pixels can have. Other tests check the answers. */
static bool mixes(uint8_t *a, uint8_t *b, uint8_t *mask) {
    enum { ODD = STRIDE / 4 - 1, ROWS = 5 };
    const uint8_t *colour = colours + (uintptr_t)a % 2;
    uint16_t *wide = (uint16_t *)((uintptr_t)a & ~1u), *other = (uint16_t *)((uintptr_t)b & ~1u);
    const bytelane_shape shape = {WIDTH, ROWS, 1};
    for (size_t i = 0; i < ROWS * STRIDE; i++) set(mask + i, 1, (uint8_t)(i % 13 < 6 ? 255 : i));
#define MIXES(name, dst, stride, colour)                                                \
    (bytelane_paint_##name##_alpha(dst, stride, 99, WIDTH, ROWS, colour) |              \
        bytelane_paint_##name##_alpha(dst, stride, 255, WIDTH, ROWS, colour) |          \
        bytelane_paint_##name##_a1(dst, stride, mask, ODD, WIDTH, ROWS, colour) |       \
        bytelane_paint_##name##_a2(dst, stride, mask, ODD, WIDTH, ROWS, colour) |       \
        bytelane_paint_##name##_a4(dst, stride, mask, ODD, WIDTH, ROWS, colour) |       \
        bytelane_paint_##name##_a8(dst, stride, mask, ODD, WIDTH, ROWS, colour) |       \
        bytelane_paint_##name##_a4_part(dst, stride, mask, 1, ODD, WIDTH, ROWS, colour))
    return !(MIXES(rgb565, wide, ODD, 7) | MIXES(rgb565be, wide, ODD, 7) | MIXES(u8, a, ODD, 7) |
        MIXES(u8x2, a, STRIDE - 1, colour) | MIXES(u8x3, a, STRIDE - 1, colour) |
        MIXES(u8x4, a, STRIDE - 1, colour) |
        bytelane_copy_keyed_u8(a, ODD, mask, ODD, WIDTH, ROWS, 0) |
        bytelane_copy_keyed_u16(wide, ODD, other, ODD, WIDTH, ROWS, 1) |
        bytelane_copy_keyed_u8x3(a, STRIDE - 1, mask, STRIDE - 1, WIDTH, ROWS, colour) |
        bytelane_blend(a, ODD, b, ODD, mask, BYTELANE_SCALAR, a, ODD, shape) |
        bytelane_blend_rgb565(wide, ODD, other, ODD, mask, ODD, wide, ODD, shape) |
        bytelane_blend_rgb565be(wide, ODD, other, ODD, colour, BYTELANE_SCALAR, wide, ODD, shape));
}

/* Other tests check the answers. Here a call must succeed, and not fault. */
static bool does_the_rest(uint8_t *a, uint8_t *b, uint8_t *mask, size_t size) {
    const bytelane_shape shape = {WIDTH, HEIGHT, size}, plane = {WIDTH, HEIGHT, 1};
    uint16_t scratch[BYTELANE_REGIONS_SCRATCH(WIDTH)];
    bytelane_region list[4];
    bytelane_found found;
    bytelane_rect box;
    uint64_t sum;
    size_t count;
    set(mask, HEIGHT * STRIDE, 0), set(mask + 5, 6, 1);
    int failed = bytelane_mask_bounds(mask, STRIDE, plane, &box) |
        bytelane_mask_regions(mask, STRIDE, plane, 1, scratch, sizeof scratch / 2, list, 4, &found) |
        bytelane_mask_count_image(mask, STRIDE, plane, &count) |
        bytelane_saturating_add_u8(a, b, b, WIDTH * size) |
        bytelane_min_scalar_u8(a, 9, b, WIDTH * size) |
        bytelane_select_u8(mask, a, b, b, WIDTH * size) |
        bytelane_abs_diff_image_u8(a, STRIDE, colours, BYTELANE_PER_CHANNEL, b, STRIDE, shape) |
        bytelane_sum_abs_diff_image_u8(a, STRIDE, b, STRIDE, shape, &sum) |
        bytelane_mask_diff_image_u8(a, STRIDE, b, STRIDE, colours + 1, mask, STRIDE, shape, &count) |
        bytelane_blur(a, STRIDE, b, STRIDE, shape) | bytelane_erode(a, STRIDE, 2, b, STRIDE, shape) |
        bytelane_blend(a, STRIDE, b, STRIDE, mask, STRIDE, b, STRIDE, shape) |
        bytelane_learn(levels, STRIDE, a, STRIDE, 999, shape) |
        bytelane_foreground(levels, STRIDE, a, STRIDE, 9, mask, STRIDE, plane);

    for (bytelane_format format = 0; format <= BYTELANE_FORMAT_UYVY; format++) {
        size_t shrink = size < 3 ? size : size == 3 ? 8 : 16;
        bytelane_detector *detector;
        failed |= bytelane_to_luma(a, STRIDE, WIDTH, HEIGHT, format, shrink, b, STRIDE);
        if (bytelane_detector_init(&detector, memory, sizeof memory, WIDTH, HEIGHT, format, shrink,
                BYTELANE_DETECTOR_ZONES))
            return false;
        failed |= bytelane_detector_set_threshold(detector, 3) |
            bytelane_detector_set_zones(detector, a, STRIDE, plane);
        for (int frame = 0; frame < 3; frame++) {
            set(a + 8 * STRIDE, 5 * STRIDE, (uint8_t)(100 * frame));
            failed |= bytelane_detector_detect(detector, a, STRIDE, list, 4, &found);
        }
    }
    return !failed;
}

int main(void) {
    bool right = true;
    CONFIGURATION |= TRAP_UNALIGNED;
    __asm__ volatile("dsb; isb" ::: "memory");
    for (size_t size = 1; size <= LARGEST; size++)
        for (size_t offset = 0; offset < 64; offset++) {
            uint8_t *a = rooms[0] + offset % 4, *b = rooms[1] + offset / 4 % 4;
            uint8_t *mask = rooms[2] + offset / 16;
            right &= paints(a, b, mask, size) && (size > 1 || mixes(a, b, mask));
#ifndef ANY_ADDRESS
            if (offset > 0) continue;
#endif
            if (size <= 4) right &= does_the_rest(a, b, mask, size);
        }
    CONFIGURATION &= ~(uint32_t)TRAP_UNALIGNED;
    __asm__ volatile("dsb; isb" ::: "memory");
    return !right;
}
