/* What a call costs in itself, with the passing of its arguments: the instructions before its first
 * pixel, and all of them for an image of one pixel.
 *
 * For the former the images lie where a Cortex-M has no memory, and the fault stops the count. */
#include "bench.h"

enum { GOAL = 150, STRIDE = 8 };

#ifdef __arm__
#include <setjmp.h>

#define VECTOR_TABLE (*(volatile uintptr_t *)0xE000ED08)
#define NOWHERE ((uint16_t(*)[STRIDE])0x70000000)
enum { HARD_FAULT = 3, STACKED_PC = 6, STACKED_STATUS = 7, THUMB = 1 << 24 };

static jmp_buf after_fault;
static volatile uint32_t at_fault;
static uint32_t fault_itself;

static void resume(void) {
    longjmp(after_fault, 1);
}

__attribute__((used)) static void stop_and_resume(uintptr_t *frame) {
    at_fault = stop_counting();
    frame[STACKED_PC] = (uintptr_t)resume & ~1u, frame[STACKED_STATUS] = (frame[STACKED_STATUS] & 1 << 9) | THUMB;
}

__attribute__((naked)) static void on_fault(void) {
    __asm__("mov r0, sp; push {r1, lr}; bl stop_and_resume; pop {r1, pc}");
}

#define UNTIL_FAULT(...) (at_fault = 0, setjmp(after_fault) ? 0 : INSTRUCTIONS(__VA_ARGS__), at_fault)
#else
#define UNTIL_FAULT(...) 0
static const uint32_t fault_itself;
#endif

#define CALL(name, ...)                                                                  \
    if (faults) {                                                                        \
        const uint32_t count = UNTIL_FAULT(bytelane_##name(__VA_ARGS__));                \
        report("first pixel", #name NOTE, count - fault_itself, GOAL, 1, count > 0);     \
    } else {                                                                             \
        bytelane_status status;                                                          \
        memset(rooms, 0x80, 3 * sizeof *rooms);                                          \
        const uint32_t count = INSTRUCTIONS(status = bytelane_##name(__VA_ARGS__));      \
        report("one pixel", #name NOTE, count, GOAL, 1, status == BYTELANE_OK);          \
    }

#pragma GCC diagnostic ignored "-Wclobbered"

PEER void count_each(uint16_t (*rooms)[STRIDE], bool faults) {
    static const uint8_t values[4] = {1, 2, 3, 4};
    uint16_t *wide = rooms[0], *other = rooms[1];
    uint8_t *a = (uint8_t *)rooms[0], *b = (uint8_t *)rooms[1], *c = (uint8_t *)rooms[2];
    const bytelane_shape one = {1, 1, 1};
    uint64_t sum;
    size_t count_of;
#define NOTE
    CALL(paint_rgb565_a1, wide, STRIDE, c, STRIDE, 1, 1, 7);
    CALL(paint_rgb565_a4, wide, STRIDE, c, STRIDE, 1, 1, 7);
    CALL(paint_rgb565_a4_part, wide, STRIDE, c, 2, STRIDE, 1, 1, 7);
    CALL(paint_rgb565_a8, wide, STRIDE, c, STRIDE, 1, 1, 7);
    CALL(paint_rgb565_alpha, wide, STRIDE, 99, 1, 1, 7);
    CALL(copy_keyed_u16, wide, STRIDE, other, STRIDE, 1, 1, 7);
    CALL(mask_fill_u16, wide, c, 7, 1);
    CALL(mask_fill_image_u16, wide, STRIDE, c, STRIDE, 7, one);
    CALL(mask_fill_image, a, STRIDE, c, STRIDE, values, ((bytelane_shape){1, 1, 2}));
    CALL(mask_copy_image_u16, wide, STRIDE, c, STRIDE, other, STRIDE, one);
    CALL(mask_diff_image_u8, a, STRIDE, b, STRIDE, values, c, STRIDE, one, &count_of);
    CALL(mask_count_image, c, STRIDE, one, &count_of);
    CALL(blend, a, STRIDE, b, STRIDE, values, BYTELANE_SCALAR, a, STRIDE, one);
    CALL(blend_rgb565, wide, STRIDE, other, STRIDE, c, STRIDE, wide, STRIDE, one);
    CALL(select_u16, wide, other, wide, rooms[2], 1);
    CALL(select_image_u16, wide, STRIDE, other, STRIDE, wide, STRIDE, rooms[2], STRIDE, one);
    CALL(saturating_add_u8, a, b, c, 1);
    CALL(saturating_add_image_u8, a, STRIDE, b, STRIDE, c, STRIDE, one);
    CALL(not_image_u8, a, STRIDE, a, STRIDE, one);
    CALL(shift_right_image_u8, a, STRIDE, 1, c, STRIDE, one);
    CALL(sum_image_u8, a, STRIDE, one, &sum);
    CALL(sum_abs_diff_image_u8, a, STRIDE, b, STRIDE, one, &sum);
    CALL(to_luma, a, STRIDE, 1, 1, BYTELANE_FORMAT_RGB565LE, 1, c, STRIDE);
    CALL(blur, a, STRIDE, c, STRIDE, one);
    CALL(erode, a, STRIDE, 1, c, STRIDE, one);
    CALL(learn, wide, STRIDE, c, STRIDE, 99, one);
    CALL(foreground, wide, STRIDE, b, STRIDE, 9, c, STRIDE, one);
#undef NOTE
#define NOTE ", scalar"
    CALL(saturating_add_image_u8, a, STRIDE, values, BYTELANE_SCALAR, a, STRIDE, one);
#undef NOTE
#define NOTE ", per channel"
    CALL(saturating_add_image_u8, a, STRIDE, values, BYTELANE_PER_CHANNEL, a, STRIDE, ((bytelane_shape){1, 1, 3}));
}

void count_calls(void) {
    uint16_t rooms[3][STRIDE] ALIGNED;
    count_each(rooms, false);
#ifdef __arm__
    void (*vectors[HARD_FAULT + 1])(void) __attribute__((aligned(512))) = {[HARD_FAULT] = on_fault};
    const uintptr_t usual = VECTOR_TABLE;
    VECTOR_TABLE = (uintptr_t)vectors;
    __asm__ volatile("dsb; isb" : : "r"(vectors) : "memory");
    fault_itself = UNTIL_FAULT(*(volatile uint16_t *)NOWHERE) - 1;
    count_each(NOWHERE, true);
    VECTOR_TABLE = usual;
#endif
}
