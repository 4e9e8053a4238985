/*
 * bytelane: the packed-integer operations of NVIDIA's GPUs, exact and fast on other processors.
 * C99 and C++. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Firmware links only what it calls from libbytelane.a. Under an operating system, dropping the rest
 * takes --gc-sections (-dead_strip on macOS).
 * Nothing here allocates or locks, so every function may run in any thread or interrupt handler.
 *
 * Buffers
 *   - Lengths and strides count elements of the pointer's type, or bytes for void.
 *   - A pointer must be aligned for its type, and may be NULL only if its buffer is empty.
 *   - To work in place, pass the output as an input, with the same stride. Any other input that
 *     shares a byte with the output is refused. Regions side by side in one image share none.
 *   - A call that is refused has written nothing.
 */

#ifndef BYTELANE_H
#define BYTELANE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Status ================================================================================== */

/* 0 or the cause of a refusal. The values never change; later versions may add causes. */
typedef int32_t bytelane_status;

enum {
    BYTELANE_OK = 0,
    BYTELANE_ERROR_NULL = 1,         /* a pointer to something that is not empty is NULL */
    BYTELANE_ERROR_MISALIGNED = 2,   /* a pointer is not aligned for its type */
    BYTELANE_ERROR_OVERLAP = 3,      /* an output overlaps another buffer */
    BYTELANE_ERROR_STRIDE = 4,       /* a stride is less than a row, or a misplaced constant */
    BYTELANE_ERROR_CHANNELS = 5,     /* there are no channels, or more than the function takes */
    BYTELANE_ERROR_TOO_LARGE = 6,    /* a buffer would exceed PTRDIFF_MAX bytes, or wrap round */
    BYTELANE_ERROR_ZERO_DIVISOR = 7, /* a divisor is 0, or was not prepared */
    BYTELANE_ERROR_ARGUMENT = 8,     /* the arguments do not fit together in some other way */
    BYTELANE_ERROR_FORMAT = 9,       /* there is no such pixel format */
    BYTELANE_ERROR_SHRINK = 10,      /* a shrink is not 1, 2, 4, 8 or 16 */
    BYTELANE_ERROR_SIZE = 11,        /* an image is over 65,535 a side, or a frame holds no cell */
    BYTELANE_ERROR_MEMORY = 12,      /* the memory lent to work in is too short */
    BYTELANE_ERROR_ROWS = 13         /* a detector got too many or too few rows */
};

/* Marks the functions that prepare something, which must not be used if they fail. */
#if defined(__GNUC__)
#define BYTELANE_MUST_CHECK __attribute__((warn_unused_result))
#else
#define BYTELANE_MUST_CHECK
#endif

/* The cause in a few words, for any value. The string is static. */
const char *bytelane_status_text(bytelane_status status);

/* The instruction set that buffers are processed with: "portable", "dsp", "neon", "sse2", "avx2"
 * or "avx512". The string is static. */
const char *bytelane_backend(void);

/* ==== Images ================================================================================== */

/* The size of the images in one call. Each has its own pointer and stride, so a region of a larger
 * image is a pointer to its first pixel and the larger image's stride. A stride is the distance
 * from one row to the next, at least width * channels. Padding is never read or written, and the
 * last row needs none. */
typedef struct bytelane_shape {
    size_t width;    /* in pixels */
    size_t height;   /* in rows */
    size_t channels; /* elements in a pixel */
} bytelane_shape;

/* In place of the stride of a or b in a lane operation: the pointer is to one value, which stands
 * for every element. */
#define BYTELANE_SCALAR (SIZE_MAX / 2)

/* Likewise: the pointer is to one value for each of 1 to 4 channels. */
#define BYTELANE_PER_CHANNEL (SIZE_MAX / 2 - 1)

/* ==== Masks =================================================================================== */

/* A mask has one byte for each pixel, and selects those whose byte is not 0. A mask and
 * the pixels of the same call never share memory: masks have no in-place form.
 *
 * On a microcontroller, filling and copying write only the selected pixels and make no unaligned
 * access, so they can share a frame buffer with interrupts and DMA in any kind of memory. On a
 * host the pixels are the call's own until it returns, as with memcpy. */

/* Sets each selected pixel to value, for pixels that are one integer, such as RGB565. dst_stride
 * counts those pixels, and shape.channels must be 1. */
bytelane_status bytelane_mask_fill_u8(uint8_t *dst, const uint8_t *mask, uint8_t value, size_t pixels);
bytelane_status bytelane_mask_fill_u16(uint16_t *dst, const uint8_t *mask, uint16_t value, size_t pixels);
bytelane_status bytelane_mask_fill_u32(uint32_t *dst, const uint8_t *mask, uint32_t value, size_t pixels);
bytelane_status bytelane_mask_fill_image_u8(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, uint8_t value, bytelane_shape shape);
bytelane_status bytelane_mask_fill_image_u16(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, uint16_t value, bytelane_shape shape);
bytelane_status bytelane_mask_fill_image_u32(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, uint32_t value, bytelane_shape shape);

/* The same for pixels of any plain data, which become the pixel_bytes bytes at value. In the image
 * form everything counts bytes: dst_stride, and shape.channels, which is the size of a pixel. */
bytelane_status bytelane_mask_fill(void *dst, const uint8_t *mask, const void *value, size_t pixels,
    size_t pixel_bytes);
bytelane_status bytelane_mask_fill_image(void *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, const void *value, bytelane_shape shape);

/* Sets each selected pixel to that of src. Sizes and strides are as for filling. */
bytelane_status bytelane_mask_copy_image_u8(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, const uint8_t *src, size_t src_stride, bytelane_shape shape);
bytelane_status bytelane_mask_copy_image_u16(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, const uint16_t *src, size_t src_stride, bytelane_shape shape);
bytelane_status bytelane_mask_copy_image_u32(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, const uint32_t *src, size_t src_stride, bytelane_shape shape);
bytelane_status bytelane_mask_copy(void *dst, const uint8_t *mask, const void *src, size_t pixels,
    size_t pixel_bytes);
bytelane_status bytelane_mask_copy_image(void *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, const void *src, size_t src_stride, bytelane_shape shape);

/* Stores the number of selected pixels in *count. The image form ignores shape.channels. */
bytelane_status bytelane_mask_count(const uint8_t *mask, size_t pixels, size_t *count);
bytelane_status bytelane_mask_count_image(const uint8_t *mask, size_t mask_stride,
    bytelane_shape shape, size_t *count);

/* Writes 255 to mask where some channel of a and b differs by more than its threshold, and 0
 * elsewhere, and stores the number of 255s in *count. There is a threshold for each of 1 to 4
 * channels; the type's maximum ignores that channel. */
/* BEGIN GENERATED diff */
bytelane_status bytelane_mask_diff_u8(const uint8_t *a, const uint8_t *b,
    const uint8_t *thresholds, uint8_t *mask, size_t pixels, size_t channels, size_t *count);
bytelane_status bytelane_mask_diff_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, const uint8_t *thresholds,
    uint8_t *mask, size_t mask_stride, bytelane_shape shape, size_t *count);
bytelane_status bytelane_mask_diff_i8(const int8_t *a, const int8_t *b,
    const uint8_t *thresholds, uint8_t *mask, size_t pixels, size_t channels, size_t *count);
bytelane_status bytelane_mask_diff_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, const uint8_t *thresholds,
    uint8_t *mask, size_t mask_stride, bytelane_shape shape, size_t *count);
bytelane_status bytelane_mask_diff_u16(const uint16_t *a, const uint16_t *b,
    const uint16_t *thresholds, uint8_t *mask, size_t pixels, size_t channels, size_t *count);
bytelane_status bytelane_mask_diff_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, const uint16_t *thresholds,
    uint8_t *mask, size_t mask_stride, bytelane_shape shape, size_t *count);
bytelane_status bytelane_mask_diff_i16(const int16_t *a, const int16_t *b,
    const uint16_t *thresholds, uint8_t *mask, size_t pixels, size_t channels, size_t *count);
bytelane_status bytelane_mask_diff_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, const uint16_t *thresholds,
    uint8_t *mask, size_t mask_stride, bytelane_shape shape, size_t *count);
/* END GENERATED */

/* ==== Painting ================================================================================ */

/* Mixes one colour into a rectangle of width by height pixels, as for text, icons and translucent
 * boxes. Each channel becomes (old * (255 - alpha) + colour * alpha) / 255, rounded to nearest. As
 * with filling, a microcontroller writes only the covered pixels and makes no unaligned access. A mask
 * must not lie anywhere between the rectangle's first pixel and its last.
 *
 * A name gives the kind of pixel, and then where alpha comes from:
 *
 *   rgb565    a uint16_t with 5 bits of red at the top, 6 of green and 5 of blue
 *   rgb565be  the same with its high byte first in memory. The colour is not swapped: red is 0xF800
 *   argb8888  a uint32_t of four 8-bit channels, in any order
 *   u8        one byte; u8x2, u8x3 and u8x4 have that many, and dst_stride then counts bytes
 *
 *   _alpha    one alpha for all pixels
 *   _a1       a mask of 1 bit for each pixel; likewise _a2, _a4 and _a8. The first pixel of a byte is
 *             in its highest bits, and each row starts on a byte, mask_stride bytes after the last
 *   _a1_part  such a mask from any pixel on: pixel x of row y is number mask_start + y * mask_pitch + x.
 *             It clips a glyph, and takes fonts whose rows are not padded, as LVGL's and Adafruit's */
