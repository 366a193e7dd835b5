// The picture that the built-in examples start from.
#pragma once

#include <opencv2/core/mat.hpp>

namespace evofilter {

/// Dead leaves (overlapping discs whose sizes give the statistics of a photograph) under a Siemens
/// star and some lettering. 768 x 512, 8-bit, interleaved red, green and blue; always the same.
cv::Mat drawScene();

} // namespace evofilter
