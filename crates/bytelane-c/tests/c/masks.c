/* Filling, copying and counting, with faults that other libraries have had. */
#include "check.h"

static void a_colour_goes_to_its_own_channels(void) {
    uint8_t image[] = {9, 9, 9, 9, 9, 9};
    OK(bytelane_mask_fill(image, (uint8_t[]){0, 1}, (uint8_t[]){4, 5, 6}, 2, 3));
    HOLDS(image, 9, 9, 9, 4, 5, 6);
}

static void an_integer_fills_pixels_of_its_type(void) {
    const uint8_t mask[] = {2, 0, 255, 1};
    uint8_t grey[] = {9, 9, 9, 9};
    uint16_t rgb565[] = {9, 9, 9, 9};
    uint32_t argb[] = {9, 9, 9, 9};
    OK(bytelane_mask_fill_u8(grey, mask, 200, 3));
    OK(bytelane_mask_fill_u16(rgb565, mask, 0xF801, 3));
    OK(bytelane_mask_fill_u32(argb, mask, 0xFF010203, 3));
    REFUSED(OVERLAP, bytelane_mask_fill_u16(rgb565, (uint8_t *)rgb565 + 5, 0, 3));
    REFUSED(MISALIGNED, bytelane_mask_fill_u32((uint32_t *)((uintptr_t)argb + 2), mask, 0, 3));
    REFUSED(NULL, bytelane_mask_fill_u8(grey, NULL, 0, 3));
    HOLDS(grey, 200, 9, 200, 9);
    HOLDS(rgb565, 0xF801, 9, 0xF801, 9);
    HOLDS(argb, 0xFF010203, 9, 0xFF010203, 9);
}

static void a_typed_image_has_its_stride_in_pixels(void) {
    const uint8_t mask[] = {1, 0, 0, 1};
    uint16_t screen[] = {1, 2, 3, 4, 5, 6, 7, 8}, other[8] = {0};
    OK(bytelane_mask_fill_image_u16(screen + 1, 4, mask, 2, 0xF801, SHAPE(2, 2, 1)));
    REFUSED(CHANNELS, bytelane_mask_fill_image_u16(screen, 4, mask, 2, 0, SHAPE(2, 2, 2)));
    HOLDS(screen, 1, 0xF801, 3, 4, 5, 6, 0xF801, 8);
    OK(bytelane_mask_copy_image_u16(other, 3, mask, 2, screen + 2, 4, SHAPE(2, 2, 1)));
    HOLDS(other, 3, 0, 0, 0, 8, 0);

    uint8_t grey[5] = {0}, grey_copy[4] = {0};
    OK(bytelane_mask_fill_image_u8(grey, 3, mask, 2, 7, SHAPE(2, 2, 1)));
    OK(bytelane_mask_copy_image_u8(grey_copy, 2, mask, 2, grey, 3, SHAPE(2, 2, 1)));
    HOLDS(grey_copy, 7, 0, 0, 7);
    uint32_t argb[5] = {0}, argb_copy[4] = {0};
    OK(bytelane_mask_fill_image_u32(argb, 3, mask, 2, 0xFF010203, SHAPE(2, 2, 1)));
    OK(bytelane_mask_copy_image_u32(argb_copy, 2, mask, 2, argb, 3, SHAPE(2, 2, 1)));
    HOLDS(argb_copy, 0xFF010203, 0, 0, 0xFF010203);
}

/* Every byte of a pixel is copied as it is, so floats keep their bits. */
static void any_pixel_size_and_any_nonzero_mask_byte_works(void) {
    enum { PIXELS = 70, LARGEST = 33 };
    static const uint32_t floats[9] = {0x7F800000, 0x7FC00001, 0x80000000, 0xFF800001, 1, 2, 3, 4, 5};
    static uint8_t filled[PIXELS * LARGEST + 1], copied[sizeof filled];
    uint8_t mask[PIXELS];
    for (size_t i = 0; i < PIXELS; i++) mask[i] = (uint8_t[]){0, 1, 2, 128, 255}[i % 5];

    size_t count = 0;
    OK(bytelane_mask_count(mask, PIXELS, &count));
    CHECK(count == 56);
    for (size_t size = 1; size <= LARGEST; size++) {
        OK(bytelane_mask_fill(memset(filled, 9, sizeof filled), mask, floats, PIXELS, size));
        OK(bytelane_mask_copy(memset(copied, 7, sizeof copied), mask, filled, PIXELS, size));
        for (size_t i = 0; i < PIXELS; i++) {
            const uint8_t *fill = filled + i * size, *copy = copied + i * size;
            CHECK(mask[i] ? !memcmp(fill, floats, size) : all_bytes(fill, size, 9));
            CHECK(mask[i] ? !memcmp(copy, floats, size) : all_bytes(copy, size, 7));
        }
        CHECK(filled[PIXELS * size] == 9 && copied[PIXELS * size] == 7);
    }
}

