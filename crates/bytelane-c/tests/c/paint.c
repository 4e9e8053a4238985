/* Painting, against the definition as it is written out here, which the reference's answers check. */
#include "check.h"

enum { MOST = 19, PITCH = 23, ROOM = 4 * PITCH * (MOST + 1) };

typedef enum { BYTES, RGB565, RGB565BE } fields;

/* One call. mask_start and mask_pitch count the mask's pixels. */
typedef struct {
    void *dst;
    const uint8_t *mask, *colour;
    size_t stride, bits, mask_start, mask_pitch, width, height;
    uint8_t alpha;
} job;

static const struct answer {
    uint16_t old, colour, mixed;
    uint8_t alpha;
} answers[] = {
#include "mixes.inc"
};

static unsigned mix(unsigned old, unsigned new, unsigned alpha) {
    return (2 * (old * (255 - alpha) + new * alpha) + 255) / 510;
}

static uint16_t mix_rgb565(unsigned old, unsigned new, unsigned alpha) {
    return (uint16_t)(mix(old / 2048, new / 2048, alpha) * 2048 +
        mix(old / 32 % 64, new / 32 % 64, alpha) * 32 + mix(old % 32, new % 32, alpha));
}

static uint16_t as_u16(const uint8_t *bytes) {
    uint16_t pixel;
    memcpy(&pixel, bytes, 2);
    return pixel;
}

static uint32_t as_u32(const uint8_t *bytes) {
    uint32_t pixel;
    memcpy(&pixel, bytes, 4);
    return pixel;
}

static uint16_t swapped(uint16_t pixel) {
    return (uint16_t)(pixel << 8 | pixel >> 8);
}

/* Unlike random_word, its upper bits are evenly spread. */
static uint32_t next(void) {
    static uint32_t state = 1;
    return state = state * 1664525 + 1013904223;
}

static size_t below(uint32_t limit) {
    return (next() >> 16) * limit >> 16;
}

/* A quarter of the bytes are 0, and a quarter 255. */
static void scribble(uint8_t *bytes, size_t len) {
    while (len--) {
        const uint32_t draw = next();
        bytes[len] = draw >> 30 == 0 ? 0 : draw >> 30 == 1 ? 255 : (uint8_t)(draw >> 20);
    }
}

static unsigned alpha_at(job j, size_t x, size_t y) {
    if (j.bits == 0) return j.alpha;
    const size_t bit = (j.mask_start + y * j.mask_pitch + x) * j.bits, full = (1u << j.bits) - 1;
    return (unsigned)((j.mask[bit / 8] >> (8 - j.bits - bit % 8) & full) * 255 / full);
}

