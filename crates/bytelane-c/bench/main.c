/* Runs each benchmark, and prints its counts. */
#include "bench.h"

#ifndef __riscv
#include <stdio.h>
#endif

static bool failed;

uint32_t random_word(void) {
    static uint32_t state = 0x9E3779B9;
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

void randomise(void *bytes, size_t len) {
    while (len--) ((uint8_t *)bytes)[len] = (uint8_t)random_word();
}

static char *append_text(char *end, const char *text) {
    while (*text) *end++ = *text++;
    *end = '\t';
    return end + 1;
}

static char *append_number(char *end, uint32_t number) {
    char digits[11] = "", *first = digits + 10;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    return append_text(end, first);
}

void report(const char *group, const char *name, uint32_t ours, uint32_t peer, uint32_t units,
    bool answers_agree) {
    char line[160], *end = append_text(append_text(line, group), name);
    append_number(append_number(append_number(end, ours), peer), units)[-1] = 0;
    puts(line);
    if (!answers_agree) puts("those two gave different answers");
    failed |= !answers_agree;
}

int main(void) {
#ifndef __riscv
    /* On a Cortex-M0, the stack would run into a buffer on the heap. */
    setvbuf(stdout, NULL, _IONBF, 0);
#endif
    if (!start_clock()) {
        puts("the clock does not count instructions");
        return 1;
    }
#if defined(PAINTING)
    count_paint();
#elif defined(DETECTOR)
    count_detector();
#else
    count_lanes();
    count_masks();
    count_calls();
    count_division();
#endif
    return failed;
}
