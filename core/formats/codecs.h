// Turns each file format's bytes into an Image and back. An Error here gives only the cause, as
// the end of a sentence; the caller names the file.
#pragma once

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/image/context.h"
#include "core/image/metadata.h"

#include <functional>
#include <string>
#include <string_view>

namespace evofilter::codecs {

/// A file's bytes, left in the memory that its encoder put them in.
struct Encoded {
    std::string_view bytes;
    std::shared_ptr<const void> owner;

    template <typename Bytes>
    static Encoded from(Bytes bytes) {
        const auto kept = std::make_shared<const Bytes>(std::move(bytes));
        return {{reinterpret_cast<const char*>(kept->data()), kept->size()}, kept};
    }
};

Image decodeBmp(std::string_view bytes);
/// `readData` gives the other file's bytes, and is called only for a header within the limits.
Image decodeEnvi(std::string_view headerText, const std::function<std::string()>& readData);
/// The bytes that the other file has.
std::size_t enviDataSize(std::string_view headerText);
Image decodeJpeg(std::string_view bytes);
Image decodeNpy(std::string_view bytes);
Image decodePfm(std::string_view bytes);
Image decodePng(std::string_view bytes);
Image decodePnm(std::string_view bytes);
Image decodeWebp(std::string_view bytes);
/// These files may hold several images. `part` is as in ImageName.
Image decodeExr(std::string_view bytes, std::string_view part);
Image decodeFits(std::string_view bytes, std::string_view part);
Image decodeTiff(std::string_view bytes, std::string_view part);

/// The image must already have only what the format can hold.
Encoded encodeBmp(const Image& image);
Encoded encodeExr(const Image& image);
Encoded encodeFits(const Image& image);
Encoded encodeJpeg(const Image& image);
Encoded encodeNpyImage(const Image& image);
Encoded encodePfm(const Image& image);
Encoded encodePng(const Image& image);
Encoded encodePnm(const Image& image);
Encoded encodeTiff(const Image& image);
Encoded encodeWebp(const Image& image);

/// Only a plain TIFF of one directory can be given EXIF.
bool tiffHoldsExif(const Image& image);

[[noreturn]] inline void refuseAsRaw() {
    throw Error(
        "it is a camera's raw file, or holds only a preview. Develop it into a TIFF first.");
}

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

} // namespace evofilter::codecs
