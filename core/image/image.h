// An image in memory: one plane for each channel, in the depth that its file had.
#pragma once

#include "core/image/depth.h"

#include <opencv2/core/mat.hpp>

#include <string>
#include <vector>

namespace evofilter {

/// Copies share their samples, which nothing changes once the image is made. So an Image is cheap
/// to pass by value, also between threads.
struct Image {
    /// Grey, or red, green and blue. All have one size and one type: CV_8U, CV_16U or CV_32F.
    std::vector<cv::Mat> planes{};
    /// Empty for an opaque image; otherwise like the planes, and not premultiplied.
    cv::Mat alpha{};
    /// What messages call this image, usually the name of its file.
    std::string name{};

    [[nodiscard]] bool empty() const { return planes.empty(); }
    [[nodiscard]] int channels() const { return static_cast<int>(planes.size()); }
    [[nodiscard]] cv::Size size() const { return empty() ? cv::Size() : planes.front().size(); }
    [[nodiscard]] Depth depth() const;
};

struct ImagePair {
    Image source;
    Image target;
    /// How much each pixel counts in training: 8-bit, of the images' size. Empty if all count
    /// fully.
    cv::Mat weight{};
};

Depth depthOf(const cv::Mat& plane);

/// CV_8U, CV_16U or CV_32F.
int matType(Depth depth);

/// With undefined samples.
cv::Mat allocatePlane(cv::Size size, Depth depth);

/// Such as "512 x 512, grey, 8-bit".
std::string describe(const Image& image);

} // namespace evofilter