static void only_selected_rgb_pixels_change(void) {
    uint8_t image[51] = {0}, mask[17] = {[5] = 1, [16] = 1};
    OK(bytelane_mask_fill(image, mask, (uint8_t[]){1, 1, 1}, 17, 3));
    for (size_t i = 0; i < 51; i++) CHECK(image[i] == ((i >= 15 && i <= 17) || i >= 48));
}

static void a_region_follows_its_stride(void) {
    uint8_t image[] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, mask[] = {1, 1, 0, 0, 1, 1}, zero = 0;
    OK(bytelane_mask_fill_image(image + 4, 3, mask, 4, &zero, SHAPE(2, 2, 1)));
    HOLDS(image, 1, 2, 3, 4, 0, 0, 7, 0, 0);

    /* The left column goes to the right one of the same image, under a mask with a gap. */
    OK(bytelane_mask_copy_image(image + 2, 3, mask, 2, image, 3, SHAPE(1, 3, 1)));
    HOLDS(image, 1, 2, 1, 4, 0, 0, 7, 0, 7);
    OK(bytelane_mask_copy(image, mask, image, 3, 3));
    HOLDS(image, 1, 2, 1, 4, 0, 0, 7, 0, 7);

    size_t count = 0;
    OK(bytelane_mask_count_image(image, 3, SHAPE(2, 3, 0), &count));
    CHECK(count == 4);

    /* Each row is a, b and then the mask. */
    uint8_t packed[] = {10, 20, 5, 10, 15, 5, 30, 10, 5};
    OK(bytelane_mask_diff_image_u8(packed, 3, packed + 1, 3, (uint8_t[]){5}, packed + 2, 3,
        SHAPE(1, 3, 1), &count));
    HOLDS(packed, 10, 20, 255, 10, 15, 0, 30, 10, 255);
    CHECK(count == 2);
}

static void bad_input_is_refused(void) {
    uint8_t out[16], ones[16];
    size_t count = 77;
    memset(out, 9, sizeof out);
    memset(ones, 1, sizeof ones);
    REFUSED(NULL, bytelane_mask_fill(out, NULL, ones, 2, 1));
    REFUSED(NULL, bytelane_mask_fill(out, ones, NULL, 2, 1));
    REFUSED(NULL, bytelane_mask_fill(NULL, ones, ones, 2, 1));
    REFUSED(NULL, bytelane_mask_copy(out, ones, NULL, 2, 1));
    REFUSED(NULL, bytelane_mask_count(NULL, 2, &count));
    REFUSED(NULL, bytelane_mask_count(ones, 2, NULL));
    REFUSED(NULL, bytelane_mask_diff_u8(ones, ones, NULL, out, 2, 1, &count));
    REFUSED(NULL, bytelane_mask_diff_u8(ones, ones, ones, out, 2, 1, NULL));
    REFUSED(CHANNELS, bytelane_mask_fill(out, ones, ones, 2, 0));
    REFUSED(CHANNELS, bytelane_mask_diff_u8(ones, ones, ones, out, 2, 0, &count));
    REFUSED(CHANNELS, bytelane_mask_diff_u8(ones, ones, ones, out, 2, 5, &count));
    REFUSED(TOO_LARGE, bytelane_mask_fill(out, ones, ones, SIZE_MAX / 2, 4));
    REFUSED(STRIDE, bytelane_mask_fill_image(out, 3, ones, 2, ones, SHAPE(2, 2, 2)));
    REFUSED(STRIDE, bytelane_mask_fill_image(out, 4, ones, 1, ones, SHAPE(2, 2, 2)));
    REFUSED(OVERLAP, bytelane_mask_fill(out, out, ones, 4, 1));
    REFUSED(OVERLAP, bytelane_mask_fill(out, ones, out + 3, 2, 2));
    REFUSED(OVERLAP, bytelane_mask_copy(out, ones, out + 1, 4, 1));
    REFUSED(OVERLAP, bytelane_mask_diff_u8(out, ones, ones, out + 1, 4, 1, &count));
    REFUSED(OVERLAP, bytelane_mask_diff_u8(ones, ones, ones, (uint8_t *)&count, 2, 1, &count));
    CHECK(all_bytes(out, sizeof out, 9) && count == 77);

    OK(bytelane_mask_fill(NULL, NULL, ones, 0, 3));
    OK(bytelane_mask_copy_image(NULL, 0, NULL, 0, NULL, 0, SHAPE(0, 0, 3)));
    OK(bytelane_mask_diff_u8(NULL, NULL, ones, NULL, 0, 3, &count));
    CHECK(count == 0);
}

void test_masks(void) {
    a_colour_goes_to_its_own_channels();
    an_integer_fills_pixels_of_its_type();
    a_typed_image_has_its_stride_in_pixels();
    any_pixel_size_and_any_nonzero_mask_byte_works();
    only_selected_rgb_pixels_change();
    a_region_follows_its_stride();
    bad_input_is_refused();
}
