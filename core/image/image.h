// An image in memory: one plane for each channel, in the depth that its file had.
#pragma once

#include "core/image/depth.h"

#include <opencv2/core/mat.hpp>

#include <memory>
#include <string>
#include <vector>

namespace evofilter {

struct Metadata;

/// Copies share their samples, which nothing changes once the image is made. So an Image is cheap
/// to pass by value, also between threads.
struct Image {
    /// Grey; red, green and blue; or any other number of bands. All have one size and one type:
    /// CV_8U, CV_16U or CV_32F.
    std::vector<cv::Mat> planes{};
    /// Empty for an opaque image; otherwise like the planes, and not premultiplied.
    cv::Mat alpha{};
    /// What messages call this image, usually the name of its file.
    std::string name{};
    /// May be null; read it through metadataOf.
    std::shared_ptr<const Metadata> metadata{};
    /// Null unless this is the first page of a stack; see pages.h.
    std::shared_ptr<const std::vector<Image>> laterPages{};

    [[nodiscard]] bool empty() const { return planes.empty(); }
    [[nodiscard]] int channels() const { return static_cast<int>(planes.size()); }
    [[nodiscard]] cv::Size size() const { return empty() ? cv::Size() : planes.front().size(); }
    [[nodiscard]] int pages() const {
        return 1 + (laterPages ? static_cast<int>(laterPages->size()) : 0);
    }
    /// Neither grey nor colour, such as a spectral cube.
    [[nodiscard]] bool multiband() const { return channels() == 2 || channels() > 3; }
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
std::vector<cv::Mat> allocatePlanes(cv::Size size, Depth depth, int count);

/// Whether all its planes are the same, as in grey that was saved as colour.
bool isGrey(const Image& image);

/// Such as "512 x 512, grey, 8-bit" or "100 x 100, 198 bands, 16-bit, 9 pages".
std::string describe(const Image& image);

} // namespace evofilter
