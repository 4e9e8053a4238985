/* What the C tests share. They run on the host and on bare boards, so they use little of libc. */
#ifndef CHECK_H
#define CHECK_H

#include "bytelane.h"

int memcmp(const void *, const void *, size_t);
void *memcpy(void *, const void *, size_t);
void *memset(void *, int, size_t);
int puts(const char *);
int strcmp(const char *, const char *);

/* Prints what if it is not ok, and then main fails. */
void check(bool ok, const char *what);

#define TEXT(x) #x
#define LINE_TEXT(line) TEXT(line)
#define WHERE __FILE_NAME__ ":" LINE_TEXT(__LINE__)
#define CHECK(condition) check(condition, WHERE)
#define OK(call) CHECK((call) == BYTELANE_OK)
#define REFUSED(cause, call) CHECK((call) == BYTELANE_ERROR_##cause)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define SHAPE(width, height, channels) ((bytelane_shape){width, height, channels})

/* Checks that array starts with these values. */
#define HOLDS(array, ...)                                      \
    do {                                                       \
        static const __typeof__(*(array)) want[] = {__VA_ARGS__}; \
        CHECK(memcmp(array, want, sizeof want) == 0);          \
    } while (0)

/* Whether every byte is value. */
bool all_bytes(const void *bytes, size_t len, uint8_t value);

/* Seeded, so every run sees the same numbers. They have any number of leading zeros. */
uint32_t random_word(void);

void test_answers(void);
void test_buffers(void);
void test_division(void);
void test_lanes(void);
void test_masks(void);
void test_motion(void);
void test_paint(void);
void test_shapes(void);
void test_sizes(void);

#endif
