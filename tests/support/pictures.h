// Pictures and masks for tests, and OpenCV as the judge of what a mask does.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"

namespace evofilter::test {

/// A float picture in 0..1 that is as smooth as a photograph. Each seed gives another.
cv::Mat photo(cv::Size size, int seed = 1);

/// The same at a depth, with one plane for each channel.
Image photoImage(cv::Size size, Depth depth = Depth::UInt8, int channels = 1, int seed = 1);

/// An asymmetric mask whose weights sum to `gain`.
Mask randomMask(MaskSize size, int seed, double gain = 1, double bias = 0);

int openCvBorder(Border border);

/// cv::filter2D in double precision, neither clamped nor rounded.
cv::Mat correlated(const cv::Mat& plane, const Mask& mask, Border border = Border::Reflect101);

/// The same for every plane, saved at the image's depth.
Image filtered(const Image& image, const Mask& mask, Border border = Border::Reflect101);

/// The largest difference between two masks' weights; infinite if their sizes differ.
double weightError(const Mask& a, const Mask& b);

/// The largest difference between two images' samples; infinite if their shapes differ.
double sampleError(const Image& a, const Image& b);

} // namespace evofilter::test
