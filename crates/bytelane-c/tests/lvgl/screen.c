/* Has LVGL draw labels and translucent boxes over a picture, in each byte order. A line of the output
 * has the order, the instructions in all, those that blend, and then the pixels. */
#include <stdio.h>

#include "../../bench/bench.h"
#include "lvgl.h"

enum { WIDTH = 320, HEIGHT = 240, BAND = 40 };

static uint16_t wallpaper[HEIGHT][WIDTH] ALIGNED, band[BAND][WIDTH] ALIGNED, panel[HEIGHT][WIDTH];
static uint32_t blending, others;

/* The linker sends LVGL's calls here. Counting by pieces also keeps the clock from wrapping. */
void __real_lv_draw_sw_blend(void *task, const void *what);
void __wrap_lv_draw_sw_blend(void *task, const void *what) {
    others += stop_counting();
    blending += INSTRUCTIONS(__real_lv_draw_sw_blend(task, what));
    start_counting();
}

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    others += stop_counting();
    const bool is_swapped = lv_display_get_color_format(display) == LV_COLOR_FORMAT_RGB565_SWAPPED;
    for (int y = area->y1; y <= area->y2; y++)
        for (int x = area->x1; x <= area->x2; x++, bytes += 2)
            panel[y][x] = (uint16_t)(bytes[!is_swapped] << 8 | bytes[is_swapped]);
    lv_display_flush_ready(display);
    start_counting();
}

/* An evening sky over hills, with the grain of a photograph. */
static void draw_wallpaper(void) {
    uint32_t grain = 1;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const int ridge = 150 + lv_trigo_sin((int16_t)(x + 40)) / 1400 + lv_trigo_sin((int16_t)(3 * x)) / 4000;
            const int noise = (int)((grain = grain * 1664525 + 1013904223) >> 28);
            const int sky[] = {40 + y, 70 + y / 3 + x / 8, 170 - y / 3}, hill[] = {20 + x / 10, 170 - y / 2, 70};
            const int *rgb = y < ridge ? sky : hill;
            wallpaper[y][x] = lv_color_to_u16(lv_color_make(rgb[0] + noise, rgb[1] + noise, rgb[2] + noise));
        }
}

static lv_obj_t *box(int x, int y, int width, int height, int radius, uint32_t colour, lv_opa_t opa) {
    lv_obj_t *made = lv_obj_create(lv_screen_active());
    lv_obj_set_pos(made, x, y);
    lv_obj_set_size(made, width, height);
    lv_obj_set_style_radius(made, radius, 0);
    lv_obj_set_style_bg_color(made, lv_color_hex(colour), 0);
    lv_obj_set_style_bg_opa(made, opa, 0);
    return made;
}

static void label(lv_obj_t *parent, int x, int y, const lv_font_t *font, uint32_t colour, const char *text) {
    lv_obj_t *made = lv_label_create(parent);
    lv_obj_set_pos(made, x, y);
    lv_obj_set_style_text_font(made, font, 0);
    lv_obj_set_style_text_color(made, lv_color_hex(colour), 0);
    lv_label_set_text_static(made, text);
}

static void build_screen(void) {
    static const lv_image_dsc_t picture = {
        .header = {.magic = LV_IMAGE_HEADER_MAGIC, .cf = LV_COLOR_FORMAT_RGB565, .w = WIDTH, .h = HEIGHT, .stride = 2 * WIDTH},
        .data_size = sizeof wallpaper,
        .data = (const uint8_t *)wallpaper,
    };
    const lv_font_t *small = &lv_font_montserrat_16, *large = &lv_font_montserrat_28;
    lv_image_set_src(lv_image_create(lv_screen_active()), &picture);

    lv_obj_t *bar = box(0, 0, WIDTH, 26, 0, 0x000000, LV_OPA_50);
    label(bar, 9, 4, small, 0xFFFFFF, "Greenhouse");
    label(bar, 214, 4, small, 0xFFFFFF, LV_SYMBOL_WIFI "  " LV_SYMBOL_BATTERY_3 "  18:42");

    lv_obj_t *air = box(11, 38, 143, 80, 10, 0xFFFFFF, LV_OPA_70);
    label(air, 12, 10, small, 0x203050, "Air");
    label(air, 12, 36, large, 0x102040, "23.5 \xC2\xB0" "C");
    lv_obj_t *soil = box(166, 38, 143, 80, 10, 0x102040, LV_OPA_60);
    label(soil, 12, 10, small, 0xA0D8FF, "Soil moisture");
    label(soil, 12, 36, large, 0xFFFFFF, "41 %");

    lv_obj_t *log = box(11, 130, 298, 70, 10, 0x000000, LV_OPA_50);
    label(log, 12, 8, small, 0xFFE0A0, "18:30  Vents closed for the night\n17:05  Watered beds 2 and 3\n14:12  Shade drawn for the ferns");
    label(lv_screen_active(), 13, 212, small, 0xFFFFFF, "Next watering at 06:00");
    label(box(229, 208, 80, 26, 6, 0xFFB020, LV_OPA_COVER), 16, 4, small, 0x000000, "Water");
}

static void draw(const char *order, lv_color_format_t format) {
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    lv_display_set_color_format(display, format);
    lv_display_set_buffers(display, band, NULL, sizeof band, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
    build_screen();
    lv_obj_update_layout(lv_screen_active());

    blending = others = 0;
    start_counting();
    lv_refr_now(display);
    others += stop_counting();
    printf("%s %lu %lu", order, (unsigned long)(blending + others), (unsigned long)blending);
    for (int i = 0; i < WIDTH * HEIGHT; i++) printf(" %x", panel[i / WIDTH][i % WIDTH]);
    puts("");
    lv_display_delete(display);
}

int main(void) {
    if (!start_clock()) return 1;
    lv_init();
    draw_wallpaper();
    draw("rgb565", LV_COLOR_FORMAT_RGB565);
    draw("swapped", LV_COLOR_FORMAT_RGB565_SWAPPED);
    return 0;
}
