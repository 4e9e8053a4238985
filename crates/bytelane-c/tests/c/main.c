#include "check.h"

static int failures;

void check(bool ok, const char *what) {
    if (!ok && ++failures <= 20) puts(what);
}

bool all_bytes(const void *bytes, size_t len, uint8_t value) {
    for (size_t i = 0; i < len; i++)
        if (((const uint8_t *)bytes)[i] != value) return false;
    return true;
}

uint32_t random_word(void) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    uint32_t shift = state >> 27;
    state = state * 1664525 + 1013904223;
    return state >> shift;
}

static void test_status_text(void) {
    CHECK(strcmp(bytelane_status_text(BYTELANE_OK), "success") == 0);
    CHECK(strcmp(bytelane_status_text(-1), "unknown status") == 0);
    for (int a = BYTELANE_OK; a <= BYTELANE_ERROR_ROWS; a++)
        for (int b = -1; b < a; b++)
            CHECK(strcmp(bytelane_status_text(a), bytelane_status_text(b)) != 0);
}

int main(void) {
    test_status_text();
    test_answers();
    test_buffers();
    test_division();
    test_lanes();
    test_masks();
    test_motion();
    test_paint();
    test_shapes();
    test_sizes();
    /* The caller compares this with the back end that the target should have. */
    puts(bytelane_backend());
    return failures != 0;
}
