/* The image steps, regions and the detector: each argument reaches its place, and bad ones are refused. */
#include "check.h"

static void test_luma(void) {
    /* One pixel in each format, in the order of the codes. */
    static const uint8_t pixel[] = {10, 100, 200, 0}, expected[] = {10, 84, 120, 84, 120, 115, 51, 10, 100};
    uint8_t out[2] = {0};
    for (bytelane_format format = BYTELANE_FORMAT_GREY; format <= BYTELANE_FORMAT_UYVY; format++) {
        OK(bytelane_to_luma(pixel, 4, 1, 1, format, 1, out, 1));
        CHECK(out[0] == expected[format]);
    }
    uint8_t plane[24];
    for (uint8_t i = 0; i < 24; i++) plane[i] = i;
    OK(bytelane_to_luma(plane, 8, 5, 3, BYTELANE_FORMAT_GREY, 2, out, 2));
    REFUSED(FORMAT, bytelane_to_luma(plane, 8, 5, 3, 9, 2, out, 2));
    REFUSED(FORMAT, bytelane_to_luma(plane, 8, 5, 3, -1, 2, out, 2));
    REFUSED(SHRINK, bytelane_to_luma(plane, 8, 5, 3, BYTELANE_FORMAT_GREY, 0, out, 2));
    REFUSED(STRIDE, bytelane_to_luma(plane, 8, 5, 3, BYTELANE_FORMAT_RGB, 2, out, 2));
    REFUSED(OVERLAP, bytelane_to_luma(plane, 8, 5, 3, BYTELANE_FORMAT_GREY, 1, plane, 8));
    HOLDS(out, 5, 7);
}

static void test_filters(void) {
    uint8_t image[] = {0, 100, 0, 7, 0, 100, 0, 7}, out[6];
    OK(bytelane_blur(image, 4, out, 3, SHAPE(3, 2, 1)));
    HOLDS(out, 25, 50, 25, 25, 50, 25);
    REFUSED(OVERLAP, bytelane_blur(image, 4, image, 4, SHAPE(3, 2, 1)));
    REFUSED(OVERLAP, bytelane_blur(image, 4, image + 2, 4, SHAPE(2, 2, 1)));
    REFUSED(OVERLAP, bytelane_erode(image, 4, 1, image + 1, 4, SHAPE(3, 2, 1)));
    OK(bytelane_erode(image, 4, 1, out, 3, SHAPE(3, 2, 1)));
    HOLDS(out, 0, 0, 0, 0, 0, 0);
    OK(bytelane_dilate(image, 4, 1, image, 4, SHAPE(3, 2, 1)));
    HOLDS(image, 100, 100, 100, 7, 100, 100, 100, 7);

    const uint8_t other[] = {200, 0, 200, 0}, alpha = 26, alphas[] = {0, 255};
    OK(bytelane_blend(image, 2, other, 2, &alpha, BYTELANE_SCALAR, out, 2, SHAPE(2, 1, 1)));
    HOLDS(out, 110, 90);
    OK(bytelane_blend(other, 4, image, 4, alphas, 2, image, 4, SHAPE(2, 1, 2)));
    HOLDS(image, 200, 0, 100, 7);
    REFUSED(NULL, bytelane_blend(other, 4, other, 4, NULL, BYTELANE_SCALAR, out, 4, SHAPE(2, 1, 2)));
    REFUSED(OVERLAP, bytelane_blend(other, 2, other, 2, out, 2, out, 2, SHAPE(2, 1, 1)));
}

static void test_background(void) {
    uint16_t background[2] = {0};
    const uint8_t first[] = {100, 100}, second[] = {200, 20}, under[] = {0, 1};
    uint8_t mask[2];
    OK(bytelane_learn(background, 2, first, 2, 65535, SHAPE(2, 1, 1)));
    OK(bytelane_learn_masked(background, 2, second, 2, 16384, under, 2, 8192, SHAPE(2, 1, 1)));
    REFUSED(CHANNELS, bytelane_learn_masked(background, 2, second, 2, 1, under, 2, 1, SHAPE(1, 1, 2)));
    HOLDS(background, 125 * 256, 90 * 256);
    OK(bytelane_foreground(background, 2, first, 2, 10, mask, 2, SHAPE(2, 1, 1)));
    REFUSED(OVERLAP, bytelane_foreground(background, 2, mask, 2, 10, mask, 2, SHAPE(2, 1, 1)));
    HOLDS(mask, 255, 0);
}

