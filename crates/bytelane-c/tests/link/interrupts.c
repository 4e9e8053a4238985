/* An interrupt counts in the pixels that fills, copies and paints leave out. No count may be lost. */
#include "bytelane.h"

#define VECTOR_TABLE (*(volatile uintptr_t *)0xE000ED08)
#define SYSTICK ((volatile uint32_t *)0xE000E010)
enum { CONTROL, RELOAD, CURRENT, SYSTICK_VECTOR = 15, PIXELS = 8, TICKS = 5000 };

static void (*vectors[16])(void) __attribute__((aligned(512)));
static uint8_t row[4 * PIXELS] __attribute__((aligned(4))), source[sizeof row];
static const uint8_t mask[PIXELS] __attribute__((aligned(4))) = {1, 0, 1, 1, 1, 1, 0, 1};
static volatile size_t size, ticks, lost;

static void tick(void) {
    volatile uint8_t *first = row + size, *second = row + 6 * size;
    lost += *first != (uint8_t)ticks || *second != (uint8_t)ticks;
    *first = *second = (uint8_t)++ticks;
    SYSTICK[RELOAD] = 300 + ticks % 97;
}

static bytelane_status paints(void) {
    static const uint8_t bits[] = {0xBD}, levels[] = {0x70, 0xFF, 0xF7, 0x07};
    static const uint16_t sprite[PIXELS] = {1, 0, 1, 1, 1, 1, 0, 1};
    const bytelane_shape shape = {PIXELS, 1, 1};
    uint16_t *wide = (uint16_t *)(void *)row;
    if (size == 1) return bytelane_paint_u8_a8(row, PIXELS, mask, PIXELS, PIXELS, 1, 7) |
        bytelane_copy_keyed_u8(row, PIXELS, mask, PIXELS, PIXELS, 1, 0) |
        bytelane_blend(row, PIXELS, source, PIXELS, mask, PIXELS, row, PIXELS, shape);
    if (size == 2) return bytelane_paint_rgb565_a1(wide, PIXELS, bits, 1, PIXELS, 1, 7) |
        bytelane_paint_rgb565_a4(wide, PIXELS, levels, 4, PIXELS, 1, 7) |
        bytelane_paint_rgb565_a8(wide, PIXELS, mask, PIXELS, PIXELS, 1, 7) |
        bytelane_paint_rgb565_alpha(wide, PIXELS, 0, PIXELS, 1, 7) |
        bytelane_paint_rgb565_alpha(wide + 2, 4, 9, 4, 1, 7) |
        bytelane_copy_keyed_u16(wide, PIXELS, sprite, PIXELS, PIXELS, 1, 0) |
        bytelane_blend_rgb565(wide, PIXELS, sprite, PIXELS, mask, PIXELS, wide, PIXELS, shape);
    return (size == 3 ? bytelane_paint_u8x3_a4 : bytelane_paint_u8x4_a4)(row, sizeof row, levels, 4, PIXELS, 1, mask);
}

int main(void) {
    vectors[SYSTICK_VECTOR] = tick;
    VECTOR_TABLE = (uintptr_t)vectors;
    for (size = 1; size <= 4; size++) {
        ticks = row[size] = row[6 * size] = 0;
        SYSTICK[RELOAD] = 300, SYSTICK[CURRENT] = 0, SYSTICK[CONTROL] = 7;
        while (ticks < TICKS)
            if (bytelane_mask_fill(row, mask, source, PIXELS, size) ||
                bytelane_mask_copy(row, mask, source, PIXELS, size) || paints())
                return 2;
        SYSTICK[CONTROL] = 0;
    }
    return lost != 0;
}
