/* What vectors cannot show of bytelane_cuda.h: the types of results, and the overloads. It is
 * compiled as C and as C++ with every warning, and prints the path that the header took. */

#include <stdio.h>

#ifdef ACLE_FIRST
#include <arm_acle.h>
#endif
#include "bytelane_cuda.h"
#ifdef ACLE_LAST
#include <arm_acle.h>
#endif

#ifndef ACLE_FIRST
/* Ports bring their own 64-bit intrinsics. */
static int __clzll(long long word) { return word == 0 ? 64 : 0; }
#endif

#define FOUR_DEEP(sum) __dp4a(1, 1, __dp4a(1, 1, __dp4a(1, 1, __dp4a(1, 1, sum))))

#define CHECK(condition) \
    if (!(condition)) return printf("line %d: %s\n", __LINE__, #condition), 1

#ifdef __cplusplus
struct char4 { signed char x, y, z, w; };
struct uchar4 { unsigned char x, y, z, w; };
struct short2 { short x, y; };
struct ushort2 { unsigned short x, y; };
#endif

int main(void) {
    bool chose_a = false;
    CHECK((float)__dp4a(-1, 0x01010101, 0) * 0.5f < -1.9f);
    CHECK(!(__vimax3_s32(-5, -6, -7) > 0));
    CHECK(__vibmin_s32(-5, -5, &chose_a) < 0 && chose_a);
    CHECK(__dp4a_u32_s32(255, -1, 0) < 0 && __dp4a_u32_u32(1, 1, 0x7FFFFFFF) > 0);
    CHECK(__prmt(0x80, 0, 0x8880) == 0xFFFFFF80 && __byte_perm(0x80, 0, 0x8880) == 0x80808080);

    CHECK(31 - __clz(0) < 0 && __clz(1) == 31);
#ifndef ACLE_FIRST
    CHECK(__clzll(0) == 64);
#endif

    CHECK(__dp4a(__vsubus4(200, 0), 0x01010101u, 0u) == 200);
    CHECK(__dp4a(0xFFFFFFFFu, 0x01010101u, 0u) == 1020);
    CHECK(__dp2a_lo(60000u, 200u, 5u) == 12000005 && __dp2a_lo(60000, 200, 5) == 310021);
    CHECK(__dp2a_hi(60000u, 200u << 16, 5u) == 12000005 && __dp2a_hi(60000, 200 << 16, 5) == 310021);
    /* On some targets these types are longs. */
    CHECK(__dp4a((uint32_t)200, (uint32_t)1, (uint32_t)0) == 200 && __dp4a((int32_t)200, (int32_t)1, (int32_t)0) == -56);
    /* As in CUDA, narrow operands are ints, and wide ones follow the others. */
    CHECK(__dp4a((uint8_t)200, (uint16_t)1, 0) == -56 && __dp4a(200u, 1u, 0ll) == 200);
    CHECK(FOUR_DEEP(FOUR_DEEP(FOUR_DEEP(FOUR_DEEP(FOUR_DEEP(FOUR_DEEP(FOUR_DEEP(FOUR_DEEP(0)))))))) == 32);
    unsigned a = 200, b = 1, c = 0;
    CHECK(__dp4a(a++, b++, c++) == 200 && a + b + c == 204);
    CHECK(__hadd(-3, 8u) == 2);
#ifdef __cplusplus
    CHECK(__dp4a(char4{-1, 2, -3, 4}, char4{10, 20, 30, -40}, 5) == -215);
    CHECK(__dp4a(uchar4{255, 2, 3, 4}, uchar4{10, 20, 30, 200}, 5) == 3485u);
    CHECK(__dp2a_lo(short2{-300, 2}, char4{10, -20, 30, 40}, 5) == -3035);
    CHECK(__dp2a_hi(short2{-300, 2}, char4{10, 20, 30, -40}, 5) == -9075);
    CHECK(__dp2a_lo(ushort2{60000, 2}, uchar4{200, 20, 30, 40}, 5) == 12000045u);
    CHECK(__dp2a_hi(ushort2{60000, 2}, uchar4{10, 20, 200, 40}, 5) == 12000085u);
#endif
    puts(BYTELANE_CUDA_PATH);
    return 0;
}
