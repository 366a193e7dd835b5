// Which pixels of a pair take part in training, and how much.
#include "core/training/pixel_weights.h"

#include <opencv2/imgproc.hpp>

namespace evofilter {
namespace {

/// In these masks 255 marks a pixel that counts, and an empty mask stands for all 255.
cv::Mat both(const cv::Mat& a, const cv::Mat& b) {
    if (a.empty() || b.empty())
        return a.empty() ? b : a;
    return a & b;
}

cv::Mat finiteMask(const cv::Mat& plane) {
    if (depthOf(plane) != Depth::Float32 || std::isfinite(cv::sum(plane)[0]))
        return {};
    return cv::abs(plane) <= std::numeric_limits<float>::max();
}

cv::Mat knownPixels(const Image& image) {
    cv::Mat known;
    if (!image.alpha.empty() && cv::countNonZero(image.alpha) < image.size().area())
        known = image.alpha > 0;
    for (const cv::Mat& plane : image.planes)
        known = both(known, finiteMask(plane));
    return known;
}

/// Keeps the pixels whose whole neighbourhood is known. Only wrapping reaches pixels that the
/// neighbourhood does not hold anyway.
cv::Mat withKnownNeighbours(const cv::Mat& known, MaskSize size, Border border) {
    if (known.empty())
        return {};
    const cv::Point reach(size.width / 2, size.height / 2);
    cv::Mat padded;
    cv::copyMakeBorder(known, padded, reach.y, reach.y, reach.x, reach.x,
                       border == Border::Wrap ? cv::BORDER_WRAP : cv::BORDER_REPLICATE);
    cv::erode(padded, padded, cv::Mat::ones(size.height, size.width, CV_8U));
    return padded(cv::Rect(reach, known.size()));
}

} // namespace

PixelWeights::PixelWeights(const ImagePair& pair)
    : knownSource_(knownPixels(pair.source)),
      knownTarget_(knownPixels(pair.target)),
      chosen_(pair.weight) {}

cv::Mat PixelWeights::forMask(MaskSize size, Border border, int reach) const {
    const cv::Mat known = both(withKnownNeighbours(knownSource_, size, border), knownTarget_);
    return both(withKnownNeighbours(known, {2 * reach + 1, 2 * reach + 1}, Border::Replicate),
                chosen_);
}

cv::Mat finiteSamples(const cv::Mat& plane) {
    const cv::Mat finite = finiteMask(plane);
    if (finite.empty())
        return plane;
    cv::Mat cleaned = cv::Mat::zeros(plane.size(), plane.type());
    plane.copyTo(cleaned, finite);
    return cleaned;
}

} // namespace evofilter
