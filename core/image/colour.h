// Luma, and the way between sRGB's stored values and linear light.
#pragma once

#include <opencv2/core/mat.hpp>

#include <array>

namespace evofilter {

/// Of red, green and blue, as in JPEG (BT.601).
inline constexpr std::array lumaWeights{0.299, 0.587, 0.114};

/// Takes 0..1 to 0..1, and carries on beyond.
double toLinear(double stored);

/// Float light, from samples of which `scale` is white.
cv::Mat toLinear(const cv::Mat& samples, double scale);
/// Samples of the given type, of which `scale` is white, from float light.
cv::Mat toStored(const cv::Mat& light, int type, double scale);

} // namespace evofilter
