// EXIF orientation: how a camera's stored pixels must be turned to stand upright.
#include "core/image/orientation.h"

#include "core/image/bytes.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

cv::Mat turned(const cv::Mat& plane, int orientation) {
    // 5 to 8 are 1 to 4 after a transposition. cv::flip mirrors with 1, 0, or -1 for both ways.
    constexpr std::array flips{1, -1, 0};
    const cv::Mat transposed = orientation > 4 ? cv::Mat(plane.t()) : plane;
    const int flip = (orientation - 1) % 4;
    if (flip == 0)
        return transposed;
    cv::Mat flipped;
    cv::flip(transposed, flipped, flips[flip - 1]);
    return flipped;
}

} // namespace

int exifOrientation(std::string_view tiff) {
    constexpr std::uint64_t orientationTag = 0x112;
    constexpr std::uint64_t bigTiffVersion = 43;
    if (tiff.starts_with("Exif"))
        tiff = bytesAt(tiff, 6);
    const auto order = tiff.starts_with("MM") ? std::endian::big : std::endian::little;
    const auto read = [&](std::size_t offset, std::size_t count) {
        return integerAt(tiff, offset, count, order);
    };

    // An entry is a tag and a type of two bytes each, then a count and a value of one word each.
    const bool big = read(2, 2) == bigTiffVersion;
    const std::size_t word = big ? 8 : 4;
    const std::size_t countBytes = big ? 8 : 2;
    const std::size_t directory = read(word, word);
    std::size_t entry = directory + countBytes;
    for (auto left = read(directory, countBytes); left > 0 && entry < tiff.size(); --left) {
        const auto value = read(entry + 4 + word, 2);
        if (read(entry, 2) == orientationTag && value >= 1 && value <= 8)
            return static_cast<int>(value);
        entry += 4 + 2 * word;
    }
    return 1;
}

Image upright(Image image, int orientation) {
    for (cv::Mat& plane : image.planes)
        plane = turned(plane, orientation);
    if (!image.alpha.empty())
        image.alpha = turned(image.alpha, orientation);
    return image;
}

} // namespace evofilter