/* Chooses among the forms for one kind of pixel. */
#define FORMS(name, colour)                                                                        \
    static bytelane_status name(job j) {                                                           \
        const size_t stride = j.mask_pitch * j.bits / 8;                                           \
        const bool is_part = j.mask_start > 0 || j.mask_pitch * j.bits % 8 > 0;                    \
        switch (j.bits) {                                                                          \
        case 0: return bytelane_paint_##name##_alpha(j.dst, j.stride, j.alpha, j.width, j.height, colour); \
        case 1: return is_part ? PART(name##_a1, colour) : WHOLE(name##_a1, colour);               \
        case 2: return is_part ? PART(name##_a2, colour) : WHOLE(name##_a2, colour);               \
        case 4: return is_part ? PART(name##_a4, colour) : WHOLE(name##_a4, colour);               \
        default: return j.mask += j.mask_start, WHOLE(name##_a8, colour);                          \
        }                                                                                          \
    }
#define WHOLE(form, colour) bytelane_paint_##form(j.dst, j.stride, j.mask, stride, j.width, j.height, colour)
#define PART(form, colour) \
    bytelane_paint_##form##_part(j.dst, j.stride, j.mask, j.mask_start, j.mask_pitch, j.width, j.height, colour)

FORMS(rgb565, as_u16(j.colour))
FORMS(rgb565be, as_u16(j.colour))
FORMS(argb8888, as_u32(j.colour))
FORMS(u8, j.colour[0])
FORMS(u8x2, j.colour)
FORMS(u8x3, j.colour)
FORMS(u8x4, j.colour)

/* The ramp's background is the first pixel. */
#define RAMP(name, in_order)                                                                    \
    static bytelane_status name##_ramp(job j) {                                                 \
        const size_t stride = j.mask_pitch * j.bits / 8;                                        \
        bytelane_ramp_##name ramp;                                                              \
        if (j.bits < 4 || j.mask_start > 0 || j.mask_pitch * j.bits % 8 > 0) return name(j);    \
        OK(bytelane_ramp_init_##name(&ramp, as_u16(j.colour), in_order(as_u16(j.dst))));        \
        return j.bits == 4 ? WHOLE(name##_a4_ramp, &ramp) : WHOLE(name##_a8_ramp, &ramp);       \
    }
RAMP(rgb565, +)
RAMP(rgb565be, swapped)

static const struct kind {
    const char *name;
    bytelane_status (*paint)(job);
    size_t size, element;
    fields fields;
} kinds[] = {
    {"rgb565", rgb565, 2, 2, RGB565},
    {"rgb565be", rgb565be, 2, 2, RGB565BE},
    {"rgb565 with a ramp", rgb565_ramp, 2, 2, RGB565},
    {"rgb565be with a ramp", rgb565be_ramp, 2, 2, RGB565BE},
    {"argb8888", argb8888, 4, 4, BYTES},
    {"u8", u8, 1, 1, BYTES},
    {"u8x2", u8x2, 2, 1, BYTES},
    {"u8x3", u8x3, 3, 1, BYTES},
    {"u8x4", u8x4, 4, 1, BYTES},
};

static void paint_pixel(const struct kind *kind, uint8_t *pixel, const uint8_t *colour, unsigned alpha) {
    if (kind->fields == BYTES) {
        for (size_t c = 0; c < kind->size; c++) pixel[c] = (uint8_t)mix(pixel[c], colour[c], alpha);
    } else if (kind->fields == RGB565) {
        memcpy(pixel, &(uint16_t){mix_rgb565(as_u16(pixel), as_u16(colour), alpha)}, 2);
    } else {
        const uint16_t mixed = mix_rgb565(pixel[0] * 256u + pixel[1], as_u16(colour), alpha);
        pixel[0] = (uint8_t)(mixed / 256), pixel[1] = (uint8_t)mixed;
    }
}

static void paints_by_the_definition(const struct kind *kind) {
    uint32_t room[ROOM / 4];
    uint8_t *got = (uint8_t *)room, want[ROOM], mask[PITCH * (MOST + 1)], colour[5];
    scribble(got, ROOM), scribble(mask, sizeof mask), scribble(colour, sizeof colour);
    job j = {.mask = mask, .colour = colour + 1, .width = below(MOST + 1), .height = below(MOST + 1)};
    const size_t first = below(4) * kind->element;
    j.dst = got + first, j.bits = (1u << below(5)) / 2, j.alpha = colour[0];
    j.stride = j.width * kind->size / kind->element + below(4);
    j.mask_pitch = j.width + below(4), j.mask_start = below(9);
    if (j.bits > 0 && below(2))
        j.mask_start = 0, j.mask_pitch = (j.mask_pitch * j.bits + 7) / 8 * 8 / j.bits;

#define EACH_PIXEL for (size_t y = 0; y < j.height; y++) for (size_t x = 0; x < j.width; x++)
#define AT (first + y * j.stride * kind->element + x * kind->size)
    if (below(2))
        EACH_PIXEL if (x + y > 0 && below(16)) memcpy(got + AT, got + first, kind->size);
    memcpy(want, got, ROOM);
    EACH_PIXEL paint_pixel(kind, want + AT, j.colour, alpha_at(j, x, y));
    check(kind->paint(j) == BYTELANE_OK && memcmp(got, want, ROOM) == 0, kind->name);
}

/* Three pixels from an odd one take the loops for a single pixel and for a pair. */
static void rgb565_gives_the_answer(struct answer a) {
    const uint8_t alphas[3] = {a.alpha, a.alpha, a.alpha};
    const uint16_t colours[3] = {a.colour, a.colour, a.colour};
    CHECK(mix_rgb565(a.old, a.colour, a.alpha) == a.mixed);
    for (int form = 0; form < 5; form++) {
        const uint16_t old = form == 1 ? swapped(a.old) : a.old, want = form == 1 ? swapped(a.mixed) : a.mixed;
        uint16_t row[4] __attribute__((aligned(4))) = {old, old, old, old}, *dst = row + 1;
        if (form == 0) OK(bytelane_paint_rgb565_alpha(dst, 3, a.alpha, 3, 1, a.colour));
        if (form == 1) OK(bytelane_paint_rgb565be_alpha(dst, 3, a.alpha, 3, 1, a.colour));
        if (form == 2) OK(bytelane_paint_rgb565_a8(dst, 3, alphas, 3, 3, 1, a.colour));
        if (form > 2)
            OK(bytelane_blend_rgb565(dst, 3, colours, 3, alphas, form == 3 ? 3 : BYTELANE_SCALAR, dst, 3, SHAPE(3, 1, 1)));
        CHECK(row[0] == old && row[1] == want && row[2] == want && row[3] == want);
    }
}

static void the_cases_of_users_come_out_right(void) {
    uint16_t half[1] = {6 << 11 | 6}, line[12] __attribute__((aligned(4))) = {0}, two[2] = {0};
    OK(bytelane_paint_rgb565_alpha(half, 1, 128, 1, 1, 0xFFFF));
    HOLDS(half, 19 << 11 | 32 << 5 | 19);
    OK(bytelane_paint_rgb565_a1(line + 1, 9, (uint8_t[]){0xA5, 0xFF}, 2, 9, 1, 7));
    HOLDS(line, 0, 7, 0, 7, 0, 0, 7, 0, 7, 7, 0, 0);
    OK(bytelane_paint_rgb565_a4(two, 2, (uint8_t[]){0xF1}, 1, 2, 1, 0xFFFF));
    HOLDS(two, 0xFFFF, 2 << 11 | 4 << 5 | 2);
}

static void a_swapped_blend_follows_its_strides(void) {
    const uint16_t a[] = {swapped(0x3006), 1, swapped(0x1234)}, b[] = {0xFFFF, 0xFFFF};
    uint16_t out[4] = {9, 9, 9, 9};
    OK(bytelane_blend_rgb565be(a, 2, b, 1, (uint8_t[]){128, 0}, 1, out, 3, SHAPE(1, 2, 1)));
    CHECK(out[0] == swapped(19 << 11 | 32 << 5 | 19) && out[1] == 9 && out[2] == 9 && out[3] == a[2]);
    REFUSED(CHANNELS, bytelane_blend_rgb565(a, 2, b, 2, (uint8_t[]){1}, 1, out, 2, SHAPE(1, 1, 2)));
}

static void a_key_colour_is_left_out(void) {
    uint8_t grey[6] = {1, 1, 1, 1, 1, 1}, rgb[9] = {0};
    OK(bytelane_copy_keyed_u8(grey, 6, (uint8_t[]){7, 0, 8, 0, 0, 9}, 6, 6, 1, 0));
    HOLDS(grey, 7, 1, 8, 1, 1, 9);
    OK(bytelane_copy_keyed_u8x3(rgb, 9, (uint8_t[]){1, 2, 3, 1, 2, 4, 0, 2, 3}, 9, 3, 1, (uint8_t[]){1, 2, 3}));
    HOLDS(rgb, 0, 0, 0, 1, 2, 4, 0, 2, 3);
    uint32_t argb[2] = {5, 5};
    OK(bytelane_copy_keyed_u32(argb, 1, (uint32_t[]){0x01000000, 0}, 1, 1, 2, 0));
    HOLDS(argb, 0x01000000, 5);

    /* The sprite lies beside where it goes, in the same frame buffer. */
    uint16_t screen[] = {1, 2, 0xF81F, 4, 5, 6, 0x001F, 0xF81F};
    OK(bytelane_copy_keyed_u16(screen, 4, screen + 2, 4, 2, 2, 0xF81F));
    HOLDS(screen, 1, 4, 0xF81F, 4, 0x001F, 6, 0x001F, 0xF81F);
    REFUSED(OVERLAP, bytelane_copy_keyed_u16(screen, 4, screen + 1, 4, 2, 2, 0));
}

static void bad_input_is_refused(void) {
    uint16_t out[8], *odd = (uint16_t *)((uintptr_t)out + 1);
    uint8_t ones[8];
    memset(out, 9, sizeof out), memset(ones, 255, sizeof ones);
    REFUSED(NULL, bytelane_paint_rgb565_a1(NULL, 2, ones, 1, 2, 2, 0));
    REFUSED(NULL, bytelane_paint_rgb565_a4(out, 2, NULL, 1, 2, 2, 0));
    REFUSED(NULL, bytelane_paint_rgb565_a4_part(out, 2, NULL, 5, 2, 2, 2, 0));
    REFUSED(NULL, bytelane_paint_rgb565_a8_ramp(out, 2, ones, 2, 2, 2, NULL));
    REFUSED(NULL, bytelane_paint_u8x3_alpha((uint8_t *)out, 6, 1, 2, 2, NULL));
    REFUSED(NULL, bytelane_ramp_init_rgb565(NULL, 0, 0));
    REFUSED(MISALIGNED, bytelane_paint_rgb565_alpha(odd, 2, 1, 2, 2, 0));
    REFUSED(STRIDE, bytelane_paint_rgb565_a1(out, 1, ones, 1, 2, 2, 0));
    REFUSED(STRIDE, bytelane_paint_rgb565_a4(out, 4, ones, 1, 3, 2, 0));
    REFUSED(STRIDE, bytelane_paint_rgb565_a1_part(out, 4, ones, 0, 1, 3, 2, 0));
    REFUSED(STRIDE, bytelane_paint_rgb565_a8(out, 2, ones, BYTELANE_SCALAR, 2, 1, 0));
    REFUSED(STRIDE, bytelane_paint_u8x3_a8((uint8_t *)out, 2, ones, 2, 2, 2, ones));
    REFUSED(OVERLAP, bytelane_paint_rgb565_a8(out, 2, (uint8_t *)out + 7, 2, 2, 2, 0));
    REFUSED(OVERLAP, bytelane_paint_rgb565_a1_part(out + 1, 2, (uint8_t *)out, 13, 2, 2, 2, 0));

    /* A glyph that is clipped wrongly has a negative size, which wraps. */
    REFUSED(STRIDE, bytelane_paint_rgb565_a1(out, 4, ones, 1, (size_t)-2, 2, 0));
    REFUSED(TOO_LARGE, bytelane_paint_rgb565_a1(out, 4, ones, 1, 2, (size_t)-2, 0));
    REFUSED(TOO_LARGE, bytelane_paint_rgb565_a1_part(out, 4, ones, (size_t)-2, 2, 2, 2, 0));
    CHECK(all_bytes(out, sizeof out, 9));

    OK(bytelane_paint_rgb565_a1(NULL, 0, NULL, 0, 0, 5, 0));
    OK(bytelane_paint_rgb565_a4_part(NULL, 5, NULL, 0, 5, 5, 0, 0));
}

void test_paint(void) {
    for (size_t i = 0; i < 150 * COUNT(kinds); i++) paints_by_the_definition(&kinds[i % COUNT(kinds)]);
    for (size_t i = 0; i < COUNT(answers); i++) rgb565_gives_the_answer(answers[i]);
    the_cases_of_users_come_out_right();
    a_swapped_blend_follows_its_strides();
    a_key_colour_is_left_out();
    bad_input_is_refused();
}
