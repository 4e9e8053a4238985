// The steps of the motion job that libyuv has. src/motion/ checks each answer.
#include <libyuv.h>

#include <vector>

#include "job.h"

namespace {

using namespace libyuv;

// libyuv names a format by its bits in a little-endian word, so its ARGB is the bytes B, G, R, A.
using ToGrey = int(const uint8_t *, int, uint8_t *, int, int, int);

int copy_grey(const uint8_t *from, int from_stride, uint8_t *to, int to_stride, int width, int height) {
    CopyPlane(from, from_stride, to, to_stride, width, height);
    return 0;
}

template <int CHANNELS, ToGrey *TO_GREY, int SHRINK> uint64_t luma(const Job &job) {
    static std::vector<uint8_t> between;
    between.resize(job.width * job.height);
    const int width = int(job.width), height = int(job.height);
    const uint8_t *grey = job.a;
    if (SHRINK == 1 || CHANNELS > 1) {
        uint8_t *to = SHRINK == 1 ? job.out : between.data();
        TO_GREY(job.a, width * CHANNELS, to, width, width, height);
        grey = to;
    }
    if (SHRINK > 1) {
        const int small_width = width / SHRINK, small_height = height / SHRINK;
        ScalePlane(grey, width, small_width * SHRINK, small_height * SHRINK, job.out, small_width,
                   small_width, small_height, kFilterBox);
    }
    return 0;
}

template <int CHANNELS, ToGrey *TO_GREY> void add_luma(Contenders &all, const std::string &format) {
    all["to_luma/1 " + format] = luma<CHANNELS, TO_GREY, 1>;
    all["to_luma/2 " + format] = luma<CHANNELS, TO_GREY, 2>;
    all["to_luma/4 " + format] = luma<CHANNELS, TO_GREY, 4>;
}

template <int CHANNELS> uint64_t blend(const Job &job) {
    const int step = int(job.width) * CHANNELS;
    InterpolatePlane(job.a, step, job.b, step, job.out, step, step, int(job.height), 77);
    return 0;
}

uint64_t blend_masked(const Job &job) {
    const int step = int(job.width);
    BlendPlane(job.b, step, job.a, step, job.mask, step, job.out, step, step, int(job.height));
    return 0;
}

} // namespace

Contenders contenders() {
    Contenders all = {
        {"blend grey", blend<1>},
        {"blend rgb", blend<3>},
        {"blend rgba", blend<4>},
        {"blend_masked grey", blend_masked},
    };
    add_luma<1, copy_grey>(all, "grey");
    add_luma<2, YUY2ToY>(all, "yuyv");
    add_luma<2, UYVYToY>(all, "uyvy");
    add_luma<3, RAWToJ400>(all, "rgb");
    add_luma<3, RGB24ToJ400>(all, "bgr");
    add_luma<4, ABGRToJ400>(all, "rgba");
    add_luma<4, ARGBToJ400>(all, "bgra");
    return all;
}
