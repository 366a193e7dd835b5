// The formats for which OpenCV is enough: WebP, and the writing of JPEG and BMP.
#include "core/image/bytes.h"
#include "core/image/codecs.h"
#include "core/image/codecs/pixels.h"
#include "core/image/exif.h"

#include <opencv2/imgcodecs.hpp>

namespace evofilter::codecs {
namespace {

/// OpenCV's defaults are lossless WebP, and JPEG at quality 95.
std::vector<uchar> encoded(const Image& image, const char* extension) {
    cv::Mat pixels;
    cv::merge(planesAndAlpha({{image.planes.rbegin(), image.planes.rend()}, image.alpha}), pixels);
    std::vector<uchar> bytes;
    if (!cv::imencode(extension, pixels, bytes))
        throw Error("the image could not be encoded.");
    return bytes;
}

} // namespace

Image decodeWebp(std::string_view bytes) {
    // The file is a chunk of chunks. Each is a name, a length and the data, padded to be even.
    const auto lengthAt = [&](std::size_t at) {
        return integerAt(bytes, at + 4, 4, std::endian::little);
    };
    constexpr std::size_t shortest = 32; // for OpenCV, which prints its own line below that
    const std::size_t end = 8 + lengthAt(0);
    if (end > std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()))
        refuseAsDamaged();
    std::map<std::string_view, std::string_view> chunks;
    for (std::size_t at = 12; at < end; at += 8 + lengthAt(at) + lengthAt(at) % 2)
        chunks[bytesAt(bytes, at, 4)] = bytesAt(bytes, at + 8, lengthAt(at));
    if (chunks.contains("ANIM"))
        throw Error("it is an animation.");
    std::vector<uchar> padded(bytes.begin(), bytes.begin() + end);
    padded.resize(std::max(end, shortest));
    const cv::Mat pixels = cv::imdecode(padded, cv::IMREAD_UNCHANGED);
    if (pixels.empty())
        refuseAsDamaged();
    Image image = deinterleaved(pixels);
    std::ranges::reverse(image.planes);
    image = withMetadata(std::move(image), {.lossy = chunks.contains("VP8 ")});
    return withExif(withProfile(std::move(image), chunks["ICCP"]), chunks["EXIF"]);
}

Encoded encodeBmp(const Image& image) {
    return Encoded::from(encoded(image, ".bmp"));
}

Encoded encodeJpeg(const Image& image) {
    std::vector<uchar> bytes = encoded(image, ".jpg");
    // The JFIF header comes first, and has a unit and two densities of two bytes each.
    if (const auto& resolution = contextOf(image).resolution) {
        const auto x = cv::saturate_cast<ushort>(resolution->x);
        const auto y = cv::saturate_cast<ushort>(resolution->y);
        std::ranges::copy(
            std::array{static_cast<int>(resolution->unit) - 1, x / 256, x % 256, y / 256, y % 256},
            bytes.begin() + 13);
    }
    return tagged(Encoded::from(std::move(bytes)), image);
}

Encoded encodeWebp(const Image& image) {
    return tagged(Encoded::from(encoded(image, ".webp")), image);
}

} // namespace evofilter::codecs
