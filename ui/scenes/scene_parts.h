// What the scenes have in common.
#pragma once

#include "core/base/integers.h"
#include "ui/scenes/scene.h"
#include "ui/support/qt_image.h"

namespace evofilter::ui {

inline Patch overviewOf(cv::Size size) {
    constexpr int overviewSide = 256;
    return {{{}, size}, divideUp(std::max(size.width, size.height), overviewSide)};
}

inline Picture pictureOf(const cv::Mat& rgba, const Patch& patch) {
    return {.colours = toQImage(rgba), .region = toQRect(patch.region)};
}

inline bool keepsSamples(const Patch& patch) {
    // More than any screen has room to write values in.
    constexpr int mostSamplesKept = 1 << 16;
    return patch.step == 1 && patch.region.area() <= mostSamplesKept;
}

/// Keeps the best picture that there is of the most of the image.
inline void setDetail(Layer& layer, const Picture& detail) {
    layer.detail = detail;
    if (layer.empty() || detail.region.contains(layer.overview.region))
        layer.overview = detail;
}

} // namespace evofilter::ui
