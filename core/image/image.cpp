// An image in memory.
#include "core/image/image.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <memory>

#include <cstring>
#include <span>

namespace evofilter {

Depth Image::depth() const {
    return depthOf(planes.front());
}

Depth depthOf(const cv::Mat& plane) {
    switch (plane.depth()) {
    case CV_8U: return Depth::UInt8;
    case CV_16U: return Depth::UInt16;
    default: return Depth::Float32;
    }
}

int matType(Depth depth) {
    return std::array{CV_8U, CV_16U, CV_32F}[static_cast<std::size_t>(depth)];
}

cv::Mat allocatePlane(cv::Size size, Depth depth) {
    cv::Mat plane(size, matType(depth));
    // In small pages, the first touch of a large plane takes longer than filtering it.
    constexpr std::size_t hugePage = 2 << 20;
    void* start = plane.data;
    std::size_t bytes = plane.total() * plane.elemSize();
    if (std::align(hugePage, hugePage, start, bytes) != nullptr)
        madvise(start, bytes, MADV_HUGEPAGE);
    return plane;
}

std::vector<cv::Mat> allocatePlanes(cv::Size size, Depth depth, int count) {
    std::vector<cv::Mat> planes(count);
    for (cv::Mat& plane : planes)
        plane = allocatePlane(size, depth);
    return planes;
}

/// Compares bytes, so that NaNs are equal, and ends at the first row that has colour.
bool isGrey(const Image& image) {
    if (image.multiband())
        return false;
    const cv::Mat& first = image.planes.front();
    for (const cv::Mat& plane : std::span(image.planes).subspan(1))
        for (int y = 0; y < first.rows; ++y)
            if (std::memcmp(first.ptr(y), plane.ptr(y), first.cols * first.elemSize()) != 0)
                return false;
    return true;
}

std::string describe(const Image& image) {
    constexpr std::array depths{"8-bit", "16-bit", "float"};
    const char* kind = image.channels() == 1 ? "grey" : "colour";
    return fmt::format("{} x {}, {}{}, {}{}", image.size().width, image.size().height,
                       image.multiband() ? fmt::format("{} bands", image.channels()) : kind,
                       image.alpha.empty() ? "" : " with alpha",
                       depths[static_cast<std::size_t>(image.depth())],
                       image.pages() > 1 ? fmt::format(", {} pages", image.pages()) : "");
}

} // namespace evofilter