static bool is_region(bytelane_region found, size_t x, size_t y, size_t width, size_t height, size_t area) {
    return found.x == x && found.y == y && found.width == width && found.height == height && found.area == area;
}

static void test_regions(void) {
    uint8_t mask[8][16] = {[1] = {[2] = 1, 1, 1}, [2] = {[2] = 1, 1, 1}, [7] = {[12] = 1}};
    uint16_t scratch[BYTELANE_REGIONS_SCRATCH(15)];
    const bytelane_shape shape = {15, 8, 1};
    const uint8_t *pixels = (const uint8_t *)mask;
    bytelane_region list[2];
    bytelane_found found;
    OK(bytelane_mask_regions(pixels, 16, shape, 0, scratch, COUNT(scratch), list, 2, &found));
    CHECK(found.listed == 2 && is_region(list[0], 2, 1, 3, 2, 6) && is_region(list[1], 12, 7, 1, 1, 1));
    OK(bytelane_mask_regions(pixels, 16, shape, 2, scratch, COUNT(scratch), list, 2, &found));
    CHECK(found.listed == 1 && found.omitted == 0);
    OK(bytelane_mask_regions(pixels, 16, shape, 0, scratch, COUNT(scratch), NULL, 0, &found));
    REFUSED(MEMORY, bytelane_mask_regions(pixels, 16, shape, 0, scratch, COUNT(scratch) - 1, list, 2, &found));
    REFUSED(OVERLAP, bytelane_mask_regions(pixels, 16, shape, 0, scratch, COUNT(scratch), list, 2, (bytelane_found *)list));
    CHECK(found.listed == 0 && found.omitted == 2);

    bytelane_rect box;
    OK(bytelane_mask_bounds(pixels, 16, shape, &box));
    CHECK(box.x == 2 && box.y == 1 && box.width == 11 && box.height == 7);
    OK(bytelane_mask_bounds(pixels, 16, SHAPE(2, 8, 1), &box));
    CHECK(all_bytes(&box, sizeof box, 0));
}

static void test_memory(void) {
    static const size_t sizes[][3] = {{320, 240, 8}, {1, 1, 1}, {33, 17, 2}, {1919, 1081, 4}, {49, 17, 16}};
    for (size_t i = 0; i < COUNT(sizes); i++)
        for (uint32_t options = 0; options <= BYTELANE_DETECTOR_ZONES; options++) {
            size_t needed = bytelane_detector_memory(sizes[i][0], sizes[i][1], sizes[i][2], options);
            CHECK(needed > 0 && needed <= BYTELANE_DETECTOR_MEMORY(sizes[i][0], sizes[i][1], sizes[i][2], options));
        }
    CHECK(bytelane_detector_memory(640, 480, 0, 0) == bytelane_detector_memory(640, 480, 4, 0));
    CHECK(bytelane_detector_memory(640, 480, 3, 0) == 0 && bytelane_detector_memory(SIZE_MAX, 9, 1, 0) == 0);
}

