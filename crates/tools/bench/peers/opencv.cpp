// OpenCV on one thread, for the operations whose answer is the same as bytelane's.
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "job.h"

namespace {

cv::Mat image(const Job &job, const uint8_t *start, int type) {
    return cv::Mat(int(job.height), int(job.width), type, const_cast<uint8_t *>(start),
                   job.stride * CV_ELEM_SIZE(type));
}

#define LANES(call)                                                                                \
    [](const Job &job) -> uint64_t {                                                               \
        cv::Mat a = image(job, job.a, TYPE), b = image(job, job.b, TYPE);                          \
        cv::Mat out = image(job, job.out, TYPE);                                                   \
        call;                                                                                      \
        return 0;                                                                                  \
    }

template <int TYPE> void add_lanes(Contenders &all, const std::string &type) {
    all["saturating_add " + type] = LANES(cv::add(a, b, out));
    all["min " + type] = LANES(cv::min(a, b, out));
    // On signed lanes it clamps the distance.
    if (TYPE == CV_8U || TYPE == CV_16U) {
        all["abs_diff " + type] = LANES(cv::absdiff(a, b, out));
    }
    // Its masks are always bytes.
    if (CV_ELEM_SIZE(TYPE) == 1) {
        all["cmp_gt " + type] = LANES(out = image(job, job.out, CV_8U); cv::compare(a, b, out, cv::CMP_GT));
    }
    all["sum_abs_diff " + type] = [](const Job &job) {
        return uint64_t(cv::norm(image(job, job.a, TYPE), image(job, job.b, TYPE), cv::NORM_L1));
    };
    all["total_sum " + type] = [](const Job &job) {
        return uint64_t(int64_t(cv::sum(image(job, job.a, TYPE))[0]));
    };
    all["total_min_max " + type] = [](const Job &job) {
        double least, greatest;
        cv::minMaxIdx(image(job, job.a, TYPE), &least, &greatest);
        return uint64_t(int64_t(greatest * 65536 + least));
    };
    // On signed 16-bit lanes its answer is not the exact one.
    if (TYPE != CV_16S) {
        all["total_sum_squared_diff " + type] = [](const Job &job) {
            cv::Mat a = image(job, job.a, TYPE), b = image(job, job.b, TYPE);
            return uint64_t(cv::norm(a, b, cv::NORM_L2SQR));
        };
    }
    all["total_dot " + type] = [](const Job &job) {
        return uint64_t(int64_t(image(job, job.a, TYPE).dot(image(job, job.b, TYPE))));
    };
}

template <typename T, int CHANNELS> uint64_t fill(const Job &job) {
    cv::Scalar value;
    for (int channel = 0; channel < CHANNELS; channel++) {
        value[channel] = double(reinterpret_cast<const T *>(job.value)[channel]);
    }
    image(job, job.out, CV_MAKETYPE(cv::DataType<T>::depth, CHANNELS))
        .setTo(value, image(job, job.mask, CV_8U));
    return 0;
}

// The difference and the fill. There are two ways to get from distances to a mask.
template <int CHANNELS, bool BY_RANGE> uint64_t motion(const Job &job) {
    static cv::Mat distances;
    const int type = CV_8UC(CHANNELS);
    const int threshold = job.value[0] & 0xFF;
    cv::Mat mask = image(job, job.mask, CV_8U);
    cv::absdiff(image(job, job.a, type), image(job, job.b, type), distances);
    if (BY_RANGE) {
        cv::inRange(distances, cv::Scalar::all(0), cv::Scalar::all(threshold), mask);
        cv::bitwise_not(mask, mask);
    } else {
        cv::threshold(distances, distances, threshold, 255, cv::THRESH_BINARY);
        if (CHANNELS == 4) {
            cv::compare(cv::Mat(distances.size(), CV_32S, distances.data), 0, mask, cv::CMP_NE);
        } else {
            cv::cvtColor(distances, mask, cv::COLOR_RGB2GRAY);
            cv::threshold(mask, mask, 0, 255, cv::THRESH_BINARY);
        }
    }
    image(job, job.out, type).setTo(cv::Scalar(255, 0, 0, 255), mask);
    return cv::countNonZero(mask);
}

} // namespace

Contenders contenders() {
    cv::setNumThreads(0);
    Contenders all = {
        {"fill 1", fill<uint8_t, 1>},         {"fill 2", fill<uint16_t, 1>},
        {"fill 3", fill<uint8_t, 3>},         {"fill 4", fill<uint8_t, 4>},
        {"fill 6", fill<uint16_t, 3>},        {"fill 8", fill<uint16_t, 4>},
        {"fill 12", fill<int32_t, 3>},        {"fill 16", fill<int32_t, 4>},
        {"fill 24", fill<double, 3>},         {"fill 32", fill<double, 4>},
        {"motion 3", motion<3, true>},        {"motion 4", motion<4, true>},
        {"motion 3 again", motion<3, false>}, {"motion 4 again", motion<4, false>},
    };
    add_lanes<CV_8U>(all, "u8");
    add_lanes<CV_8S>(all, "i8");
    add_lanes<CV_16U>(all, "u16");
    add_lanes<CV_16S>(all, "i16");
    return all;
}
