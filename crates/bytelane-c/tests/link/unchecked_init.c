/* Each of these calls must draw a warning. */
#include "bytelane.h"

void prepare(void *room) {
    bytelane_divisor_init_u32(room, 0);
    bytelane_divisor_init_i32(room, 0);
    bytelane_divisor_init_u64(room, 0);
    bytelane_ramp_init_rgb565(room, 0, 0);
    bytelane_ramp_init_rgb565be(room, 0, 0);
    bytelane_detector_init(room, room, 0, 0, 0, 0, 0, 0);
}
