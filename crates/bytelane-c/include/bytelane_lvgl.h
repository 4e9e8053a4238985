/*
 * Has LVGL 9 draw text, rounded corners and translucent boxes into RGB565 with bytelane, in either
 * byte order. SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Link libbytelane.a, and put this in lv_conf.h:
 *
 *     #define LV_USE_DRAW_SW_ASM            LV_DRAW_SW_ASM_CUSTOM
 *     #define LV_DRAW_SW_ASM_CUSTOM_INCLUDE "bytelane_lvgl.h"
 *
 * Only LVGL's own files include this header. LVGL still draws whatever has no hook here. It also draws
 * an area that bytelane refuses, since a refused call has written nothing.
 */

#ifndef BYTELANE_LVGL_H
#define BYTELANE_LVGL_H

#include "bytelane.h"

/* LVGL's strides count bytes, and bytelane's count pixels. The other arguments give the alpha. */
#define BYTELANE_LVGL_PAINT(paint, dsc, ...)                                                    \
    ((dsc)->dest_stride % 2 == 0 &&                                                             \
                paint((uint16_t *)(dsc)->dest_buf, (size_t)(dsc)->dest_stride / 2, __VA_ARGS__, \
                    (size_t)(dsc)->dest_w, (size_t)(dsc)->dest_h,                               \
                    lv_color_to_u16((dsc)->color)) == BYTELANE_OK                               \
            ? LV_RESULT_OK                                                                      \
            : LV_RESULT_INVALID)

#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_OPA(dsc) \
    BYTELANE_LVGL_PAINT(bytelane_paint_rgb565_alpha, dsc, (dsc)->opa)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_WITH_MASK(dsc) \
    BYTELANE_LVGL_PAINT(bytelane_paint_rgb565_a8, dsc, (dsc)->mask_buf, (size_t)(dsc)->mask_stride)

/* "Swapped" is the high byte first only where the processor has the low byte first. */
#if !LV_BIG_ENDIAN_SYSTEM
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_WITH_OPA(dsc) \
    BYTELANE_LVGL_PAINT(bytelane_paint_rgb565be_alpha, dsc, (dsc)->opa)
#define LV_DRAW_SW_COLOR_BLEND_TO_RGB565_SWAPPED_WITH_MASK(dsc) \
    BYTELANE_LVGL_PAINT(bytelane_paint_rgb565be_a8, dsc, (dsc)->mask_buf, (size_t)(dsc)->mask_stride)
#endif

#endif
