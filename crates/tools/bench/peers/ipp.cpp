// Intel IPP, for the operations whose answer is the same as bytelane's.
#include <ipp.h>

#include "job.h"

// Gives `call` the job's images as elements of type T, in pixels of `channels`.
#define CALL(T, channels, call)                                                                    \
    [](const Job &job) -> uint64_t {                                                               \
        [[maybe_unused]] auto a = reinterpret_cast<const T *>(job.a);                              \
        [[maybe_unused]] auto b = reinterpret_cast<const T *>(job.b);                              \
        [[maybe_unused]] auto out = reinterpret_cast<T *>(job.out);                                \
        [[maybe_unused]] auto value = reinterpret_cast<const T *>(job.value);                      \
        const int step = int(job.stride * sizeof(T) * channels);                                   \
        const IppiSize size = {int(job.width), int(job.height)};                                   \
        double sum = 0;                                                                            \
        call;                                                                                      \
        return uint64_t(int64_t(sum));                                                             \
    }
#define LANES(T, function) CALL(T, 1, function(a, step, b, step, out, step, size))
// IPP subtracts its first operand from its second.
#define SCALED(T, function) CALL(T, 1, function(b, step, a, step, out, step, size, 0))
#define COMPARE(relation)                                                                          \
    CALL(Ipp8u, 1, ippiCompare_8u_C1R(a, step, b, step, out, step, size, relation))
#define SUM(T, function) CALL(T, 1, function(a, step, b, step, size, &sum))
#define TOTAL(T, function) CALL(T, 1, function(a, step, size, &sum))
#define EXTREMES(T, function)                                                                      \
    CALL(T, 1, T least; T most; function(a, step, size, &least, &most); sum = most * 65536.0 + least)
#define FILL(T, channels, function, pixel)                                                         \
    CALL(T, channels, function(pixel, out, step, size, job.mask, int(job.stride)))

Contenders contenders() {
    ippInit();
    Contenders all = {
        {"saturating_add u8", SCALED(Ipp8u, ippiAdd_8u_C1RSfs)},
        {"saturating_add u16", SCALED(Ipp16u, ippiAdd_16u_C1RSfs)},
        {"saturating_add i16", SCALED(Ipp16s, ippiAdd_16s_C1RSfs)},
        {"abs_diff u8", LANES(Ipp8u, ippiAbsDiff_8u_C1R)},
        {"abs_diff u16", LANES(Ipp16u, ippiAbsDiff_16u_C1R)},
        {"min u8", LANES(Ipp8u, ippiMinEvery_8u_C1R)},
        {"min u16", LANES(Ipp16u, ippiMinEvery_16u_C1R)},
        {"saturating_abs i16", CALL(Ipp16s, 1, ippiAbs_16s_C1R(a, step, out, step, size))},
        {"cmp_gt u8", COMPARE(ippCmpGreater)},
        {"sum_abs_diff u8", SUM(Ipp8u, ippiNormDiff_L1_8u_C1R)},
        {"sum_abs_diff u16", SUM(Ipp16u, ippiNormDiff_L1_16u_C1R)},
        {"sum_abs_diff i16", SUM(Ipp16s, ippiNormDiff_L1_16s_C1R)},
        {"total_sum u8", TOTAL(Ipp8u, ippiSum_8u_C1R)},
        {"total_min_max u8", EXTREMES(Ipp8u, ippiMinMax_8u_C1R)},
        {"total_sum u16", TOTAL(Ipp16u, ippiSum_16u_C1R)},
        {"total_min_max u16", EXTREMES(Ipp16u, ippiMinMax_16u_C1R)},
        {"total_sum i16", TOTAL(Ipp16s, ippiSum_16s_C1R)},
        {"total_min_max i16", EXTREMES(Ipp16s, ippiMinMax_16s_C1R)},
        {"total_dot u8", SUM(Ipp8u, ippiDotProd_8u64f_C1R)},
        {"total_dot i16", SUM(Ipp16s, ippiDotProd_16s64f_C1R)},
        {"fill 1", FILL(Ipp8u, 1, ippiSet_8u_C1MR, *value)},
        {"fill 2", FILL(Ipp16u, 1, ippiSet_16u_C1MR, *value)},
        {"fill 3", FILL(Ipp8u, 3, ippiSet_8u_C3MR, value)},
        {"fill 4", FILL(Ipp8u, 4, ippiSet_8u_C4MR, value)},
        {"fill 6", FILL(Ipp16u, 3, ippiSet_16u_C3MR, value)},
        {"fill 8", FILL(Ipp16u, 4, ippiSet_16u_C4MR, value)},
        {"fill 12", FILL(Ipp32s, 3, ippiSet_32s_C3MR, value)},
        {"fill 16", FILL(Ipp32s, 4, ippiSet_32s_C4MR, value)},
    };
    for (const std::string sign : {"u", "i"}) {
        all["and " + sign + "8"] = LANES(Ipp8u, ippiAnd_8u_C1R);
        all["or " + sign + "8"] = LANES(Ipp8u, ippiOr_8u_C1R);
        all["xor " + sign + "8"] = LANES(Ipp8u, ippiXor_8u_C1R);
        all["not " + sign + "8"] = CALL(Ipp8u, 1, ippiNot_8u_C1R(a, step, out, step, size));
        all["and " + sign + "16"] = LANES(Ipp16u, ippiAnd_16u_C1R);
        all["or " + sign + "16"] = LANES(Ipp16u, ippiOr_16u_C1R);
        all["xor " + sign + "16"] = LANES(Ipp16u, ippiXor_16u_C1R);
    }
    return all;
}
