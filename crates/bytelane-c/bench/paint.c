/* Painting, beside LVGL's own blend and beside the loops that a firmware would otherwise have. Each
 * count is for one pixel of the rectangles that are painted, at odd and even x. */
#include "bench.h"

#ifdef __arm__
#include "src/draw/sw/blend/lv_draw_sw_blend_private.h"
#include "src/draw/sw/blend/lv_draw_sw_blend_to_rgb565.h"
#endif

enum { WIDTH = 50, HEIGHT = 32, ICON = 32, INK = 0xFD20, PAPER = 0x2124, KEY = 0xF81F };

static const struct glyph {
    size_t width, height;
    const uint8_t *masks[4]; /* of 1, 2, 4 and 8 bits */
} glyphs[] = {
#include "glyphs.inc"
};

/* One call's worth of work. */
typedef struct {
    uint16_t *dst;
    const uint8_t *mask;
    size_t stride, width, height;
    const bytelane_ramp_rgb565 *ramp;
    const uint16_t *sprite;
    uint8_t *spread;
} job;

#define MIX(old, new, alpha) (((old) * (255 - (alpha)) + (new) * (alpha) + 128) * 257 >> 16)

static inline uint16_t mix(uint32_t old, uint32_t new, uint32_t alpha) {
    return (uint16_t)(MIX(old >> 11, new >> 11, alpha) << 11 |
        MIX(old >> 5 & 63, new >> 5 & 63, alpha) << 5 | MIX(old & 31, new & 31, alpha));
}

#define LEVEL(bits) (mask[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1))
#define ALPHA(bits) (LEVEL(bits) * (255 / ((1 << bits) - 1)))

#define PLAIN(name, T, pixel)                                                                    \
    PEER void name(uint16_t *dst, size_t dst_stride, const T *mask, size_t stride, size_t width, \
        size_t height, uint16_t colour) {                                                        \
        for (size_t y = 0; y < height; y++, dst += dst_stride, mask += stride)                   \
            for (size_t x = 0; x < width; x++) pixel                                             \
    }
#define PLAIN_MIX(bits)                                     \
    PLAIN(plain_a##bits, uint8_t, {                         \
        uint32_t alpha = ALPHA(bits);                       \
        if (alpha == 255) dst[x] = colour;                  \
        else if (alpha) dst[x] = mix(dst[x], colour, alpha); \
    })
PLAIN(plain_a1, uint8_t, { if (mask[x / 8] & 0x80 >> x % 8) dst[x] = colour; })
PLAIN_MIX(2)
PLAIN_MIX(4)
PLAIN_MIX(8)
PLAIN(plain_fill, uint8_t, { if (mask[x]) dst[x] = colour; })
PLAIN(plain_keyed, uint16_t, { if (mask[x] != colour) dst[x] = mask[x]; })

PEER void plain_alpha(uint16_t *dst, size_t stride, uint32_t alpha, size_t width, size_t height, uint16_t colour) {
    for (size_t y = 0; y < height; y++, dst += stride)
        for (size_t x = 0; x < width; x++) dst[x] = mix(dst[x], colour, alpha);
}

PEER void plain_blend(uint16_t *dst, const uint16_t *src, uint32_t alpha, size_t width, size_t height) {
    for (size_t y = 0; y < height; y++, dst += WIDTH)
        for (size_t x = 0; x < width; x++) dst[x] = mix(dst[x], *src++, alpha);
}

/* Each of these counts one call. */
#define COUNTED(name, ...) \
    PEER uint32_t name(job j) { return INSTRUCTIONS(__VA_ARGS__); }
#define THROUGH(name, function, last) \
    COUNTED(name, function(j.dst, WIDTH, j.mask, j.stride, j.width, j.height, last))
