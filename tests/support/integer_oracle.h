// Integer masks in plain 64-bit arithmetic.
#pragma once

#include "core/filter/integer_mask.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter::test {

/// With the border reflect-101, at the plane's own depth.
inline cv::Mat correlatedExactly(const cv::Mat& plane, const IntegerMask& mask, int divisor,
                                 Rounding rounding = Rounding::Nearest) {
    const auto [width, height] = mask.size;
    cv::Mat_<int> padded;
    cv::copyMakeBorder(cv::Mat_<int>(plane), padded, height / 2, height / 2, width / 2, width / 2,
                       cv::BORDER_REFLECT_101);
    cv::Mat_<int> quotients(plane.size());
    for (int y = 0; y < plane.rows; ++y) {
        for (int x = 0; x < plane.cols; ++x) {
            std::int64_t sum = mask.bias + (rounding == Rounding::Nearest ? divisor / 2 : 0);
            for (int tap = 0; tap < width * height; ++tap)
                sum += mask.weights[tap] * padded(y + tap / width, x + tap % width);
            quotients(y, x) = static_cast<int>(std::clamp<std::int64_t>(sum / divisor, 0, 65535));
        }
    }
    cv::Mat out;
    quotients.convertTo(out, plane.type());
    return out;
}

} // namespace evofilter::test
