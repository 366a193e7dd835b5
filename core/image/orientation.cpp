// EXIF orientation: how a camera's stored pixels must be turned to stand upright.
#include "core/image/orientation.h"

#include "core/image/tiff_tags.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

cv::Mat turned(const cv::Mat& plane, int orientation) {
    // 5 to 8 are 1 to 4 after a transposition. cv::flip mirrors with 1, 0, or -1 for both ways.
    constexpr std::array flips{1, -1, 0};
    cv::Mat transposed = orientation > 4 ? cv::Mat(plane.t()) : plane;
    const int flip = (orientation - 1) % 4;
    if (flip == 0)
        return transposed;
    cv::Mat flipped;
    cv::flip(transposed, flipped, flips[flip - 1]);
    return flipped;
}

} // namespace

Image upright(Image image, std::string_view exif) {
    const int orientation = tiffTag(exif, TiffTag::Orientation);
    if (orientation < 2 || orientation > 8)
        return image;
    for (cv::Mat& plane : image.planes)
        plane = turned(plane, orientation);
    if (!image.alpha.empty())
        image.alpha = turned(image.alpha, orientation);
    return image;
}

} // namespace evofilter