/* BEGIN GENERATED paints */
bytelane_status bytelane_paint_rgb565_alpha(uint16_t *dst, size_t dst_stride, uint8_t alpha,
    size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565_a1(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565_a2(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565_a4(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565_a8(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565_a1_part(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565_a2_part(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565_a4_part(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint16_t colour);

bytelane_status bytelane_paint_rgb565be_alpha(uint16_t *dst, size_t dst_stride, uint8_t alpha,
    size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565be_a1(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565be_a2(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565be_a4(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565be_a8(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565be_a1_part(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565be_a2_part(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint16_t colour);
bytelane_status bytelane_paint_rgb565be_a4_part(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint16_t colour);

bytelane_status bytelane_paint_argb8888_alpha(uint32_t *dst, size_t dst_stride, uint8_t alpha,
    size_t width, size_t height, uint32_t colour);
bytelane_status bytelane_paint_argb8888_a1(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint32_t colour);
bytelane_status bytelane_paint_argb8888_a2(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint32_t colour);
bytelane_status bytelane_paint_argb8888_a4(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint32_t colour);
bytelane_status bytelane_paint_argb8888_a8(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint32_t colour);
bytelane_status bytelane_paint_argb8888_a1_part(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint32_t colour);
bytelane_status bytelane_paint_argb8888_a2_part(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint32_t colour);
bytelane_status bytelane_paint_argb8888_a4_part(uint32_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint32_t colour);

bytelane_status bytelane_paint_u8_alpha(uint8_t *dst, size_t dst_stride, uint8_t alpha,
    size_t width, size_t height, uint8_t colour);
bytelane_status bytelane_paint_u8_a1(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint8_t colour);
bytelane_status bytelane_paint_u8_a2(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint8_t colour);
bytelane_status bytelane_paint_u8_a4(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint8_t colour);
bytelane_status bytelane_paint_u8_a8(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, uint8_t colour);
bytelane_status bytelane_paint_u8_a1_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint8_t colour);
bytelane_status bytelane_paint_u8_a2_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint8_t colour);
bytelane_status bytelane_paint_u8_a4_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, uint8_t colour);

bytelane_status bytelane_paint_u8x2_alpha(uint8_t *dst, size_t dst_stride, uint8_t alpha,
    size_t width, size_t height, const uint8_t colour[2]);
bytelane_status bytelane_paint_u8x2_a1(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[2]);
bytelane_status bytelane_paint_u8x2_a2(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[2]);
bytelane_status bytelane_paint_u8x2_a4(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[2]);
bytelane_status bytelane_paint_u8x2_a8(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[2]);
bytelane_status bytelane_paint_u8x2_a1_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[2]);
bytelane_status bytelane_paint_u8x2_a2_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[2]);
bytelane_status bytelane_paint_u8x2_a4_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[2]);

bytelane_status bytelane_paint_u8x3_alpha(uint8_t *dst, size_t dst_stride, uint8_t alpha,
    size_t width, size_t height, const uint8_t colour[3]);
bytelane_status bytelane_paint_u8x3_a1(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[3]);
bytelane_status bytelane_paint_u8x3_a2(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[3]);
bytelane_status bytelane_paint_u8x3_a4(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[3]);
bytelane_status bytelane_paint_u8x3_a8(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[3]);
bytelane_status bytelane_paint_u8x3_a1_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[3]);
bytelane_status bytelane_paint_u8x3_a2_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[3]);
bytelane_status bytelane_paint_u8x3_a4_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[3]);

bytelane_status bytelane_paint_u8x4_alpha(uint8_t *dst, size_t dst_stride, uint8_t alpha,
    size_t width, size_t height, const uint8_t colour[4]);
bytelane_status bytelane_paint_u8x4_a1(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[4]);
bytelane_status bytelane_paint_u8x4_a2(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[4]);
bytelane_status bytelane_paint_u8x4_a4(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[4]);
bytelane_status bytelane_paint_u8x4_a8(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const uint8_t colour[4]);
bytelane_status bytelane_paint_u8x4_a1_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[4]);
bytelane_status bytelane_paint_u8x4_a2_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[4]);
bytelane_status bytelane_paint_u8x4_a4_part(uint8_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_start, size_t mask_pitch, size_t width, size_t height, const uint8_t colour[4]);
/* END GENERATED */

/* A colour with its mixes over one background. It paints exactly as the colour does, over anything.
 * On a microcontroller it is quicker wherever a pixel is that background. */
typedef struct bytelane_ramp_rgb565 { uint16_t opaque[256]; } bytelane_ramp_rgb565;
typedef struct bytelane_ramp_rgb565be { uint16_t opaque[256]; } bytelane_ramp_rgb565be;
/* BEGIN GENERATED ramps */
BYTELANE_MUST_CHECK
bytelane_status bytelane_ramp_init_rgb565(bytelane_ramp_rgb565 *ramp,
    uint16_t colour, uint16_t background);
bytelane_status bytelane_paint_rgb565_a4_ramp(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const bytelane_ramp_rgb565 *ramp);
bytelane_status bytelane_paint_rgb565_a8_ramp(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const bytelane_ramp_rgb565 *ramp);
BYTELANE_MUST_CHECK
bytelane_status bytelane_ramp_init_rgb565be(bytelane_ramp_rgb565be *ramp,
    uint16_t colour, uint16_t background);
bytelane_status bytelane_paint_rgb565be_a4_ramp(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const bytelane_ramp_rgb565be *ramp);
bytelane_status bytelane_paint_rgb565be_a8_ramp(uint16_t *dst, size_t dst_stride, const uint8_t *mask,
    size_t mask_stride, size_t width, size_t height, const bytelane_ramp_rgb565be *ramp);
/* END GENERATED */

/* Copies the pixels of src that are not key, as for a sprite with a transparent colour. */
bytelane_status bytelane_copy_keyed_u8(uint8_t *dst, size_t dst_stride, const uint8_t *src,
    size_t src_stride, size_t width, size_t height, uint8_t key);
bytelane_status bytelane_copy_keyed_u16(uint16_t *dst, size_t dst_stride, const uint16_t *src,
    size_t src_stride, size_t width, size_t height, uint16_t key);
bytelane_status bytelane_copy_keyed_u32(uint32_t *dst, size_t dst_stride, const uint32_t *src,
    size_t src_stride, size_t width, size_t height, uint32_t key);
bytelane_status bytelane_copy_keyed_u8x3(uint8_t *dst, size_t dst_stride, const uint8_t *src,
    size_t src_stride, size_t width, size_t height, const uint8_t key[3]);

/* ==== Image steps ============================================================================= */

/* All are exact, and docs/motion.md defines them. Those that read several rows for each that they
 * write (to_luma, blur, erode and dilate) also refuse an input that lies between the output's rows. */

/* How a pixel's bytes give its colour. The luma plane of NV12 or I420 is grey. */
typedef int32_t bytelane_format;

enum {
    BYTELANE_FORMAT_GREY = 0,
    BYTELANE_FORMAT_RGB = 1,
    BYTELANE_FORMAT_BGR = 2,
    BYTELANE_FORMAT_RGBA = 3,
    BYTELANE_FORMAT_BGRA = 4,
    BYTELANE_FORMAT_RGB565LE = 5,
    BYTELANE_FORMAT_RGB565BE = 6,
    BYTELANE_FORMAT_YUYV = 7,
    BYTELANE_FORMAT_UYVY = 8
};

/* Writes the mean luma of each whole block of shrink by shrink pixels, for a shrink of 1, 2, 4, 8
 * or 16. out is width / shrink by height / shrink. It does not work in place. */
bytelane_status bytelane_to_luma(const void *src, size_t src_stride, size_t width, size_t height,
    bytelane_format format, size_t shrink, uint8_t *out, size_t out_stride);

/* Blurs with the kernel (1 2 1) by (1 2 1), repeating the edges. It does not work in place. */
bytelane_status bytelane_blur(const uint8_t *src, size_t src_stride, uint8_t *out,
    size_t out_stride, bytelane_shape shape);

/* Writes the least, or the greatest, byte of the square of side 2 * radius + 1. */
bytelane_status bytelane_erode(const uint8_t *src, size_t src_stride, size_t radius, uint8_t *out,
    size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_dilate(const uint8_t *src, size_t src_stride, size_t radius, uint8_t *out,
    size_t out_stride, bytelane_shape shape);

/* Writes (a * (255 - alpha) + b * alpha) / 255, rounded. alpha has one byte for each pixel, or one
 * for all if alpha_stride is BYTELANE_SCALAR. */
bytelane_status bytelane_blend(const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride,
    const uint8_t *alpha, size_t alpha_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);

/* The same for RGB565 in either byte order, whose fields are each mixed by themselves. The strides of
 * a, b and out count pixels, and shape.channels must be 1. */
bytelane_status bytelane_blend_rgb565(const uint16_t *a, size_t a_stride, const uint16_t *b,
    size_t b_stride, const uint8_t *alpha, size_t alpha_stride, uint16_t *out, size_t out_stride,
    bytelane_shape shape);
bytelane_status bytelane_blend_rgb565be(const uint16_t *a, size_t a_stride, const uint16_t *b,
    size_t b_stride, const uint8_t *alpha, size_t alpha_stride, uint16_t *out, size_t out_stride,
    bytelane_shape shape);

/* Moves a running background toward 256 times the frame, by rate 65,536ths of the distance, rounded
 * up. A rate of 65535 sets it. The masked form takes one channel, and masked_rate under the mask. */
bytelane_status bytelane_learn(uint16_t *background, size_t background_stride, const uint8_t *frame,
    size_t frame_stride, uint16_t rate, bytelane_shape shape);
bytelane_status bytelane_learn_masked(uint16_t *background, size_t background_stride,
    const uint8_t *frame, size_t frame_stride, uint16_t rate, const uint8_t *mask,
    size_t mask_stride, uint16_t masked_rate, bytelane_shape shape);

/* Writes 255 to mask where a frame of one channel is more than threshold levels from the
 * background, and 0 elsewhere. It does not work in place. */
bytelane_status bytelane_foreground(const uint16_t *background, size_t background_stride,
    const uint8_t *frame, size_t frame_stride, uint8_t threshold, uint8_t *mask, size_t mask_stride,
    bytelane_shape shape);

/* ==== Regions ================================================================================= */

typedef struct bytelane_rect {
    size_t x, y, width, height;
} bytelane_rect;

/* The box of a group of connected pixels, and their number. */
typedef struct bytelane_region {
    size_t x, y, width, height, area;
} bytelane_region;

typedef struct bytelane_found {
    size_t listed;  /* the regions now in the list, in the order of their first pixels by rows */
    size_t omitted; /* how many more there are; a list that is too short gets the largest */
} bytelane_found;

/* Stores the box around all selected pixels, or all zeros if there are none. Like the next
 * function, it ignores shape.channels. */
bytelane_status bytelane_mask_bounds(const uint8_t *mask, size_t mask_stride, bytelane_shape shape,
    bytelane_rect *bounds);

/* The least scratch_len for a mask of this width. */
#define BYTELANE_REGIONS_SCRATCH(width) (((width) + 1) / 2 * 16)

/* Lists the 8-connected groups of at least min_area selected pixels, in linear time. A side of the
 * mask is at most 65,535. */
bytelane_status bytelane_mask_regions(const uint8_t *mask, size_t mask_stride, bytelane_shape shape,
    size_t min_area, uint16_t *scratch, size_t scratch_len, bytelane_region *list, size_t capacity,
    bytelane_found *found);

/* ==== Motion detector ========================================================================= */

/* Finds what moves before a fixed camera. It lives in memory that you lend, which must not be moved
 * or touched while it is in use, and needs no freeing. Only one call may use it at a time. */
typedef struct bytelane_detector bytelane_detector;

/* An option: make room for zones. */
#define BYTELANE_DETECTOR_ZONES 1u

/* The bytes that a detector needs, at any address, or 0 if it cannot have this size or shrink. */
size_t bytelane_detector_memory(size_t width, size_t height, size_t shrink, uint32_t options);

/* The same or a little more, as a constant, for a shrink that is not 0. */
#define BYTELANE_DETECTOR_MEMORY(width, height, shrink, options)                                  \
    ((size_t)((width) / (shrink)) *                                                               \
            (((height) / (shrink)) * ((options) & BYTELANE_DETECTOR_ZONES ? 11 : 10) + 4) +       \
        4 * (size_t)((height) / (shrink)) + BYTELANE_DETECTOR_PADDING)
#if defined(__arm__) || defined(__riscv)
#define BYTELANE_DETECTOR_PADDING (72 * sizeof(size_t))
#else
#define BYTELANE_DETECTOR_PADDING 1152
#endif

/* Makes a detector in memory, for frames of at most 65,535 pixels a side. It looks at cells of
 * shrink by shrink pixels: 1, 2, 4, 8 or 16, or 0 to suit the size. options is 0 or the above. */
BYTELANE_MUST_CHECK
bytelane_status bytelane_detector_init(bytelane_detector **detector, void *memory,
    size_t memory_len, size_t width, size_t height, bytelane_format format, size_t shrink,
    uint32_t options);

/* Lists what moves in a whole frame, in the frame's own pixels. Rows pushed before are dropped. */
bytelane_status bytelane_detector_detect(bytelane_detector *detector, const void *frame,
    size_t stride, bytelane_region *list, size_t capacity, bytelane_found *found);

/* The same in parts: push any number of rows at a time until none is missing, then finish. Rows are
 * not needed after the call, and are read fastest if they start on a multiple of 4 bytes. */
bytelane_status bytelane_detector_push_rows(bytelane_detector *detector, const void *rows,
    size_t stride, size_t count);
size_t bytelane_detector_missing_rows(const bytelane_detector *detector);
bytelane_status bytelane_detector_finish(bytelane_detector *detector, bytelane_region *list,
    size_t capacity, bytelane_found *found);

/* Drops the rows pushed so far, as when a line was lost. */
bytelane_status bytelane_detector_discard_rows(bytelane_detector *detector);

/* Forgets the background too, as after the camera has been moved. */
bytelane_status bytelane_detector_reset(bytelane_detector *detector);

/* The defaults are 0, which adapts to each cell, 2048 in 65,536ths, the pixels of 8 cells, and 1.
 * A region is reported once it has moved in min_frames frames. */
bytelane_status bytelane_detector_set_threshold(bytelane_detector *detector, uint8_t threshold);
bytelane_status bytelane_detector_set_learning_rate(bytelane_detector *detector, uint16_t rate);
bytelane_status bytelane_detector_set_min_area(bytelane_detector *detector, size_t min_area);
bytelane_status bytelane_detector_set_min_frames(bytelane_detector *detector, uint8_t min_frames);

/* Watches only where zones is not 0, or everywhere again. zones has the size of the frame or of
 * the cells, and is copied. A cell is watched if all its pixels are. shape.channels is ignored. */
bytelane_status bytelane_detector_set_zones(bytelane_detector *detector, const uint8_t *zones,
    size_t stride, bytelane_shape shape);
bytelane_status bytelane_detector_clear_zones(bytelane_detector *detector);

/* Points *mask at the cells of the last frame that differ from the background, and stores their
 * shape. The rows have no padding. Ask again after each frame, since the mask changes places. */
bytelane_status bytelane_detector_mask(const bytelane_detector *detector, const uint8_t **mask,
    bytelane_shape *shape);

/* Whether the last frame became the background, being the first or following a sudden change of
 * light or of view. */
bool bytelane_detector_restarted(const bytelane_detector *detector);

/* ==== Division ================================================================================ */

/* Quotients round toward zero and a remainder has the dividend's sign, as with / and %.
 * INT32_MIN / -1 is INT32_MIN, remainder 0. */

/* a / b and a % b, by the divide instruction if the core has one, and otherwise by a reciprocal. With
 * b = 0 the quotient is all ones and the remainder is a, as on RISC-V. */
uint32_t bytelane_div_u32(uint32_t a, uint32_t b);
uint32_t bytelane_rem_u32(uint32_t a, uint32_t b);
int32_t bytelane_div_i32(int32_t a, int32_t b);
int32_t bytelane_rem_i32(int32_t a, int32_t b);

/* The same of a 64-bit a, for any 32-bit core. With b = 0 the remainder is a's lower half. */
uint64_t bytelane_div_u64_by_u32(uint64_t a, uint32_t b);
uint32_t bytelane_rem_u64_by_u32(uint64_t a, uint32_t b);

/* Stores a / b in *q and a % b in *r, and refuses b = 0. */
bytelane_status bytelane_div_rem_u32(uint32_t a, uint32_t b, uint32_t *q, uint32_t *r);
bytelane_status bytelane_div_rem_i32(int32_t a, int32_t b, int32_t *q, int32_t *r);
bytelane_status bytelane_div_rem_u64_by_u32(uint64_t a, uint32_t b, uint64_t *q, uint32_t *r);

/* The 32-bit functions above, by a reciprocal on every core. */
uint32_t bytelane_reciprocal_div_u32(uint32_t a, uint32_t b);
uint32_t bytelane_reciprocal_rem_u32(uint32_t a, uint32_t b);
int32_t bytelane_reciprocal_div_i32(int32_t a, int32_t b);
int32_t bytelane_reciprocal_rem_i32(int32_t a, int32_t b);
bytelane_status bytelane_reciprocal_div_rem_u32(uint32_t a, uint32_t b, uint32_t *q, uint32_t *r);
bytelane_status bytelane_reciprocal_div_rem_i32(int32_t a, int32_t b, int32_t *q, int32_t *r);

/* Both results by the exact steps of the routine that Mesa runs on NVIDIA's GK110. It accepts b = 0,
 * and then gives q = 2 (-2 for a negative a) and r = a. */
bytelane_status bytelane_gk110_u32(uint32_t a, uint32_t b, uint32_t *q, uint32_t *r);
bytelane_status bytelane_gk110_i32(int32_t a, int32_t b, int32_t *q, int32_t *r);

/* out[i] = a[i] / b[i]. A zero anywhere in b is refused. */
bytelane_status bytelane_div_each_u32(const uint32_t *a, const uint32_t *b, uint32_t *out, size_t len);
bytelane_status bytelane_div_each_i32(const int32_t *a, const int32_t *b, int32_t *out, size_t len);

/* out[i] = a[i] % b[i]. A zero anywhere in b is refused. */
bytelane_status bytelane_rem_each_u32(const uint32_t *a, const uint32_t *b, uint32_t *out, size_t len);
bytelane_status bytelane_rem_each_i32(const int32_t *a, const int32_t *b, int32_t *out, size_t len);

/* A divisor prepared for many fast divisions. It may be copied, but its contents are private and
 * may differ between builds. One that is all zeros counts as not prepared. */
typedef struct bytelane_divisor_u32 { uint64_t opaque[4]; } bytelane_divisor_u32;
typedef struct bytelane_divisor_i32 { uint64_t opaque[4]; } bytelane_divisor_i32;
typedef struct bytelane_divisor_u64 { uint64_t opaque[5]; } bytelane_divisor_u64;

/* Prepares *divisor to divide by b. */
BYTELANE_MUST_CHECK
bytelane_status bytelane_divisor_init_u32(bytelane_divisor_u32 *divisor, uint32_t b);
BYTELANE_MUST_CHECK
bytelane_status bytelane_divisor_init_i32(bytelane_divisor_i32 *divisor, int32_t b);
BYTELANE_MUST_CHECK
bytelane_status bytelane_divisor_init_u64(bytelane_divisor_u64 *divisor, uint64_t b);

/* Stores the quotient in *q and the remainder in *r. */
bytelane_status bytelane_divisor_div_rem_u32(const bytelane_divisor_u32 *divisor, uint32_t a,
    uint32_t *q, uint32_t *r);
bytelane_status bytelane_divisor_div_rem_i32(const bytelane_divisor_i32 *divisor, int32_t a,
    int32_t *q, int32_t *r);
bytelane_status bytelane_divisor_div_rem_u64(const bytelane_divisor_u64 *divisor, uint64_t a,
    uint64_t *q, uint64_t *r);

/* The quotient or the remainder, for inner loops. These check nothing: divisor must be prepared. */
uint32_t bytelane_divisor_div_unchecked_u32(const bytelane_divisor_u32 *divisor, uint32_t a);
int32_t bytelane_divisor_div_unchecked_i32(const bytelane_divisor_i32 *divisor, int32_t a);
uint64_t bytelane_divisor_div_unchecked_u64(const bytelane_divisor_u64 *divisor, uint64_t a);
uint32_t bytelane_divisor_rem_unchecked_u32(const bytelane_divisor_u32 *divisor, uint32_t a);
int32_t bytelane_divisor_rem_unchecked_i32(const bytelane_divisor_i32 *divisor, int32_t a);
uint64_t bytelane_divisor_rem_unchecked_u64(const bytelane_divisor_u64 *divisor, uint64_t a);

/* out[i] = a[i] / divisor. */
bytelane_status bytelane_div_slice_u32(const bytelane_divisor_u32 *divisor, const uint32_t *a,
    uint32_t *out, size_t len);
bytelane_status bytelane_div_slice_i32(const bytelane_divisor_i32 *divisor, const int32_t *a,
    int32_t *out, size_t len);

/* out[i] = a[i] % divisor. */
bytelane_status bytelane_rem_slice_u32(const bytelane_divisor_u32 *divisor, const uint32_t *a,
    uint32_t *out, size_t len);
bytelane_status bytelane_rem_slice_i32(const bytelane_divisor_i32 *divisor, const int32_t *a,
    int32_t *out, size_t len);

/* ==== Lane operations ========================================================================= */

/* Each works element by element, on u8, i8, u16 or i16, in three forms:
 *
 *   bytelane_NAME_u8         arrays of len elements
 *   bytelane_NAME_scalar_u8  the same, with one value for b
 *   bytelane_NAME_image_u8   images; a and b may be BYTELANE_SCALAR or BYTELANE_PER_CHANNEL
 *
 * Distances and comparisons are stored unsigned. On microcontrollers they are fastest when every
 * buffer is aligned to 4 bytes. */

/* Store the sum of the distances between a and b, or of their squares, in *sum. One of the two must
 * be an image. Totals are exact; where one could pass 64 bits, as the squares or products of more
 * than 2^32 16-bit elements could, the call is refused with BYTELANE_ERROR_TOO_LARGE. */
/* BEGIN GENERATED sums */
bytelane_status bytelane_sum_abs_diff_u8(const uint8_t *a, const uint8_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_abs_diff_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_u8(const uint8_t *a, const uint8_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_sum_abs_diff_i8(const int8_t *a, const int8_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_abs_diff_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_i8(const int8_t *a, const int8_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_sum_abs_diff_u16(const uint16_t *a, const uint16_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_abs_diff_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_u16(const uint16_t *a, const uint16_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_sum_abs_diff_i16(const int16_t *a, const int16_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_abs_diff_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_i16(const int16_t *a, const int16_t *b, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_squared_diff_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, bytelane_shape shape, uint64_t *sum);
/* END GENERATED */

/* Store the sum of the elements in *sum, or the least and the greatest in *min and *max. An empty
 * buffer has neither, and is refused with BYTELANE_ERROR_ARGUMENT. */
/* BEGIN GENERATED totals */
bytelane_status bytelane_sum_u8(const uint8_t *a, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_image_u8(const uint8_t *a, size_t a_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_min_max_u8(const uint8_t *a, size_t len, uint8_t *min, uint8_t *max);
bytelane_status bytelane_min_max_image_u8(const uint8_t *a, size_t a_stride, bytelane_shape shape, uint8_t *min, uint8_t *max);
bytelane_status bytelane_sum_i8(const int8_t *a, size_t len, int64_t *sum);
bytelane_status bytelane_sum_image_i8(const int8_t *a, size_t a_stride, bytelane_shape shape, int64_t *sum);
bytelane_status bytelane_min_max_i8(const int8_t *a, size_t len, int8_t *min, int8_t *max);
bytelane_status bytelane_min_max_image_i8(const int8_t *a, size_t a_stride, bytelane_shape shape, int8_t *min, int8_t *max);
bytelane_status bytelane_sum_u16(const uint16_t *a, size_t len, uint64_t *sum);
bytelane_status bytelane_sum_image_u16(const uint16_t *a, size_t a_stride, bytelane_shape shape, uint64_t *sum);
bytelane_status bytelane_min_max_u16(const uint16_t *a, size_t len, uint16_t *min, uint16_t *max);
bytelane_status bytelane_min_max_image_u16(const uint16_t *a, size_t a_stride, bytelane_shape shape, uint16_t *min, uint16_t *max);
bytelane_status bytelane_sum_i16(const int16_t *a, size_t len, int64_t *sum);
bytelane_status bytelane_sum_image_i16(const int16_t *a, size_t a_stride, bytelane_shape shape, int64_t *sum);
bytelane_status bytelane_min_max_i16(const int16_t *a, size_t len, int16_t *min, int16_t *max);
bytelane_status bytelane_min_max_image_i16(const int16_t *a, size_t a_stride, bytelane_shape shape, int16_t *min, int16_t *max);
/* END GENERATED */

/* Store the sum of the products of a and b in *sum: CUDA's __dp4a at any length. Neither may be a
 * constant. */
/* BEGIN GENERATED dots */
bytelane_status bytelane_dot_u8_u8(const uint8_t *a, const uint8_t *b, size_t len, int64_t *sum);
bytelane_status bytelane_dot_image_u8_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, bytelane_shape shape, int64_t *sum);
bytelane_status bytelane_dot_u8_i8(const uint8_t *a, const int8_t *b, size_t len, int64_t *sum);
bytelane_status bytelane_dot_image_u8_i8(const uint8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, bytelane_shape shape, int64_t *sum);
bytelane_status bytelane_dot_i8_u8(const int8_t *a, const uint8_t *b, size_t len, int64_t *sum);
bytelane_status bytelane_dot_image_i8_u8(const int8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, bytelane_shape shape, int64_t *sum);
bytelane_status bytelane_dot_i8_i8(const int8_t *a, const int8_t *b, size_t len, int64_t *sum);
bytelane_status bytelane_dot_image_i8_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, bytelane_shape shape, int64_t *sum);
bytelane_status bytelane_dot_i16_i16(const int16_t *a, const int16_t *b, size_t len, int64_t *sum);
bytelane_status bytelane_dot_image_i16_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, bytelane_shape shape, int64_t *sum);
/* END GENERATED */

/* a << count, and a >> count with the sign kept. A count of the element's width or more shifts every
 * bit out. */
/* BEGIN GENERATED shifts */
bytelane_status bytelane_shift_left_u8(const uint8_t *a, uint32_t count, uint8_t *out, size_t len);
bytelane_status bytelane_shift_left_image_u8(const uint8_t *a, size_t a_stride, uint32_t count,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_shift_right_u8(const uint8_t *a, uint32_t count, uint8_t *out, size_t len);
bytelane_status bytelane_shift_right_image_u8(const uint8_t *a, size_t a_stride, uint32_t count,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_shift_left_i8(const int8_t *a, uint32_t count, int8_t *out, size_t len);
bytelane_status bytelane_shift_left_image_i8(const int8_t *a, size_t a_stride, uint32_t count,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_shift_right_i8(const int8_t *a, uint32_t count, int8_t *out, size_t len);
bytelane_status bytelane_shift_right_image_i8(const int8_t *a, size_t a_stride, uint32_t count,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_shift_left_u16(const uint16_t *a, uint32_t count, uint16_t *out, size_t len);
bytelane_status bytelane_shift_left_image_u16(const uint16_t *a, size_t a_stride, uint32_t count,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_shift_right_u16(const uint16_t *a, uint32_t count, uint16_t *out, size_t len);
bytelane_status bytelane_shift_right_image_u16(const uint16_t *a, size_t a_stride, uint32_t count,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_shift_left_i16(const int16_t *a, uint32_t count, int16_t *out, size_t len);
bytelane_status bytelane_shift_left_image_i16(const int16_t *a, size_t a_stride, uint32_t count,
    int16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_shift_right_i16(const int16_t *a, uint32_t count, int16_t *out, size_t len);
bytelane_status bytelane_shift_right_image_i16(const int16_t *a, size_t a_stride, uint32_t count,
    int16_t *out, size_t out_stride, bytelane_shape shape);
/* END GENERATED */

/* a where mask is not 0, and b elsewhere. The mask has an element for each of theirs, as the
 * comparisons write it, and may be the output. */
/* BEGIN GENERATED selects */
bytelane_status bytelane_select_u8(const uint8_t *mask, const uint8_t *a, const uint8_t *b,
    uint8_t *out, size_t len);
bytelane_status bytelane_select_image_u8(const uint8_t *mask, size_t mask_stride,
    const uint8_t *a, size_t a_stride, const uint8_t *b, size_t b_stride,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_select_i8(const uint8_t *mask, const int8_t *a, const int8_t *b,
    int8_t *out, size_t len);
bytelane_status bytelane_select_image_i8(const uint8_t *mask, size_t mask_stride,
    const int8_t *a, size_t a_stride, const int8_t *b, size_t b_stride,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_select_u16(const uint16_t *mask, const uint16_t *a, const uint16_t *b,
    uint16_t *out, size_t len);
bytelane_status bytelane_select_image_u16(const uint16_t *mask, size_t mask_stride,
    const uint16_t *a, size_t a_stride, const uint16_t *b, size_t b_stride,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_select_i16(const uint16_t *mask, const int16_t *a, const int16_t *b,
    int16_t *out, size_t len);
bytelane_status bytelane_select_image_i16(const uint16_t *mask, size_t mask_stride,
    const int16_t *a, size_t a_stride, const int16_t *b, size_t b_stride,
    int16_t *out, size_t out_stride, bytelane_shape shape);
/* END GENERATED */

/* BEGIN GENERATED lanes */
/* a + b, wrapping: CUDA's vadd. */
bytelane_status bytelane_wrapping_add_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_add_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_add_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_add_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_add_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_add_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_add_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_add_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_add_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_add_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_add_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_add_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* a - b, wrapping: CUDA's vsub. */
bytelane_status bytelane_wrapping_sub_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_sub_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_sub_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_sub_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_sub_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* a + b, clamped: CUDA's vaddus and vaddss. */
bytelane_status bytelane_saturating_add_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_saturating_add_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_saturating_add_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_saturating_add_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_saturating_add_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_saturating_add_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_saturating_add_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_saturating_add_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_saturating_add_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_add_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_add_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_add_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* a - b, clamped: CUDA's vsubus and vsubss. */
bytelane_status bytelane_saturating_sub_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_saturating_sub_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_saturating_sub_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_saturating_sub_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_saturating_sub_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_saturating_sub_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_saturating_sub_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_saturating_sub_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_saturating_sub_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_sub_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_sub_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_sub_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The mean, rounded down: CUDA's vhaddu and OpenCV's vavg. */
bytelane_status bytelane_average_floor_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_average_floor_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_average_floor_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_average_floor_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_average_floor_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_average_floor_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_average_floor_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_average_floor_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_average_floor_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_average_floor_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_average_floor_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_average_floor_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The mean, with ties away from zero: CUDA's vavgu and vavgs. */
bytelane_status bytelane_average_round_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_average_round_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_average_round_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_average_round_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_average_round_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_average_round_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_average_round_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_average_round_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_average_round_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_average_round_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_average_round_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_average_round_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The smaller of a and b: CUDA's vminu and vmins. */
bytelane_status bytelane_min_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_min_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_min_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_min_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_min_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_min_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_min_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_min_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_min_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_min_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_min_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_min_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The larger of a and b: CUDA's vmaxu and vmaxs. */
bytelane_status bytelane_max_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_max_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_max_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_max_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_max_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_max_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_max_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_max_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_max_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_max_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_max_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_max_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The bitwise and of a and b. */
bytelane_status bytelane_and_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_and_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_and_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_and_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_and_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_and_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_and_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_and_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_and_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_and_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_and_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_and_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The bitwise or of a and b. */
bytelane_status bytelane_or_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_or_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_or_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_or_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_or_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_or_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_or_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_or_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_or_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_or_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_or_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_or_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The bitwise exclusive or of a and b. */
bytelane_status bytelane_xor_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_xor_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_xor_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_xor_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_xor_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_xor_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_xor_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_xor_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_xor_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_xor_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_xor_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_xor_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The bits of a that b lacks, such as one mask without another. */
bytelane_status bytelane_and_not_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_and_not_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_and_not_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_and_not_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_and_not_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_and_not_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_and_not_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_and_not_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_and_not_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_and_not_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_and_not_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_and_not_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The distance between a and b: CUDA's vabsdiffu and vabsdiffs. */
bytelane_status bytelane_abs_diff_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_abs_diff_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_abs_diff_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_abs_diff_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_abs_diff_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_abs_diff_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_abs_diff_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_abs_diff_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_abs_diff_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_abs_diff_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_abs_diff_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_abs_diff_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* All ones where a == b, else 0: CUDA's vcmpeq. */
bytelane_status bytelane_cmp_eq_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_eq_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_eq_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_eq_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_eq_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_eq_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_eq_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_eq_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_eq_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_eq_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_eq_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_eq_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* All ones where a != b, else 0: CUDA's vcmpne. */
bytelane_status bytelane_cmp_ne_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ne_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ne_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ne_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ne_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ne_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ne_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ne_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ne_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_ne_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_ne_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_ne_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* All ones where a > b, else 0: CUDA's vcmpgtu and vcmpgts. */
bytelane_status bytelane_cmp_gt_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_gt_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_gt_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_gt_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_gt_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_gt_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_gt_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_gt_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_gt_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_gt_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_gt_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_gt_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* All ones where a >= b, else 0: CUDA's vcmpgeu and vcmpges. */
bytelane_status bytelane_cmp_ge_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ge_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ge_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ge_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ge_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ge_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_ge_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ge_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_ge_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_ge_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_ge_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_ge_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* All ones where a < b, else 0: CUDA's vcmpltu and vcmplts. */
bytelane_status bytelane_cmp_lt_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_lt_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_lt_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_lt_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_lt_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_lt_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_lt_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_lt_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_lt_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_lt_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_lt_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_lt_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* All ones where a <= b, else 0: CUDA's vcmpleu and vcmples. */
bytelane_status bytelane_cmp_le_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_le_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_le_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_le_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_le_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_le_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_cmp_le_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_le_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_cmp_le_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_le_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_le_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_cmp_le_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* 1 where a == b, else 0: CUDA's vseteq. */
bytelane_status bytelane_set_eq_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_eq_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_eq_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_eq_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_eq_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_eq_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_eq_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_eq_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_eq_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_eq_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_eq_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_eq_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* 1 where a != b, else 0: CUDA's vsetne. */
bytelane_status bytelane_set_ne_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ne_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ne_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ne_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ne_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ne_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ne_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ne_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ne_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_ne_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_ne_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_ne_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* 1 where a > b, else 0: CUDA's vsetgtu and vsetgts. */
bytelane_status bytelane_set_gt_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_gt_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_gt_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_gt_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_gt_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_gt_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_gt_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_gt_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_gt_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_gt_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_gt_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_gt_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* 1 where a >= b, else 0: CUDA's vsetgeu and vsetges. */
bytelane_status bytelane_set_ge_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ge_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ge_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ge_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ge_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ge_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_ge_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ge_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_ge_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_ge_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_ge_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_ge_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* 1 where a < b, else 0: CUDA's vsetltu and vsetlts. */
bytelane_status bytelane_set_lt_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_lt_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_lt_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_lt_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_lt_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_lt_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_lt_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_lt_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_lt_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_lt_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_lt_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_lt_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* 1 where a <= b, else 0: CUDA's vsetleu and vsetles. */
bytelane_status bytelane_set_le_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_le_i8(const int8_t *a, const int8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_set_le_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_le_i16(const int16_t *a, const int16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_set_le_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_le_scalar_i8(const int8_t *a, int8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_set_le_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_le_scalar_i16(const int16_t *a, int16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_set_le_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_le_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_le_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_set_le_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);

/* The magnitude of a, where MIN stays MIN: CUDA's vabs. */
bytelane_status bytelane_wrapping_abs_u8(const uint8_t *a, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_abs_i8(const int8_t *a, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_abs_u16(const uint16_t *a, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_abs_i16(const int16_t *a, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_abs_image_u8(const uint8_t *a, size_t a_stride,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_abs_image_i8(const int8_t *a, size_t a_stride,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_abs_image_u16(const uint16_t *a, size_t a_stride,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_abs_image_i16(const int16_t *a, size_t a_stride,
    int16_t *out, size_t out_stride, bytelane_shape shape);

/* -a, wrapping: CUDA's vneg. */
bytelane_status bytelane_wrapping_neg_u8(const uint8_t *a, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_neg_i8(const int8_t *a, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_neg_u16(const uint16_t *a, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_neg_i16(const int16_t *a, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_neg_image_u8(const uint8_t *a, size_t a_stride,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_neg_image_i8(const int8_t *a, size_t a_stride,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_neg_image_u16(const uint16_t *a, size_t a_stride,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_neg_image_i16(const int16_t *a, size_t a_stride,
    int16_t *out, size_t out_stride, bytelane_shape shape);

/* The magnitude of a, where MIN gives MAX: CUDA's vabsss. */
bytelane_status bytelane_saturating_abs_u8(const uint8_t *a, uint8_t *out, size_t len);
bytelane_status bytelane_saturating_abs_i8(const int8_t *a, int8_t *out, size_t len);
bytelane_status bytelane_saturating_abs_u16(const uint16_t *a, uint16_t *out, size_t len);
bytelane_status bytelane_saturating_abs_i16(const int16_t *a, int16_t *out, size_t len);
bytelane_status bytelane_saturating_abs_image_u8(const uint8_t *a, size_t a_stride,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_abs_image_i8(const int8_t *a, size_t a_stride,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_abs_image_u16(const uint16_t *a, size_t a_stride,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_abs_image_i16(const int16_t *a, size_t a_stride,
    int16_t *out, size_t out_stride, bytelane_shape shape);

/* -a, clamped: CUDA's vnegss. */
bytelane_status bytelane_saturating_neg_u8(const uint8_t *a, uint8_t *out, size_t len);
bytelane_status bytelane_saturating_neg_i8(const int8_t *a, int8_t *out, size_t len);
bytelane_status bytelane_saturating_neg_u16(const uint16_t *a, uint16_t *out, size_t len);
bytelane_status bytelane_saturating_neg_i16(const int16_t *a, int16_t *out, size_t len);
bytelane_status bytelane_saturating_neg_image_u8(const uint8_t *a, size_t a_stride,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_neg_image_i8(const int8_t *a, size_t a_stride,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_neg_image_u16(const uint16_t *a, size_t a_stride,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_saturating_neg_image_i16(const int16_t *a, size_t a_stride,
    int16_t *out, size_t out_stride, bytelane_shape shape);

/* The bitwise complement of a. */
bytelane_status bytelane_not_u8(const uint8_t *a, uint8_t *out, size_t len);
bytelane_status bytelane_not_i8(const int8_t *a, int8_t *out, size_t len);
bytelane_status bytelane_not_u16(const uint16_t *a, uint16_t *out, size_t len);
bytelane_status bytelane_not_i16(const int16_t *a, int16_t *out, size_t len);
bytelane_status bytelane_not_image_u8(const uint8_t *a, size_t a_stride,
    uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_not_image_i8(const int8_t *a, size_t a_stride,
    int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_not_image_u16(const uint16_t *a, size_t a_stride,
    uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_not_image_i16(const int16_t *a, size_t a_stride,
    int16_t *out, size_t out_stride, bytelane_shape shape);

/* The lower half of a * b. */
bytelane_status bytelane_wrapping_mul_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_wrapping_mul_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_mul_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_mul_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_wrapping_mul_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);

/* The upper half of a * b, as CUDA's __mulhi gives it. */
bytelane_status bytelane_mul_high_u8(const uint8_t *a, const uint8_t *b, uint8_t *out, size_t len);
bytelane_status bytelane_mul_high_i8(const int8_t *a, const int8_t *b, int8_t *out, size_t len);
bytelane_status bytelane_mul_high_u16(const uint16_t *a, const uint16_t *b, uint16_t *out, size_t len);
bytelane_status bytelane_mul_high_i16(const int16_t *a, const int16_t *b, int16_t *out, size_t len);
bytelane_status bytelane_mul_high_scalar_u8(const uint8_t *a, uint8_t b, uint8_t *out, size_t len);
bytelane_status bytelane_mul_high_scalar_i8(const int8_t *a, int8_t b, int8_t *out, size_t len);
bytelane_status bytelane_mul_high_scalar_u16(const uint16_t *a, uint16_t b, uint16_t *out, size_t len);
bytelane_status bytelane_mul_high_scalar_i16(const int16_t *a, int16_t b, int16_t *out, size_t len);
bytelane_status bytelane_mul_high_image_u8(const uint8_t *a, size_t a_stride,
    const uint8_t *b, size_t b_stride, uint8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_mul_high_image_i8(const int8_t *a, size_t a_stride,
    const int8_t *b, size_t b_stride, int8_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_mul_high_image_u16(const uint16_t *a, size_t a_stride,
    const uint16_t *b, size_t b_stride, uint16_t *out, size_t out_stride, bytelane_shape shape);
bytelane_status bytelane_mul_high_image_i16(const int16_t *a, size_t a_stride,
    const int16_t *b, size_t b_stride, int16_t *out, size_t out_stride, bytelane_shape shape);
/* END GENERATED */

/* ==== Word operations ========================================================================= */

/* CUDA's intrinsics without their leading underscores, and OpenCV's names for them. Suffix 4 means
 * four bytes and suffix 2 means two 16-bit lanes. Lane 0 is the least significant. Signed words
 * travel as uint32_t too: cast the result of an _s32 function to int32_t. A predicate that you do
 * not need may be NULL.
 *
 * vadd and vsub wrap. Code that relied on OpenCV's clamping on Kepler wants vaddus and vsubus. */

/* BEGIN GENERATED words */
/* Per signed 16-bit lane: the magnitude; MIN stays MIN. */
uint32_t bytelane_vabs2(uint32_t a);
/* Per signed byte: the magnitude; MIN stays MIN. */
uint32_t bytelane_vabs4(uint32_t a);
/* Per signed 16-bit lane: the magnitude; MIN gives MAX. */
uint32_t bytelane_vabsss2(uint32_t a);
/* Per signed byte: the magnitude; MIN gives MAX. */
uint32_t bytelane_vabsss4(uint32_t a);
/* Per signed 16-bit lane: -a; MIN stays MIN. */
uint32_t bytelane_vneg2(uint32_t a);
/* Per signed byte: -a; MIN stays MIN. */
uint32_t bytelane_vneg4(uint32_t a);
/* Per signed 16-bit lane: -a; MIN gives MAX. */
uint32_t bytelane_vnegss2(uint32_t a);
/* Per signed byte: -a; MIN gives MAX. */
uint32_t bytelane_vnegss4(uint32_t a);
/* Per 16-bit lane: a + b, wrapping. */
uint32_t bytelane_vadd2(uint32_t a, uint32_t b);
/* Per byte: a + b, wrapping. */
uint32_t bytelane_vadd4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: a + b, clamped. */
uint32_t bytelane_vaddus2(uint32_t a, uint32_t b);
/* Per unsigned byte: a + b, clamped. */
uint32_t bytelane_vaddus4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: a + b, clamped. */
uint32_t bytelane_vaddss2(uint32_t a, uint32_t b);
/* Per signed byte: a + b, clamped. */
uint32_t bytelane_vaddss4(uint32_t a, uint32_t b);
/* Per 16-bit lane: a - b, wrapping. */
uint32_t bytelane_vsub2(uint32_t a, uint32_t b);
/* Per byte: a - b, wrapping. */
uint32_t bytelane_vsub4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: a - b, clamped. */
uint32_t bytelane_vsubus2(uint32_t a, uint32_t b);
/* Per unsigned byte: a - b, clamped. */
uint32_t bytelane_vsubus4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: a - b, clamped. */
uint32_t bytelane_vsubss2(uint32_t a, uint32_t b);
/* Per signed byte: a - b, clamped. */
uint32_t bytelane_vsubss4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the distance between a and b. */
uint32_t bytelane_vabsdiffu2(uint32_t a, uint32_t b);
/* Per unsigned byte: the distance between a and b. */
uint32_t bytelane_vabsdiffu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: the distance between a and b, stored unsigned. */
uint32_t bytelane_vabsdiffs2(uint32_t a, uint32_t b);
/* Per signed byte: the distance between a and b, stored unsigned. */
uint32_t bytelane_vabsdiffs4(uint32_t a, uint32_t b);
/* The sum of the distances between the unsigned 16-bit lanes of a and b. */
uint32_t bytelane_vsadu2(uint32_t a, uint32_t b);
/* The sum of the distances between the unsigned bytes of a and b. */
uint32_t bytelane_vsadu4(uint32_t a, uint32_t b);
/* The sum of the distances between the signed 16-bit lanes of a and b. */
uint32_t bytelane_vsads2(uint32_t a, uint32_t b);
/* The sum of the distances between the signed bytes of a and b. */
uint32_t bytelane_vsads4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the mean, rounded down. */
uint32_t bytelane_vhaddu2(uint32_t a, uint32_t b);
/* Per unsigned byte: the mean, rounded down. */
uint32_t bytelane_vhaddu4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the mean, rounded up. */
uint32_t bytelane_vavgu2(uint32_t a, uint32_t b);
/* Per unsigned byte: the mean, rounded up. */
uint32_t bytelane_vavgu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: the mean, ties away from zero. */
uint32_t bytelane_vavgs2(uint32_t a, uint32_t b);
/* Per signed byte: the mean, ties away from zero. */
uint32_t bytelane_vavgs4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the minimum. */
uint32_t bytelane_vminu2(uint32_t a, uint32_t b);
/* Per unsigned byte: the minimum. */
uint32_t bytelane_vminu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: the minimum. */
uint32_t bytelane_vmins2(uint32_t a, uint32_t b);
/* Per signed byte: the minimum. */
uint32_t bytelane_vmins4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the maximum. */
uint32_t bytelane_vmaxu2(uint32_t a, uint32_t b);
/* Per unsigned byte: the maximum. */
uint32_t bytelane_vmaxu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: the maximum. */
uint32_t bytelane_vmaxs2(uint32_t a, uint32_t b);
/* Per signed byte: the maximum. */
uint32_t bytelane_vmaxs4(uint32_t a, uint32_t b);
/* Per 16-bit lane: 1 if a == b, else 0. */
uint32_t bytelane_vseteq2(uint32_t a, uint32_t b);
/* Per byte: 1 if a == b, else 0. */
uint32_t bytelane_vseteq4(uint32_t a, uint32_t b);
/* Per 16-bit lane: 1 if a != b, else 0. */
uint32_t bytelane_vsetne2(uint32_t a, uint32_t b);
/* Per byte: 1 if a != b, else 0. */
uint32_t bytelane_vsetne4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a >= b, else 0. */
uint32_t bytelane_vsetgeu2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a >= b, else 0. */
uint32_t bytelane_vsetgeu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: 1 if a >= b, else 0. */
uint32_t bytelane_vsetges2(uint32_t a, uint32_t b);
/* Per signed byte: 1 if a >= b, else 0. */
uint32_t bytelane_vsetges4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a > b, else 0. */
uint32_t bytelane_vsetgtu2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a > b, else 0. */
uint32_t bytelane_vsetgtu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: 1 if a > b, else 0. */
uint32_t bytelane_vsetgts2(uint32_t a, uint32_t b);
/* Per signed byte: 1 if a > b, else 0. */
uint32_t bytelane_vsetgts4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a <= b, else 0. */
uint32_t bytelane_vsetleu2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a <= b, else 0. */
uint32_t bytelane_vsetleu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: 1 if a <= b, else 0. */
uint32_t bytelane_vsetles2(uint32_t a, uint32_t b);
/* Per signed byte: 1 if a <= b, else 0. */
uint32_t bytelane_vsetles4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a < b, else 0. */
uint32_t bytelane_vsetltu2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a < b, else 0. */
uint32_t bytelane_vsetltu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: 1 if a < b, else 0. */
uint32_t bytelane_vsetlts2(uint32_t a, uint32_t b);
/* Per signed byte: 1 if a < b, else 0. */
uint32_t bytelane_vsetlts4(uint32_t a, uint32_t b);
/* Per 16-bit lane: all ones if a == b, else 0. */
uint32_t bytelane_vcmpeq2(uint32_t a, uint32_t b);
/* Per byte: all ones if a == b, else 0. */
uint32_t bytelane_vcmpeq4(uint32_t a, uint32_t b);
/* Per 16-bit lane: all ones if a != b, else 0. */
uint32_t bytelane_vcmpne2(uint32_t a, uint32_t b);
/* Per byte: all ones if a != b, else 0. */
uint32_t bytelane_vcmpne4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a >= b, else 0. */
uint32_t bytelane_vcmpgeu2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a >= b, else 0. */
uint32_t bytelane_vcmpgeu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: all ones if a >= b, else 0. */
uint32_t bytelane_vcmpges2(uint32_t a, uint32_t b);
/* Per signed byte: all ones if a >= b, else 0. */
uint32_t bytelane_vcmpges4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a > b, else 0. */
uint32_t bytelane_vcmpgtu2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a > b, else 0. */
uint32_t bytelane_vcmpgtu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: all ones if a > b, else 0. */
uint32_t bytelane_vcmpgts2(uint32_t a, uint32_t b);
/* Per signed byte: all ones if a > b, else 0. */
uint32_t bytelane_vcmpgts4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a <= b, else 0. */
uint32_t bytelane_vcmpleu2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a <= b, else 0. */
uint32_t bytelane_vcmpleu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: all ones if a <= b, else 0. */
uint32_t bytelane_vcmples2(uint32_t a, uint32_t b);
/* Per signed byte: all ones if a <= b, else 0. */
uint32_t bytelane_vcmples4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a < b, else 0. */
uint32_t bytelane_vcmpltu2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a < b, else 0. */
uint32_t bytelane_vcmpltu4(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: all ones if a < b, else 0. */
uint32_t bytelane_vcmplts2(uint32_t a, uint32_t b);
/* Per signed byte: all ones if a < b, else 0. */
uint32_t bytelane_vcmplts4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the distance between a and b. OpenCV's name for vabsdiffu2. */
uint32_t bytelane_vabsdiff2(uint32_t a, uint32_t b);
/* Per unsigned byte: the distance between a and b. OpenCV's name for vabsdiffu4. */
uint32_t bytelane_vabsdiff4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the mean, rounded down. OpenCV's name for vhaddu2. */
uint32_t bytelane_vavg2(uint32_t a, uint32_t b);
/* Per unsigned byte: the mean, rounded down. OpenCV's name for vhaddu4. */
uint32_t bytelane_vavg4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the mean, rounded up. OpenCV's name for vavgu2. */
uint32_t bytelane_vavrg2(uint32_t a, uint32_t b);
/* Per unsigned byte: the mean, rounded up. OpenCV's name for vavgu4. */
uint32_t bytelane_vavrg4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the minimum. OpenCV's name for vminu2. */
uint32_t bytelane_vmin2(uint32_t a, uint32_t b);
/* Per unsigned byte: the minimum. OpenCV's name for vminu4. */
uint32_t bytelane_vmin4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: the maximum. OpenCV's name for vmaxu2. */
uint32_t bytelane_vmax2(uint32_t a, uint32_t b);
/* Per unsigned byte: the maximum. OpenCV's name for vmaxu4. */
uint32_t bytelane_vmax4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a >= b, else 0. OpenCV's name for vsetgeu2. */
uint32_t bytelane_vsetge2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a >= b, else 0. OpenCV's name for vsetgeu4. */
uint32_t bytelane_vsetge4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a > b, else 0. OpenCV's name for vsetgtu2. */
uint32_t bytelane_vsetgt2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a > b, else 0. OpenCV's name for vsetgtu4. */
uint32_t bytelane_vsetgt4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a <= b, else 0. OpenCV's name for vsetleu2. */
uint32_t bytelane_vsetle2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a <= b, else 0. OpenCV's name for vsetleu4. */
uint32_t bytelane_vsetle4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: 1 if a < b, else 0. OpenCV's name for vsetltu2. */
uint32_t bytelane_vsetlt2(uint32_t a, uint32_t b);
/* Per unsigned byte: 1 if a < b, else 0. OpenCV's name for vsetltu4. */
uint32_t bytelane_vsetlt4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a >= b, else 0. OpenCV's name for vcmpgeu2. */
uint32_t bytelane_vcmpge2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a >= b, else 0. OpenCV's name for vcmpgeu4. */
uint32_t bytelane_vcmpge4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a > b, else 0. OpenCV's name for vcmpgtu2. */
uint32_t bytelane_vcmpgt2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a > b, else 0. OpenCV's name for vcmpgtu4. */
uint32_t bytelane_vcmpgt4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a <= b, else 0. OpenCV's name for vcmpleu2. */
uint32_t bytelane_vcmple2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a <= b, else 0. OpenCV's name for vcmpleu4. */
uint32_t bytelane_vcmple4(uint32_t a, uint32_t b);
/* Per unsigned 16-bit lane: all ones if a < b, else 0. OpenCV's name for vcmpltu2. */
uint32_t bytelane_vcmplt2(uint32_t a, uint32_t b);
/* Per unsigned byte: all ones if a < b, else 0. OpenCV's name for vcmpltu4. */
uint32_t bytelane_vcmplt4(uint32_t a, uint32_t b);
/* As signed 32-bit values: the maximum of a and b, then at least 0. */
uint32_t bytelane_vimax_s32_relu(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: the maximum of a and b, then at least 0. */
uint32_t bytelane_vimax_s16x2_relu(uint32_t a, uint32_t b);
/* As signed 32-bit values: the minimum of a and b, then at least 0. */
uint32_t bytelane_vimin_s32_relu(uint32_t a, uint32_t b);
/* Per signed 16-bit lane: the minimum of a and b, then at least 0. */
uint32_t bytelane_vimin_s16x2_relu(uint32_t a, uint32_t b);
/* As signed 32-bit values: the maximum of a, b and c. */
uint32_t bytelane_vimax3_s32(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the maximum of a, b and c, then at least 0. */
uint32_t bytelane_vimax3_s32_relu(uint32_t a, uint32_t b, uint32_t c);
/* As unsigned 32-bit values: the maximum of a, b and c. */
uint32_t bytelane_vimax3_u32(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the maximum of a, b and c. */
uint32_t bytelane_vimax3_s16x2(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the maximum of a, b and c, then at least 0. */
uint32_t bytelane_vimax3_s16x2_relu(uint32_t a, uint32_t b, uint32_t c);
/* Per unsigned 16-bit lane: the maximum of a, b and c. */
uint32_t bytelane_vimax3_u16x2(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the minimum of a, b and c. */
uint32_t bytelane_vimin3_s32(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the minimum of a, b and c, then at least 0. */
uint32_t bytelane_vimin3_s32_relu(uint32_t a, uint32_t b, uint32_t c);
/* As unsigned 32-bit values: the minimum of a, b and c. */
uint32_t bytelane_vimin3_u32(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the minimum of a, b and c. */
uint32_t bytelane_vimin3_s16x2(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the minimum of a, b and c, then at least 0. */
uint32_t bytelane_vimin3_s16x2_relu(uint32_t a, uint32_t b, uint32_t c);
/* Per unsigned 16-bit lane: the minimum of a, b and c. */
uint32_t bytelane_vimin3_u16x2(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the maximum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmax_s32(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the maximum of a + b (wrapping) and c, then at least 0. */
uint32_t bytelane_viaddmax_s32_relu(uint32_t a, uint32_t b, uint32_t c);
/* As unsigned 32-bit values: the maximum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmax_u32(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the maximum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmax_s16x2(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the maximum of a + b (wrapping) and c, then at least 0. */
uint32_t bytelane_viaddmax_s16x2_relu(uint32_t a, uint32_t b, uint32_t c);
/* Per unsigned 16-bit lane: the maximum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmax_u16x2(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the minimum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmin_s32(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the minimum of a + b (wrapping) and c, then at least 0. */
uint32_t bytelane_viaddmin_s32_relu(uint32_t a, uint32_t b, uint32_t c);
/* As unsigned 32-bit values: the minimum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmin_u32(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the minimum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmin_s16x2(uint32_t a, uint32_t b, uint32_t c);
/* Per signed 16-bit lane: the minimum of a + b (wrapping) and c, then at least 0. */
uint32_t bytelane_viaddmin_s16x2_relu(uint32_t a, uint32_t b, uint32_t c);
/* Per unsigned 16-bit lane: the minimum of a + b (wrapping) and c. */
uint32_t bytelane_viaddmin_u16x2(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's unsigned bytes times b's unsigned bytes, wrapping. */
uint32_t bytelane_dp4a_u32_u32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's unsigned bytes times b's signed bytes, wrapping. */
uint32_t bytelane_dp4a_u32_s32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's signed bytes times b's unsigned bytes, wrapping. */
uint32_t bytelane_dp4a_s32_u32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's signed bytes times b's signed bytes, wrapping. */
uint32_t bytelane_dp4a_s32_s32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's unsigned halves times b's unsigned bytes 0 and 1, wrapping. */
uint32_t bytelane_dp2a_lo_u32_u32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's unsigned halves times b's signed bytes 0 and 1, wrapping. */
uint32_t bytelane_dp2a_lo_u32_s32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's signed halves times b's unsigned bytes 0 and 1, wrapping. */
uint32_t bytelane_dp2a_lo_s32_u32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's signed halves times b's signed bytes 0 and 1, wrapping. */
uint32_t bytelane_dp2a_lo_s32_s32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's unsigned halves times b's unsigned bytes 2 and 3, wrapping. */
uint32_t bytelane_dp2a_hi_u32_u32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's unsigned halves times b's signed bytes 2 and 3, wrapping. */
uint32_t bytelane_dp2a_hi_u32_s32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's signed halves times b's unsigned bytes 2 and 3, wrapping. */
uint32_t bytelane_dp2a_hi_s32_u32(uint32_t a, uint32_t b, uint32_t c);
/* c plus a's signed halves times b's signed bytes 2 and 3, wrapping. */
uint32_t bytelane_dp2a_hi_s32_s32(uint32_t a, uint32_t b, uint32_t c);
/* Byte i is byte (s >> 4i) & 7 of the eight bytes of x and then y. */
uint32_t bytelane_byte_perm(uint32_t x, uint32_t y, uint32_t s);
/* As signed 32-bit values: the maximum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmax_s32(uint32_t a, uint32_t b, bool *chose_a);
/* As unsigned 32-bit values: the maximum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmax_u32(uint32_t a, uint32_t b, bool *chose_a);
/* Per signed 16-bit lane: the maximum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmax_s16x2(uint32_t a, uint32_t b, bool *high_chose_a, bool *low_chose_a);
/* Per unsigned 16-bit lane: the maximum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmax_u16x2(uint32_t a, uint32_t b, bool *high_chose_a, bool *low_chose_a);
/* As signed 32-bit values: the minimum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmin_s32(uint32_t a, uint32_t b, bool *chose_a);
/* As unsigned 32-bit values: the minimum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmin_u32(uint32_t a, uint32_t b, bool *chose_a);
/* Per signed 16-bit lane: the minimum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmin_s16x2(uint32_t a, uint32_t b, bool *high_chose_a, bool *low_chose_a);
/* Per unsigned 16-bit lane: the minimum, and whether a was chosen (true on ties). */
uint32_t bytelane_vibmin_u16x2(uint32_t a, uint32_t b, bool *high_chose_a, bool *low_chose_a);
/* c plus the distance between a and b as signed values, wrapping. */
uint32_t bytelane_sad(uint32_t a, uint32_t b, uint32_t c);
/* c plus the distance between a and b as unsigned values, wrapping. */
uint32_t bytelane_usad(uint32_t a, uint32_t b, uint32_t c);
/* As signed 32-bit values: the mean, rounded down. */
uint32_t bytelane_hadd(uint32_t a, uint32_t b);
/* As signed 32-bit values: the mean, rounded up. */
uint32_t bytelane_rhadd(uint32_t a, uint32_t b);
/* As unsigned 32-bit values: the mean, rounded down. */
uint32_t bytelane_uhadd(uint32_t a, uint32_t b);
/* As unsigned 32-bit values: the mean, rounded up. */
uint32_t bytelane_urhadd(uint32_t a, uint32_t b);
/* The low 32 bits of the product of the low 24 bits of a and b, as signed values. */
uint32_t bytelane_mul24(uint32_t a, uint32_t b);
/* The low 32 bits of the product of the low 24 bits of a and b, as unsigned values. */
uint32_t bytelane_umul24(uint32_t a, uint32_t b);
/* The high 32 bits of the signed product. */
uint32_t bytelane_mulhi(uint32_t a, uint32_t b);
/* The high 32 bits of the unsigned product. */
uint32_t bytelane_umulhi(uint32_t a, uint32_t b);
/* The bits in reverse order. */
uint32_t bytelane_brev(uint32_t a);
/* The number of leading zero bits, from 0 to 32. */
uint32_t bytelane_clz(uint32_t a);
/* The place of the lowest set bit, counted from 1, or 0 if there is none. */
uint32_t bytelane_ffs(uint32_t a);
/* The number of set bits. */
uint32_t bytelane_popc(uint32_t a);
/* The high word of hi:lo, shifted left by shift modulo 32. */
uint32_t bytelane_funnelshift_l(uint32_t lo, uint32_t hi, uint32_t shift);
/* The high word of hi:lo, shifted left by shift or 32, whichever is less. */
uint32_t bytelane_funnelshift_lc(uint32_t lo, uint32_t hi, uint32_t shift);
/* The low word of hi:lo, shifted right by shift modulo 32. */
uint32_t bytelane_funnelshift_r(uint32_t lo, uint32_t hi, uint32_t shift);
/* The low word of hi:lo, shifted right by shift or 32, whichever is less. */
uint32_t bytelane_funnelshift_rc(uint32_t lo, uint32_t hi, uint32_t shift);
/* As byte_perm, but the top bit of a selector fills its byte with the sign of the chosen one. */
uint32_t bytelane_prmt(uint32_t a, uint32_t b, uint32_t s);
/* The four bytes of b:a from byte s & 3 upward. */
uint32_t bytelane_prmt_f4e(uint32_t a, uint32_t b, uint32_t s);
/* The four bytes of b:a from byte s & 3 downward, where byte 7 follows byte 0. */
uint32_t bytelane_prmt_b4e(uint32_t a, uint32_t b, uint32_t s);
/* Byte s & 3 of a, four times. It ignores b. */
uint32_t bytelane_prmt_rc8(uint32_t a, uint32_t b, uint32_t s);
/* The bytes of a, with byte s & 3 repeated over those below it. It ignores b. */
uint32_t bytelane_prmt_ecl(uint32_t a, uint32_t b, uint32_t s);
/* The bytes of a, with byte s & 3 repeated over those above it. It ignores b. */
uint32_t bytelane_prmt_ecr(uint32_t a, uint32_t b, uint32_t s);
/* Half s & 1 of a, twice. It ignores b. */
uint32_t bytelane_prmt_rc16(uint32_t a, uint32_t b, uint32_t s);
/* Signed a and b, clamped to unsigned 16 bits, with a above b. */
uint32_t bytelane_cvt_pack_sat_u16(uint32_t a, uint32_t b);
/* Signed a and b, clamped to signed 16 bits, with a above b. */
uint32_t bytelane_cvt_pack_sat_s16(uint32_t a, uint32_t b);
/* Signed a and b, clamped to unsigned 8 bits, with a above b and c shifted in above both. */
uint32_t bytelane_cvt_pack_sat_u8(uint32_t a, uint32_t b, uint32_t c);
/* Signed a and b, clamped to signed 8 bits, with a above b and c shifted in above both. */
uint32_t bytelane_cvt_pack_sat_s8(uint32_t a, uint32_t b, uint32_t c);
/* Signed a and b, clamped to unsigned 4 bits, with a above b and c shifted in above both. */
uint32_t bytelane_cvt_pack_sat_u4(uint32_t a, uint32_t b, uint32_t c);
/* Signed a and b, clamped to signed 4 bits, with a above b and c shifted in above both. */
uint32_t bytelane_cvt_pack_sat_s4(uint32_t a, uint32_t b, uint32_t c);
/* Signed a and b, clamped to unsigned 2 bits, with a above b and c shifted in above both. */
uint32_t bytelane_cvt_pack_sat_u2(uint32_t a, uint32_t b, uint32_t c);
/* Signed a and b, clamped to signed 2 bits, with a above b and c shifted in above both. */
uint32_t bytelane_cvt_pack_sat_s2(uint32_t a, uint32_t b, uint32_t c);
/* Per signed byte: the maximum of a and b, then at least 0. */
uint32_t bytelane_vimax_s8x4_relu(uint32_t a, uint32_t b);
/* Per signed byte: the minimum of a and b, then at least 0. */
uint32_t bytelane_vimin_s8x4_relu(uint32_t a, uint32_t b);
/* Any bitwise function of a, b and c. The low byte of lut is what it gives for 0xF0, 0xCC and 0xAA. */
uint32_t bytelane_lop3(uint32_t a, uint32_t b, uint32_t c, uint32_t lut);
/* END GENERATED */

/* ==== Constant sizes ========================================================================== */

/* Nothing here is for you to call. When gcc or clang optimises, a fill, copy or diff whose pixel
 * size or channel count is a constant from 1 to 4 goes to a twin for that size, so that the code for
 * the other sizes is not linked. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)

#define BYTELANE_DISPATCH(name, size, parameters, arguments)                                 \
    bytelane_status name##_x1 parameters, name##_x2 parameters;                              \
    bytelane_status name##_x3 parameters, name##_x4 parameters;                              \
    __attribute__((always_inline)) static inline bytelane_status name##_inline parameters {  \
        if (__builtin_constant_p(size) && size == 1) return name##_x1 arguments;             \
        if (__builtin_constant_p(size) && size == 2) return name##_x2 arguments;             \
        if (__builtin_constant_p(size) && size == 3) return name##_x3 arguments;             \
        if (__builtin_constant_p(size) && size == 4) return name##_x4 arguments;             \
        return name arguments;                                                               \
    }

BYTELANE_DISPATCH(bytelane_mask_fill, pixel_bytes,
    (void *dst, const uint8_t *mask, const void *value, size_t pixels, size_t pixel_bytes),
    (dst, mask, value, pixels, pixel_bytes))
#define bytelane_mask_fill(...) bytelane_mask_fill_inline(__VA_ARGS__)
BYTELANE_DISPATCH(bytelane_mask_fill_image, shape.channels,
    (void *dst, size_t dst_stride, const uint8_t *mask, size_t mask_stride, const void *value,
        bytelane_shape shape),
    (dst, dst_stride, mask, mask_stride, value, shape))
#define bytelane_mask_fill_image(...) bytelane_mask_fill_image_inline(__VA_ARGS__)
BYTELANE_DISPATCH(bytelane_mask_copy, pixel_bytes,
    (void *dst, const uint8_t *mask, const void *src, size_t pixels, size_t pixel_bytes),
    (dst, mask, src, pixels, pixel_bytes))
#define bytelane_mask_copy(...) bytelane_mask_copy_inline(__VA_ARGS__)
BYTELANE_DISPATCH(bytelane_mask_copy_image, shape.channels,
    (void *dst, size_t dst_stride, const uint8_t *mask, size_t mask_stride, const void *src,
        size_t src_stride, bytelane_shape shape),
    (dst, dst_stride, mask, mask_stride, src, src_stride, shape))
#define bytelane_mask_copy_image(...) bytelane_mask_copy_image_inline(__VA_ARGS__)

#define BYTELANE_DISPATCH_DIFF(suffix, lane, unsigned_lane)                                  \
    BYTELANE_DISPATCH(bytelane_mask_diff_##suffix, channels,                                 \
        (const lane *a, const lane *b, const unsigned_lane *thresholds, uint8_t *mask,       \
            size_t pixels, size_t channels, size_t *count),                                  \
        (a, b, thresholds, mask, pixels, channels, count))                                   \
    BYTELANE_DISPATCH(bytelane_mask_diff_image_##suffix, shape.channels,                     \
        (const lane *a, size_t a_stride, const lane *b, size_t b_stride,                     \
            const unsigned_lane *thresholds, uint8_t *mask, size_t mask_stride,              \
            bytelane_shape shape, size_t *count),                                            \
        (a, a_stride, b, b_stride, thresholds, mask, mask_stride, shape, count))

BYTELANE_DISPATCH_DIFF(u8, uint8_t, uint8_t)
BYTELANE_DISPATCH_DIFF(i8, int8_t, uint8_t)
BYTELANE_DISPATCH_DIFF(u16, uint16_t, uint16_t)
BYTELANE_DISPATCH_DIFF(i16, int16_t, uint16_t)
#define bytelane_mask_diff_u8(...) bytelane_mask_diff_u8_inline(__VA_ARGS__)
#define bytelane_mask_diff_image_u8(...) bytelane_mask_diff_image_u8_inline(__VA_ARGS__)
#define bytelane_mask_diff_i8(...) bytelane_mask_diff_i8_inline(__VA_ARGS__)
#define bytelane_mask_diff_image_i8(...) bytelane_mask_diff_image_i8_inline(__VA_ARGS__)
#define bytelane_mask_diff_u16(...) bytelane_mask_diff_u16_inline(__VA_ARGS__)
#define bytelane_mask_diff_image_u16(...) bytelane_mask_diff_image_u16_inline(__VA_ARGS__)
#define bytelane_mask_diff_i16(...) bytelane_mask_diff_i16_inline(__VA_ARGS__)
#define bytelane_mask_diff_image_i16(...) bytelane_mask_diff_image_i16_inline(__VA_ARGS__)

#undef BYTELANE_DISPATCH_DIFF
#undef BYTELANE_DISPATCH
#endif /* constant sizes */

#ifdef __cplusplus
}
#endif

#endif /* BYTELANE_H */
