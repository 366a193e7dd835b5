// Which pixels of a pair take part in training, and how much.
#include "core/pairs/pixel_weights.h"

#include "core/image/no_data.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

/// In these masks 255 marks a pixel that counts, and an empty mask stands for all 255.
cv::Mat both(const cv::Mat& a, const cv::Mat& b) {
    if (a.empty() || b.empty())
        return a.empty() ? b : a;
    return a & b;
}

} // namespace

PixelWeights::PixelWeights(const ImagePair& pair)
    : knownSource_(visiblePixels(pair.source)),
      knownTarget_(visiblePixels(pair.target)),
      chosen_(pair.weight) {}

cv::Mat PixelWeights::forMask(MaskSize size, Border border, int reach) const {
    const cv::Mat known =
        both(withKnownNeighbours(knownSource_, {size.width, size.height}, border), knownTarget_);
    return both(withKnownNeighbours(known, {2 * reach + 1, 2 * reach + 1}, Border::Replicate),
                chosen_);
}

} // namespace evofilter
