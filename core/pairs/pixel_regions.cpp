// Rectangles of a pair to train on or to leave out.
#include "core/pairs/pixel_regions.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter {

cv::Point alignedOrigin(const Alignment& alignment) {
    return {std::max(alignment.offset.x, 0), std::max(alignment.offset.y, 0)};
}

cv::Mat weightsOfRegions(const ImagePair& pair, std::span<const PixelRegion> regions,
                         cv::Point origin) {
    const cv::Size size = pair.source.size();
    // Weights of another size belong to a pair that cannot be trained on yet.
    if (regions.empty() || size.empty() || (!pair.weight.empty() && pair.weight.size() != size))
        return pair.weight;
    const bool restCounts = std::ranges::all_of(regions, &PixelRegion::leftOut);
    cv::Mat weights(size, CV_8U, cv::Scalar(restCounts ? 255 : 0));
    for (const auto& [area, leftOut] : regions)
        weights((area - origin) & cv::Rect({}, size)).setTo(leftOut ? 0 : 255);
    if (!pair.weight.empty())
        weights &= pair.weight;
    return weights;
}

} // namespace evofilter