#define FOR_BITS(bits)                                       \
    THROUGH(our_a##bits, bytelane_paint_rgb565_a##bits, INK) \
    THROUGH(their_a##bits, plain_a##bits, INK)
#define SHAPE ((bytelane_shape){j.width, j.height, 1})

static const uint8_t alpha = 100;

FOR_BITS(1)
FOR_BITS(2)
FOR_BITS(4)
FOR_BITS(8)
THROUGH(our_a4_ramp, bytelane_paint_rgb565_a4_ramp, j.ramp)
THROUGH(our_a8_ramp, bytelane_paint_rgb565_a8_ramp, j.ramp)
COUNTED(our_alpha, bytelane_paint_rgb565_alpha(j.dst, WIDTH, alpha, j.width, j.height, INK))
COUNTED(their_alpha, plain_alpha(j.dst, WIDTH, alpha, j.width, j.height, INK))
COUNTED(our_fill, bytelane_mask_fill_image_u16(j.dst, WIDTH, j.mask, j.stride, INK, SHAPE))
THROUGH(their_fill, plain_fill, INK)
COUNTED(our_keyed, bytelane_copy_keyed_u16(j.dst, WIDTH, j.sprite, j.width, j.width, j.height, KEY))
COUNTED(their_keyed, plain_keyed(j.dst, WIDTH, j.sprite, j.width, j.width, j.height, KEY))
COUNTED(our_blend, bytelane_blend_rgb565(j.dst, WIDTH, j.sprite, j.width, &alpha, BYTELANE_SCALAR, j.dst, WIDTH, SHAPE))
COUNTED(their_blend, plain_blend(j.dst, j.sprite, alpha, j.width, j.height))

#ifdef __arm__
/* LVGL blends through bytes only, and first spreads a font's bits to them. This does that a byte at a
 * time, in fewer instructions than its own way. */
#define SPREAD(bits)                                                                                \
    PEER void spread_##bits(uint8_t *to, const uint8_t *from, size_t width, size_t height) {        \
        enum { FULL = (1 << bits) - 1 };                                                            \
        for (uint8_t *end = to + width; height--; to = end, end += width)                           \
            do {                                                                                    \
                const unsigned byte = *from++;                                                      \
                _Pragma("GCC unroll 8") for (int shift = 8 - bits; shift >= 0; shift -= bits)       \
                    *to++ = (uint8_t)((byte >> shift & FULL) * (255 / FULL));                       \
            } while (to < end);                                                                     \
    }                                                                                               \
    PEER uint32_t lvgl_a##bits(job j) {                                                             \
        const uint32_t spreading = INSTRUCTIONS(spread_##bits(j.spread, j.mask, j.width, j.height)); \
        return spreading + lvgl(j, j.spread, LV_OPA_COVER);                                         \
    }

PEER uint32_t lvgl(job j, const uint8_t *mask, uint8_t opa) {
    lv_draw_sw_blend_fill_dsc_t fill = {.dest_buf = j.dst, .dest_w = j.width, .dest_h = j.height,
        .dest_stride = 2 * WIDTH, .mask_buf = mask, .mask_stride = j.width, .opa = opa,
        .color = {.red = INK >> 11 << 3, .green = (INK >> 5 & 63) << 2, .blue = (INK & 31) << 3}};
    return INSTRUCTIONS(lv_draw_sw_blend_color_to_rgb565(&fill));
}

SPREAD(1)
SPREAD(2)
SPREAD(4)
PEER uint32_t lvgl_a8(job j) { return lvgl(j, j.mask, LV_OPA_COVER); }
PEER uint32_t lvgl_alpha(job j) { return lvgl(j, NULL, alpha); }
#define LVGL(name) lvgl_##name
#else
/* LVGL needs a C library, which the RISC-V board lacks. */
#define LVGL(name) NULL
#endif

static const struct work {
    const char *name;
    size_t bits;
    uint32_t (*ours)(job), (*plain)(job), (*lvgl)(job);
} works[] = {
    {"1 bit", 1, our_a1, their_a1, LVGL(a1)},
    {"2 bits", 2, our_a2, their_a2, LVGL(a2)},
    {"4 bits", 4, our_a4, their_a4, LVGL(a4)},
    {"4 bits with a ramp", 4, our_a4_ramp, their_a4, LVGL(a4)},
    {"8 bits", 8, our_a8, their_a8, LVGL(a8)},
    {"8 bits with a ramp", 8, our_a8_ramp, their_a8, LVGL(a8)},
    {"one alpha", 8, our_alpha, their_alpha, LVGL(alpha)},
    {"byte mask", 8, our_fill, their_fill, NULL},
    {"colour key", 8, our_keyed, their_keyed, NULL},
    {"blend", 8, our_blend, their_blend, NULL},
};

/* No two neighbours in the photograph are alike. */
static void draw_background(uint16_t *screen, bool is_flat) {
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) screen[i] = is_flat ? PAPER : (uint16_t)(i * i * 0x9E3779B1u >> 16);
}

