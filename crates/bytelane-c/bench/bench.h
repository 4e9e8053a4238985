/* What the C benchmarks share. `cargo xtask bench firmware` builds them at -O2 for each board. */
#ifndef BENCH_H
#define BENCH_H

#include "bytelane.h"

int memcmp(const void *, const void *, size_t);
void *memset(void *, int, size_t);
int puts(const char *);

/* A peer is compiled as if in another file, so that it too is called and knows no argument. */
#define PEER __attribute__((noipa)) static
#define ALIGNED __attribute__((aligned(4)))

/* Says whether the clock counts instructions exactly. It wraps after about two million. */
bool start_clock(void);
void start_counting(void);
uint32_t stop_counting(void);

/* The exact number of instructions that a call takes, with the passing of its arguments. */
#define INSTRUCTIONS(...) (start_counting(), (void)(__VA_ARGS__), stop_counting())

/* Prints a line of these with tabs between them. If the answers do not agree, main fails. */
void report(const char *group, const char *name, uint32_t ours, uint32_t peer, uint32_t units,
    bool answers_agree);

/* Seeded, so every run sees the same numbers. */
uint32_t random_word(void);
void randomise(void *bytes, size_t len);

void count_calls(void);
void count_detector(void);
void count_division(void);
void count_lanes(void);
void count_masks(void);
void count_paint(void);

#endif
