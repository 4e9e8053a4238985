/* Counts instructions with a clock that QEMU's -icount ties to them. */
#include "bench.h"

static uint32_t started, own_instructions;

#ifdef __riscv
static void start_ticks(void) {}

static inline uint32_t now(void) {
    uint32_t retired;
    __asm__ volatile(".option push; .option arch, +zicsr; csrr %0, minstret; .option pop" : "=r"(retired));
    return retired;
}

static uint32_t as_instructions(uint32_t ticks) {
    return ticks;
}
#else
#define SYSTICK ((volatile uint32_t *)0xE000E010)
enum { CONTROL, RELOAD, CURRENT, FULL = 0xFFFFFF, SAMPLE = 1 << 20 };

static uint32_t ticks_per_sample;

static inline uint32_t now(void) {
    return FULL - SYSTICK[CURRENT];
}

/* Each board has its own rate, of four ticks or more to an instruction. */
static void start_ticks(void) {
    SYSTICK[RELOAD] = FULL;
    SYSTICK[CONTROL] = 5;
    while (SYSTICK[CURRENT] == 0) {}
    uint32_t rounds = SAMPLE / 2, start = now();
    __asm__ volatile(".syntax unified; 1: subs %0, #1; bne 1b" : "+l"(rounds) : : "cc");
    ticks_per_sample = now() - start;
}

static uint32_t as_instructions(uint32_t ticks) {
    return (uint32_t)(((uint64_t)(ticks & FULL) * SAMPLE + ticks_per_sample / 2) / ticks_per_sample);
}
#endif

__attribute__((noipa)) void start_counting(void) {
    started = now();
}

__attribute__((noipa)) uint32_t stop_counting(void) {
    return as_instructions(now() - started) - own_instructions;
}

bool start_clock(void) {
    start_ticks();
    own_instructions = INSTRUCTIONS(0);
    start_counting();
    __asm__ volatile(".rept 100; nop; .endr");
    return stop_counting() == 100;
}