static uint32_t hash(const uint16_t *screen) {
    uint32_t sum = 0;
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) sum = sum * 33 + screen[i];
    return sum;
}

/* A ring with soft edges, and so with long runs that are empty or solid. */
static void draw_icon(uint8_t *mask, size_t bits) {
    memset(mask, 0, ICON * ICON);
    for (int i = 0; i < ICON * ICON; i++) {
        int x = 2 * (i % ICON) + 1 - ICON, y = 2 * (i / ICON) + 1 - ICON, square = x * x + y * y;
        int outer = 2 * (ICON * ICON - square), inner = 6 * (square - 100), level = outer < inner ? outer : inner;
        level = level < 0 ? 0 : level > 255 ? 255 : level;
        mask[i * bits / 8] |= (uint8_t)(level >> (8 - bits) << (8 - bits - i * bits % 8));
    }
}

static void count_work(const struct work *work, const char *scene, bool is_icon, bool is_flat) {
    uint16_t screen[WIDTH * HEIGHT] ALIGNED, sprite[ICON * ICON];
    uint8_t icon[ICON * ICON] ALIGNED, spread[ICON * ICON] ALIGNED;
    bytelane_ramp_rgb565 ramp;
    uint32_t ours = 0, plain = 0, lvgl = 0, pixels = 0;
    bool agree = !bytelane_ramp_init_rgb565(&ramp, INK, PAPER);
    draw_icon(icon, work->bits);
    for (size_t i = 0; i < 2 * (is_icon ? 1 : sizeof glyphs / sizeof *glyphs); i++) {
        const struct glyph *glyph = &glyphs[i / 2];
        job j = {screen + 2 + i % 2, icon, 0, ICON, ICON, &ramp, sprite, spread};
        if (!is_icon)
            j.mask = glyph->masks[__builtin_ctz(work->bits)], j.width = glyph->width, j.height = glyph->height;
        j.stride = (j.width * work->bits + 7) / 8;
        for (size_t at = 0; at < j.stride * j.height; at++) sprite[at] = j.mask[at] ? (uint16_t)at : KEY;
        pixels += j.width * j.height;

        draw_background(screen, is_flat);
        ours += work->ours(j);
        const uint32_t our_picture = hash(screen);
        draw_background(screen, is_flat);
        plain += work->plain(j);
        agree &= hash(screen) == our_picture;
        draw_background(screen, is_flat);
        if (work->lvgl) lvgl += work->lvgl(j);
    }
    char name[64], *end = name;
    for (const char *from = work->name; *from;) *end++ = *from++;
    while ((*end++ = *scene++)) {}
    report("paint", name, ours, plain, pixels, agree);
    if (work->lvgl) report("paint, LVGL", name, ours, lvgl, pixels, true);
}

void count_paint(void) {
    for (size_t i = 0; i < sizeof works / sizeof *works; i++) {
        count_work(&works[i], ", glyphs on a photograph", false, false);
        count_work(&works[i], ", icon on a photograph", true, false);
        if (works[i].lvgl && works[i].bits > 1) {
            count_work(&works[i], ", glyphs on flat", false, true);
            count_work(&works[i], ", icon on flat", true, true);
        }
    }
}
