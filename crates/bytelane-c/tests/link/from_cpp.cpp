// The header compiles as C++, and its names link with C's spelling.
#include "bytelane.h"

int main() {
    uint8_t pixels[] = {250, 1, 2, 3};
    const uint8_t ten = 10;
    bytelane_status status =
        bytelane_saturating_add_image_u8(pixels, 2, &ten, BYTELANE_SCALAR, pixels, 2, {1, 2, 2});
    return status != BYTELANE_OK || pixels[0] != 255 || pixels[3] != 13;
}
