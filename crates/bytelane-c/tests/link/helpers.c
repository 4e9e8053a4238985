/* Firmware that needs its toolchain's own helpers, beside ours. The test reads the link map. */
#include <string.h>

#include "bytelane.h"

static volatile double third = 1.0 / 3;
static volatile uint32_t hundred = 100, seven = 7;

int main(void) {
    uint8_t a[100], b[100];
    uint32_t q, r;
    memcpy(b, memset(a, 200, hundred), hundred);
    return bytelane_mask_fill_u8(a, b, 255, 100) != BYTELANE_OK || a[99] != 255 ||
           bytelane_div_rem_u32(hundred, seven, &q, &r) != BYTELANE_OK || q != hundred / seven ||
           (int)(third * 7 + third) != 2;
}
