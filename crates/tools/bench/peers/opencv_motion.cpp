// The motion job in OpenCV on one thread. src/motion/ checks each answer against bytelane's.
#include <opencv2/core.hpp>
#include <opencv2/geometry.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/video/background_segm.hpp>

#include "job.h"

namespace {

cv::Mat image(const Job &job, const uint8_t *start, int type, int shrink = 1) {
    return cv::Mat(int(job.height) / shrink, int(job.width) / shrink, type,
                   const_cast<uint8_t *>(start));
}

constexpr int NO_CONVERSION = -1;

// Either step can go first, unless the pixel's bytes cannot be averaged.
void to_luma(const cv::Mat &frame, int code, int shrink, bool shrinks_first, cv::Mat &luma) {
    static cv::Mat between;
    const cv::Mat whole = frame(cv::Rect(0, 0, luma.cols * shrink, luma.rows * shrink));
    if (code == NO_CONVERSION) {
        cv::resize(whole, luma, luma.size(), 0, 0, cv::INTER_AREA);
    } else if (shrink == 1) {
        cv::cvtColor(whole, luma, code);
    } else if (shrinks_first) {
        static cv::Mat small;
        cv::resize(whole, small, luma.size(), 0, 0, cv::INTER_AREA);
        cv::cvtColor(small, luma, code);
    } else {
        cv::cvtColor(whole, between, code);
        cv::resize(between, luma, luma.size(), 0, 0, cv::INTER_AREA);
    }
}

template <int CHANNELS, int CODE, int SHRINK, bool SHRINKS_FIRST> uint64_t luma(const Job &job) {
    cv::Mat out = image(job, job.out, CV_8U, SHRINK);
    to_luma(image(job, job.a, CV_8UC(CHANNELS)), CODE, SHRINK, SHRINKS_FIRST, out);
    return 0;
}

template <int CHANNELS, int CODE> void add_luma(Contenders &all, const std::string &format) {
    all["to_luma/1 " + format] = luma<CHANNELS, CODE, 1, false>;
    all["to_luma/2 " + format] = luma<CHANNELS, CODE, 2, false>;
    all["to_luma/4 " + format] = luma<CHANNELS, CODE, 4, false>;
    if (CHANNELS > 2) {
        all["to_luma/2 " + format + " again"] = luma<CHANNELS, CODE, 2, true>;
        all["to_luma/4 " + format + " again"] = luma<CHANNELS, CODE, 4, true>;
    }
}

#define STEP(call)                                                                                 \
    [](const Job &job) -> uint64_t {                                                               \
        cv::Mat a = image(job, job.a, TYPE), b = image(job, job.b, TYPE);                          \
        cv::Mat out = image(job, job.out, TYPE), mask = image(job, job.mask, CV_8U);               \
        call;                                                                                      \
        return 0;                                                                                  \
    }

template <int RADIUS> const cv::Mat &square() {
    static const cv::Mat ones = cv::Mat::ones(2 * RADIUS + 1, 2 * RADIUS + 1, CV_8U);
    return ones;
}

void blend_masked(const cv::Mat &a, const cv::Mat &b, const cv::Mat &alpha, cv::Mat &out) {
    static cv::Mat for_a, for_b;
    alpha.convertTo(for_a, CV_32F, -1, 255);
    alpha.convertTo(for_b, CV_32F);
    cv::blendLinear(a, b, for_a, for_b, out);
}

template <int TYPE> void add_filters(Contenders &all, const std::string &format) {
    all["blur " + format] = STEP(cv::GaussianBlur(a, out, {3, 3}, 0, 0, cv::BORDER_REPLICATE));
    all["erode/1 " + format] = STEP(cv::erode(a, out, square<1>()));
    all["erode/2 " + format] = STEP(cv::erode(a, out, square<2>()));
    all["dilate/1 " + format] = STEP(cv::dilate(a, out, square<1>()));
    all["dilate/2 " + format] = STEP(cv::dilate(a, out, square<2>()));
    all["dilate/5 " + format] = STEP(cv::dilate(a, out, square<5>()));
    all["blend " + format] = STEP(cv::addWeighted(a, 178 / 255.0, b, 77 / 255.0, 0, out));
    all["blend_masked " + format] = STEP(blend_masked(a, b, mask, out));
}

void learn_masked(const cv::Mat &frame, cv::Mat &background, const cv::Mat &mask) {
    static cv::Mat rest;
    cv::bitwise_not(mask, rest);
    cv::accumulateWeighted(frame, background, 1 / 32.0, rest);
    cv::accumulateWeighted(frame, background, 1 / 1024.0, mask);
}

void foreground(const cv::Mat &background, double scale, const cv::Mat &frame, cv::Mat &mask) {
    background.convertTo(mask, CV_8U, scale);
    cv::absdiff(mask, frame, mask);
    cv::threshold(mask, mask, 20, 255, cv::THRESH_BINARY);
}

uint64_t fields(const cv::Rect &box) {
    return box.x + box.y + box.width + box.height;
}

using Contours = std::vector<std::vector<cv::Point>>;

// It gives no areas, and would miss a region inside another's hole.
uint64_t by_contours(const Job &job) {
    static Contours contours;
    cv::findContours(image(job, job.mask, CV_8U), contours, cv::RETR_EXTERNAL,
                     cv::CHAIN_APPROX_SIMPLE);
    uint64_t total = 0;
    for (const auto &contour : contours) total += fields(cv::boundingRect(contour));
    return total;
}

uint64_t by_components(const Job &job) {
    static cv::Mat labels, stats, centres;
    const int count =
        cv::connectedComponentsWithStats(image(job, job.mask, CV_8U), labels, stats, centres);
    uint64_t total = 0;
    for (int label = 1; label < count; label++) total += fields(*stats.ptr<cv::Rect>(label));
    return total;
}

// A simple detector with one threshold, which does nothing about light, shake or things that stop.
// Returns the area of its boxes.
template <bool SHRINKS_FIRST> uint64_t detect(const Job &job) {
    static cv::Mat sharp, luma, last, background, mask;
    static Contours contours;
    sharp.create(int(job.height) / 4, int(job.width) / 4, CV_8U);
    to_luma(image(job, job.a, CV_8UC4), cv::COLOR_RGBA2GRAY, 4, SHRINKS_FIRST, sharp);
    cv::swap(luma, last);
    cv::GaussianBlur(sharp, luma, {3, 3}, 0, 0, cv::BORDER_REPLICATE);
    if (background.size() != luma.size()) {
        luma.convertTo(background, CV_32F);
        return 0;
    }
    foreground(background, 1, luma, mask);
    cv::morphologyEx(mask, mask, cv::MORPH_CLOSE, square<1>());
    if (cv::countNonZero(mask) > int(mask.total() / 2)) luma.convertTo(background, CV_32F);
    learn_masked(luma, background, mask);
    cv::findContours(mask, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    uint64_t area = 0;
    for (const auto &contour : contours) {
        const cv::Rect box = cv::boundingRect(contour);
        if (box.area() >= 16 && cv::norm(luma(box), last(box), cv::NORM_INF) > 10) {
            area += 16 * box.area();
        }
    }
    return area;
}

// MOG2 with its defaults but no shadows, on grey frames at the shrink value[0], and a new one if
// value[1] is set. An opening and a closing follow. Returns how many boxes of 16 cells or more it
// wrote to `out`, which has room for value[2].
uint64_t mog2(const Job &job) {
    static cv::Ptr<cv::BackgroundSubtractor> model;
    static cv::Mat cells, mask;
    static Contours contours;
    const int shrink = int(job.value[0]);
    if (job.value[1]) model = cv::createBackgroundSubtractorMOG2(500, 16, false);
    cells.create(int(job.height) / shrink, int(job.width) / shrink, CV_8U);
    to_luma(image(job, job.a, CV_8U), NO_CONVERSION, shrink, false, cells);
    model->apply(cells, mask);
    cv::morphologyEx(mask, mask, cv::MORPH_OPEN, square<1>());
    cv::morphologyEx(mask, mask, cv::MORPH_CLOSE, square<1>());
    cv::findContours(mask, contours, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
    uint64_t count = 0;
    for (const auto &contour : contours) {
        const cv::Rect box = cv::boundingRect(contour);
        if (box.area() >= 16 && count < job.value[2]) {
            reinterpret_cast<cv::Rect *>(job.out)[count++] = {box.tl() * shrink, box.br() * shrink};
        }
    }
    return count;
}

} // namespace

Contenders contenders() {
    cv::setNumThreads(0);
    constexpr int TYPE = CV_8U;
    Contenders all = {
        {"learn grey", STEP(cv::accumulateWeighted(a, image(job, job.out, CV_32F), 1 / 32.0))},
        {"learn_masked grey", STEP(out = image(job, job.out, CV_32F); learn_masked(a, out, mask))},
        {"foreground grey", STEP(foreground(image(job, job.b, CV_16U), 1 / 256.0, a, out))},
        {"bounds grey", STEP(return fields(cv::boundingRect(mask)))},
        {"regions grey", by_contours},
        {"regions grey again", by_components},
        {"detect", detect<false>},
        {"detect again", detect<true>},
        {"mog2", mog2},
    };
    add_luma<1, NO_CONVERSION>(all, "grey");
    add_luma<3, cv::COLOR_RGB2GRAY>(all, "rgb");
    add_luma<3, cv::COLOR_BGR2GRAY>(all, "bgr");
    add_luma<4, cv::COLOR_RGBA2GRAY>(all, "rgba");
    add_luma<4, cv::COLOR_BGRA2GRAY>(all, "bgra");
    add_luma<2, cv::COLOR_BGR5652GRAY>(all, "rgb565le");
    add_luma<2, cv::COLOR_YUV2GRAY_YUY2>(all, "yuyv");
    add_luma<2, cv::COLOR_YUV2GRAY_UYVY>(all, "uyvy");
    add_filters<CV_8UC1>(all, "grey");
    add_filters<CV_8UC3>(all, "rgb");
    add_filters<CV_8UC4>(all, "rgba");
    return all;
}
