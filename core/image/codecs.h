// Turns each file format's bytes into an Image and back. An Error here gives only the cause, as
// the end of a sentence; the caller names the file.
#pragma once

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/image/image.h"

#include <string>
#include <string_view>

namespace evofilter::codecs {

Image decodeBmp(std::string_view bytes);
Image decodeJpeg(std::string_view bytes);
Image decodePfm(std::string_view bytes);
Image decodePng(std::string_view bytes);
Image decodePnm(std::string_view bytes);
Image decodeTiff(std::string_view bytes);
Image decodeWebp(std::string_view bytes);

/// The image must already have a depth and channels that the format can hold.
std::string encodeWithOpenCv(const Image& image, const std::string& extension);
std::string encodeTiff(const Image& image, const std::string& extension);

[[noreturn]] inline void refuseAsDamaged() {
    throw Error("it is damaged or cut short.");
}

/// Decoders call this with the size in the header, before they take memory.
inline void requireWithinLimit(std::uint64_t width, std::uint64_t height, std::uint64_t bands = 1) {
    if (height > 0 && width > limits::imagePixels / height)
        throw Error("it has {} x {} pixels, and the limit is {} megapixels.", width, height,
                    limits::imagePixels / 1'000'000);
    if (bands > limits::bands)
        throw Error("it has {} bands, and the limit is {}.", bands, limits::bands);
    if (width * height * bands > limits::imageSamples)
        throw Error("it has {} x {} pixels in {} bands, and the limit is {} million samples.",
                    width, height, bands, limits::imageSamples / 1'000'000);
    if (width * height * bands == 0)
        refuseAsDamaged();
}

/// For files that declare a white below their depth's, such as 4-bit and 12-bit ones.
inline void stretchToFullRange(cv::Mat& plane, double white) {
    if (const double full = nominalScale(depthOf(plane)); white != full)
        plane.convertTo(plane, -1, full / white);
}

} // namespace evofilter::codecs
