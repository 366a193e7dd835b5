// The formats for which OpenCV is enough: WebP, and the writing of JPEG and BMP.
#include "core/image/bytes.h"
#include "core/image/codecs.h"
#include "core/image/codecs/pixels.h"
#include "core/image/orientation.h"

#include <opencv2/imgcodecs.hpp>

namespace evofilter::codecs {

Image decodeWebp(std::string_view bytes) {
    // The file is a chunk of chunks. Each is a name, a length and the data, padded to be even.
    const auto lengthAt = [&](std::size_t at) {
        return integerAt(bytes, at + 4, 4, std::endian::little);
    };
    constexpr std::size_t shortest = 32; // for OpenCV, which prints its own line below that
    const std::size_t end = 8 + lengthAt(0);
    if (end > std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()))
        refuseAsDamaged();
    std::string_view exif;
    for (std::size_t at = 12; at < end; at += 8 + lengthAt(at) + lengthAt(at) % 2) {
        if (bytesAt(bytes, at, 4) == "ANIM")
            throw Error("it is an animation.");
        if (bytesAt(bytes, at, 4) == "EXIF")
            exif = bytesAt(bytes, at + 8, lengthAt(at));
    }
    std::vector<uchar> padded(bytes.begin(), bytes.begin() + end);
    padded.resize(std::max(end, shortest));
    const cv::Mat pixels = cv::imdecode(padded, cv::IMREAD_UNCHANGED);
    if (pixels.empty())
        refuseAsDamaged();
    Image image = deinterleaved(pixels);
    std::ranges::reverse(image.planes);
    return upright(std::move(image), exif);
}

Encoded encodeWithOpenCv(const Image& image, const std::string& extension) {
    cv::Mat pixels;
    cv::merge(planesAndAlpha({{image.planes.rbegin(), image.planes.rend()}, image.alpha}), pixels);
    // OpenCV's defaults are lossless WebP, and JPEG at quality 95.
    std::vector<uchar> bytes;
    if (!cv::imencode("." + extension, pixels, bytes))
        throw Error("the image could not be encoded.");
    return Encoded::from(std::move(bytes));
}

} // namespace evofilter::codecs
