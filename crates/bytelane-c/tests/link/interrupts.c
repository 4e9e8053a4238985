/* An interrupt counts in the pixels that a fill and a copy leave out. No count may be lost. */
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

int main(void) {
    vectors[SYSTICK_VECTOR] = tick;
    VECTOR_TABLE = (uintptr_t)vectors;
    for (size = 1; size <= 4; size++) {
        ticks = row[size] = row[6 * size] = 0;
        SYSTICK[RELOAD] = 300, SYSTICK[CURRENT] = 0, SYSTICK[CONTROL] = 7;
        while (ticks < TICKS)
            if (bytelane_mask_fill(row, mask, source, PIXELS, size) ||
                bytelane_mask_copy(row, mask, source, PIXELS, size))
                return 2;
        SYSTICK[CONTROL] = 0;
    }
    return lost != 0;
}
