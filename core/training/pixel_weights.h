// Which pixels of a pair take part in training.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"

namespace evofilter {

/// 8-bit weights: 0 for a pixel that is transparent or not finite in either image, or whose
/// neighbourhood touches such a pixel of the source. Empty if all pixels count fully.
cv::Mat pixelWeights(const ImagePair& pair, MaskSize size, Border border);

/// The plane with zeros in place of NaNs and infinities, which even a weight of 0 would not hide.
cv::Mat finiteSamples(const cv::Mat& plane);

} // namespace evofilter
