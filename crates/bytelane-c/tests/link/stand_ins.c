/* Plain / and % on a Cortex-M0, served by the archive's stand-ins. The test also reads the link
 * map, and builds this once more with OWN_HANDLER. */
#include <stdint.h>
#include <stdio.h>

#define REQUIRE(condition) if (!(condition)) return puts(#condition), 1

/* One function each, or the compiler would merge / and % into a single call. */
__attribute__((noipa)) static uint32_t udiv(uint32_t a, uint32_t b) { return a / b; }
__attribute__((noipa)) static uint32_t urem(uint32_t a, uint32_t b) { return a % b; }
__attribute__((noipa)) static int32_t idiv(int32_t a, int32_t b) { return a / b; }
__attribute__((noipa)) static int32_t irem(int32_t a, int32_t b) { return a % b; }

static uint64_t magnitude(int64_t x) { return (uint64_t)(x < 0 ? -x : x); }

/* The definition of truncating division, checked without dividing. */
static int divides(int64_t a, int64_t b, int64_t q, int64_t r) {
    return q * b + r == a && magnitude(r) < magnitude(b) && (r == 0 || (r < 0) == (a < 0));
}

static uint32_t random_word(void) {
    static uint32_t state = 1;
    uint32_t shift = (state = state * 1664525 + 1013904223) >> 27;
    uint32_t word = (state = state * 1664525 + 1013904223) >> shift;
    return shift & 1 ? -word : word;
}

#ifdef OWN_HANDLER
static volatile int calls;

/* The ARM run-time ABI's hook: what it returns is the quotient. */
int __aeabi_idiv0(int suggested) {
    (void)suggested;
    calls++;
    return 42;
}

static int division_by_zero(void) {
    REQUIRE(udiv(7, 0) == 42 && idiv(-7, 0) == 42 && calls == 2);
    urem(7, 0);
    irem(7, 0);
    REQUIRE(calls == 4);
    return 0;
}
#else
/* The default hook returns its argument, which the ABI lets be 0 or the dividend's side's extreme. */
static int division_by_zero(void) {
    REQUIRE(udiv(0, 0) == 0 && idiv(0, 0) == 0);
    REQUIRE(udiv(7, 0) == 0 || udiv(7, 0) == UINT32_MAX);
    REQUIRE(idiv(7, 0) == 0 || idiv(7, 0) == INT32_MAX);
    REQUIRE(idiv(-7, 0) == 0 || idiv(-7, 0) == INT32_MIN);
    return 0;
}
#endif

int main(void) {
    for (int i = 0; i < 50000; i++) {
        uint32_t a = random_word(), b = random_word();
        int32_t x = (int32_t)a, y = (int32_t)b;
        if (b == 0 || (x == INT32_MIN && y == -1)) continue;
        REQUIRE(divides(a, b, udiv(a, b), urem(a, b)));
        REQUIRE(divides(x, y, idiv(x, y), irem(x, y)));
    }
    REQUIRE(udiv(UINT32_MAX, 1) == UINT32_MAX && urem(UINT32_MAX, 0x80000001) == 0x7FFFFFFE);
    REQUIRE(idiv(INT32_MIN, INT32_MIN) == 1 && idiv(INT32_MIN, 2097152) == -1024);
    REQUIRE(irem(-6, INT32_MIN) == -6);
    /* libgcc's 64-bit division and libc's printf divide through the stand-ins too. */
    volatile uint64_t wide = 10000000000123, thousand = 1000;
    REQUIRE(wide / thousand == 10000000000 && printf("%d\n", 1234567) == 8);
    return division_by_zero();
}
