/* Succeeds only by ending in the other archive's panic handler, after both archives have worked. */
#include "bytelane.h"

uint32_t other_prime(size_t index);

int main(void) {
    uint32_t q, r;
    if (bytelane_div_rem_u32(17, other_prime(2), &q, &r) == BYTELANE_OK && q == 3 && r == 2)
        other_prime(q);
    return 1;
}
