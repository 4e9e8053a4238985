/* Runs on the host. Prints the glyphs of a pangram in the font that it is given, at 16 pixels to the
 * em, as the table in paint.c. The rasteriser is the one that LVGL comes with. */
#include <stdio.h>

#define STB_TRUETYPE_IMPLEMENTATION
#include "src/libs/tiny_ttf/stb_truetype_htcw.h"

static void print_mask(const unsigned char *alphas, int width, int height, int bits) {
    const int full = (1 << bits) - 1, per_byte = 8 / bits;
    printf("(const uint8_t[]){");
    for (int y = 0; y < height; y++)
        for (int first = 0; first < width; first += per_byte) {
            int byte = 0;
            for (int x = first; x < first + per_byte; x++)
                byte = byte << bits | (x < width ? (alphas[y * width + x] * full + 127) / 255 : 0);
            printf("%d,", byte);
        }
    printf("},\n");
}

int main(void) {
    static unsigned char file[1 << 22];
    stbtt_fontinfo font;
    FILE *stream = fopen(FONT, "rb");
    if (!stream || !fread(file, 1, sizeof file, stream) || !stbtt_InitFont(&font, file, 0)) return 1;
    const float scale = stbtt_ScaleForMappingEmToPixels(&font, 16);
    for (const char *letter = "TheQuickBrownFoxJumpsOverTheLazyDog0123456789"; *letter; letter++) {
        int width, height;
        unsigned char *alphas = stbtt_GetCodepointBitmap(&font, scale, scale, *letter, &width, &height, 0, 0);
        printf("{%d, %d, {\n", width, height);
        for (int bits = 1; bits <= 8; bits *= 2) print_mask(alphas, width, height, bits);
        puts("}},");
    }
}
