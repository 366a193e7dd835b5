// The formats for which OpenCV is enough: WebP, and the writing of JPEG and BMP.
#include "core/base/integers.h"
#include "core/formats/bytes.h"
#include "core/formats/codecs.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/exif.h"

#include <opencv2/imgcodecs.hpp>

namespace evofilter::codecs {
namespace {

/// OpenCV's defaults are lossless WebP, and JPEG at quality 95.
std::string encoded(const Image& image, const char* extension) {
    cv::Mat pixels;
    cv::merge(planesAndAlpha({{image.planes.rbegin(), image.planes.rend()}, image.alpha}), pixels);
    std::vector<uchar> bytes;
    if (!cv::imencode(extension, pixels, bytes))
        throw Error("the image could not be encoded.");
    return {bytes.begin(), bytes.end()};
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
    using namespace std::string_literals;
    const auto word = [](double value) {
        return bytesOf(cv::saturate_cast<ushort>(value), 2, std::endian::big);
    };
    const auto segment = [&](char marker, const std::string& data) {
        return "\xFF"s + marker + word(data.size() + 2.0) + data;
    };
    const Resolution resolution = contextOf(image).resolution.value_or(Resolution());
    std::string header =
        segment('\xE0', "JFIF\0\1\1"s + static_cast<char>(static_cast<int>(resolution.unit) - 1) +
                            word(resolution.x) + word(resolution.y) + word(0));
    if (!contextOf(image).exif.empty())
        header += segment('\xE1', "Exif\0\0"s + contextOf(image).exif);
    constexpr int mostInASegment = 65519;
    const std::string profile =
        metadataOf(image).colourProfile ? *metadataOf(image).colourProfile : "";
    for (int part = 0, parts = divideUp(static_cast<int>(profile.size()), mostInASegment);
         part < parts; ++part)
        header += segment('\xE2', "ICC_PROFILE\0"s + static_cast<char>(part + 1) +
                                      static_cast<char>(parts) +
                                      profile.substr(1UL * part * mostInASegment, mostInASegment));
    constexpr std::size_t plainJfif = 18; // which follows the two bytes that open the file
    return Encoded::from(encoded(image, ".jpg").replace(2, plainJfif, header));
}

/// Beside other chunks, the picture's needs a first one that says which there are.
Encoded encodeWebp(const Image& image) {
    const std::string plain = encoded(image, ".webp");
    const auto& profile = metadataOf(image).colourProfile;
    const std::string& exif = contextOf(image).exif;
    if (!profile && exif.empty())
        return Encoded::from(plain);
    const auto number = [](std::size_t value, int count) {
        return bytesOf(value, count, std::endian::little);
    };
    const auto chunk = [&](const char* name, const std::string& data) {
        return data.empty()
                   ? data
                   : name + number(data.size(), 4) + data + std::string(data.size() % 2, '\0');
    };
    const int flags =
        (profile ? 0x20 : 0) | (image.alpha.empty() ? 0 : 0x10) | (exif.empty() ? 0 : 0x08);
    const std::string contents =
        number(flags, 4) + number(image.size().width - 1, 3) + number(image.size().height - 1, 3);
    return Encoded::from(chunk("RIFF", "WEBP" + chunk("VP8X", contents) +
                                           chunk("ICCP", profile ? *profile : "") +
                                           plain.substr(12) + chunk("EXIF", exif)));
}

} // namespace evofilter::codecs
