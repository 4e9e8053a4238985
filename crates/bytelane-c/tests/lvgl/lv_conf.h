/* LVGL's defaults, less the parts that the screen does not use. */
#ifndef LV_CONF_H
#define LV_CONF_H

#ifdef WITH_BYTELANE
#define LV_USE_DRAW_SW_ASM            LV_DRAW_SW_ASM_CUSTOM
#define LV_DRAW_SW_ASM_CUSTOM_INCLUDE "bytelane_lvgl.h"
#endif

#define LV_COLOR_DEPTH 16
#define LV_FONT_DEFAULT &lv_font_montserrat_16
#define LV_FONT_MONTSERRAT_14 0
#define LV_FONT_MONTSERRAT_16 1
#define LV_FONT_MONTSERRAT_28 1

#define LV_USE_GRID 0
#define LV_USE_OBSERVER 0
#define LV_USE_SPAN 0
#define LV_USE_THEME_DEFAULT 0
#define LV_USE_THEME_MONO 0
#define LV_USE_THEME_SIMPLE 0

#define LV_DRAW_SW_SUPPORT_A8 0
#define LV_DRAW_SW_SUPPORT_AL88 0
#define LV_DRAW_SW_SUPPORT_ARGB8888_PREMULTIPLIED 0
#define LV_DRAW_SW_SUPPORT_I1 0
#define LV_DRAW_SW_SUPPORT_L8 0
#define LV_DRAW_SW_SUPPORT_RGB888 0
#define LV_DRAW_SW_SUPPORT_XRGB8888 0

#endif