static void test_detector(void) {
    enum { SIDE = 16, GREY = BYTELANE_FORMAT_GREY, ZONES = BYTELANE_DETECTOR_ZONES };
    uint8_t memory[BYTELANE_DETECTOR_MEMORY(SIDE, SIDE, 2, ZONES) + 1], frame[SIDE * SIDE] = {0};
    const size_t needed = bytelane_detector_memory(SIDE, SIDE, 2, ZONES);
    bytelane_detector *detector = NULL;
    bytelane_region list[2];
    bytelane_found found;
    REFUSED(MEMORY, bytelane_detector_init(&detector, memory, needed - 1, SIDE, SIDE, GREY, 2, ZONES));
    REFUSED(MEMORY, bytelane_detector_init(&detector, memory, 3, SIDE, SIDE, GREY, 2, ZONES));
    REFUSED(SHRINK, bytelane_detector_init(&detector, memory, needed, SIDE, SIDE, GREY, 3, 0));
    REFUSED(SIZE, bytelane_detector_init(&detector, memory, needed, 1, SIDE, GREY, 2, 0));
    REFUSED(ARGUMENT, bytelane_detector_init(&detector, memory, needed, SIDE, SIDE, GREY, 2, 2));
    REFUSED(NULL, bytelane_detector_reset(detector));
    OK(bytelane_detector_init(&detector, memory + 1, needed, SIDE, SIDE, GREY, 2, ZONES));
    OK(bytelane_detector_detect(detector, frame, SIDE, list, 2, &found));
    CHECK(found.listed == 0 && bytelane_detector_restarted(detector));

    /* A block of 2x2 cells in a corner, which the blur spreads to 3x3. */
    for (size_t y = 0; y < 4; y++) memset(frame + y * SIDE, 200, 4);
    OK(bytelane_detector_set_min_area(detector, 32));
    OK(bytelane_detector_set_learning_rate(detector, 0));
    OK(bytelane_detector_push_rows(detector, frame + SIDE, SIDE, 5));
    OK(bytelane_detector_discard_rows(detector));
    OK(bytelane_detector_push_rows(detector, frame, SIDE, 3));
    REFUSED(ROWS, bytelane_detector_finish(detector, list, 2, &found));
    REFUSED(ROWS, bytelane_detector_push_rows(detector, frame, SIDE, SIDE));
    REFUSED(OVERLAP, bytelane_detector_push_rows(detector, memory, SIDE, 1));
    REFUSED(STRIDE, bytelane_detector_detect(detector, frame, SIDE - 1, list, 2, &found));
    CHECK(bytelane_detector_missing_rows(detector) == SIDE - 3);
    OK(bytelane_detector_push_rows(detector, frame + 3 * SIDE, SIDE, SIDE - 3));
    OK(bytelane_detector_finish(detector, list, 2, &found));
    CHECK(found.listed == 1 && is_region(list[0], 0, 0, 6, 6, 36) && !bytelane_detector_restarted(detector));

    const uint8_t *mask;
    bytelane_shape cells;
    size_t count;
    OK(bytelane_detector_mask(detector, &mask, &cells));
    OK(bytelane_mask_count_image(mask, cells.width, cells, &count));
    CHECK(cells.width == 8 && cells.height == 8 && count == 9);

    /* Each of these hides the block. */
    const uint8_t nowhere[8 * 8] = {0};
    OK(bytelane_detector_set_zones(detector, nowhere, 8, cells));
    for (int round = 0; round < 2; round++) {
        OK(bytelane_detector_detect(detector, frame, SIDE, list, 2, &found));
        OK(bytelane_detector_mask(detector, &mask, &cells));
        CHECK(all_bytes(mask, 8 * 8, 0));
        OK(bytelane_detector_clear_zones(detector));
        OK(bytelane_detector_set_threshold(detector, 200));
    }
    OK(bytelane_detector_reset(detector));
    OK(bytelane_detector_detect(detector, frame, SIDE, list, 2, &found));
    CHECK(bytelane_detector_restarted(detector));
}

/* The same film gives the same in memory that held anything, as that from malloc does. */
static void test_least_frames_in_dirty_memory(void) {
    enum { SIDE = 16 };
    uint8_t memory[BYTELANE_DETECTOR_MEMORY(SIDE, SIDE, 1, 0)], frame[SIDE * SIDE];
    const size_t needed = bytelane_detector_memory(SIDE, SIDE, 1, 0);
    for (int dirt = 0; dirt <= 255; dirt += 85) {
        bytelane_detector *detector;
        bytelane_region list[2];
        bytelane_found found;
        memset(memory, dirt, needed);
        OK(bytelane_detector_init(&detector, memory, needed, SIDE, SIDE, BYTELANE_FORMAT_GREY, 1, 0));
        OK(bytelane_detector_set_min_frames(detector, 3));
        for (size_t x = 0; x <= 4; x++) {
            memset(frame, 40, sizeof frame);
            for (size_t y = 4; y < 8 && x > 0; y++) memset(frame + y * SIDE + x, 250, 4);
            OK(bytelane_detector_detect(detector, frame, SIDE, list, 2, &found));
            CHECK(x < 3 ? found.listed == 0 : found.listed == 1 && is_region(list[0], x - 1, 3, 6, 6, 36));
        }
    }
}

void test_motion(void) {
    test_luma();
    test_filters();
    test_background();
    test_regions();
    test_memory();
    test_detector();
    test_least_frames_in_dirty_memory();
}
