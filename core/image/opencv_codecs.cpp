// The formats that OpenCV decodes, each with the checks and corrections that OpenCV leaves out.
#include "core/base/text.h"
#include "core/image/bytes.h"
#include "core/image/codecs.h"
#include "core/image/orientation.h"

#include <opencv2/imgcodecs.hpp>

#include <map>

namespace evofilter::codecs {
namespace {

constexpr auto big = std::endian::big;
constexpr auto little = std::endian::little;

Image decodeWithOpenCv(std::string_view bytes, int flags = cv::IMREAD_UNCHANGED) {
    if (bytes.size() > std::numeric_limits<int>::max())
        throw Error("it is larger than 2 GiB. Save it as TIFF.");
    const cv::Mat pixels = cv::imdecode(
        {reinterpret_cast<const uchar*>(bytes.data()), static_cast<int>(bytes.size())}, flags);
    if (pixels.empty())
        refuseAsDamaged();
    Image image;
    if (pixels.channels() == 1)
        image.planes = {pixels};
    else
        cv::split(pixels, image.planes);
    if (pixels.channels() == 4) {
        image.alpha = image.planes.back();
        image.planes.pop_back();
    }
    std::ranges::reverse(image.planes);
    return image;
}

/// Takes the next number from the text header of a PNM or PFM file.
std::uint32_t takeHeaderNumber(std::string_view& header) {
    header = bytesAt(header, header.find_first_not_of(" \t\r\n"));
    while (header.starts_with('#')) {
        header = bytesAt(header, header.find_first_of("\r\n"));
        header = bytesAt(header, header.find_first_not_of(" \t\r\n"));
    }
    const std::string_view digits = header.substr(0, header.find_first_not_of("0123456789"));
    header.remove_prefix(digits.size());
    const auto number = parseNumber<std::uint32_t>(digits);
    if (!number)
        refuseAsDamaged();
    return *number;
}

/// Returns the rest of the header.
std::string_view checkNetpbmSize(std::string_view bytes) {
    std::string_view header = bytes.substr(2);
    const auto width = takeHeaderNumber(header);
    requireWithinLimit(width, takeHeaderNumber(header));
    return header;
}

} // namespace

Image decodePng(std::string_view bytes) {
    requireWithinLimit(integerAt(bytes, 16, 4, big), integerAt(bytes, 20, 4, big));
    // A chunk is a length, a name, the data and a checksum.
    std::map<std::string_view, std::string_view> chunks;
    for (std::size_t at = 8; !chunks.contains("IEND");) {
        const std::size_t length = integerAt(bytes, at, 4, big);
        if (at + length + 12 > bytes.size())
            refuseAsDamaged();
        chunks[bytes.substr(at + 4, 4)] = bytes.substr(at + 8, length);
        at += length + 12;
    }
    Image image = decodeWithOpenCv(bytes);

    // OpenCV expands grey with alpha to colour, and overlooks a grey level marked as transparent.
    constexpr std::uint64_t colourBit = 2;
    if ((integerAt(chunks["IHDR"], 9, 1, big) & colourBit) == 0) {
        image.planes.resize(1);
        if (chunks.contains("tRNS") && image.alpha.empty()) {
            const double white = nominalScale(image.depth());
            const double step = white / ((1 << integerAt(chunks["IHDR"], 8, 1, big)) - 1);
            const cv::Mat opaque = image.planes[0] != step * integerAt(chunks["tRNS"], 0, 2, big);
            opaque.convertTo(image.alpha, matType(image.depth()), white / 255);
        }
    }
    return upright(std::move(image), chunks["eXIf"]);
}

Image decodeWebp(std::string_view bytes) {
    // A chunk is a name, a length and the data, padded to an even length.
    std::string_view exif;
    for (std::size_t at = 12; at < bytes.size();) {
        const std::size_t length = integerAt(bytes, at + 4, 4, little);
        if (bytesAt(bytes, at, 4) == "ANIM")
            throw Error("it is an animation.");
        if (bytesAt(bytes, at, 4) == "EXIF")
            exif = bytesAt(bytes, at + 8, length);
        at += 8 + length + length % 2;
    }
    return upright(decodeWithOpenCv(bytes), exif);
}

Image decodeBmp(std::string_view bytes) {
    const auto field = [&](std::size_t offset, std::size_t count = 4) {
        return integerAt(bytes, offset, count, little);
    };
    const auto headerSize = field(14);
    if (constexpr std::uint64_t os2HeaderSize = 12; headerSize == os2HeaderSize) {
        requireWithinLimit(field(18, 2), field(20, 2));
        return decodeWithOpenCv(bytes, cv::IMREAD_COLOR); // OpenCV takes these for grey.
    }
    requireWithinLimit(field(18), std::abs(std::int64_t{static_cast<std::int32_t>(field(22))}));

    // OpenCV reads 32-bit pixels as blue, green, red and alpha, whatever the header says.
    constexpr std::uint64_t bitFields = 3;
    const auto bits = field(28, 2);
    const bool masked = field(30) == bitFields;
    if (bits == 32 && masked && (field(54) != 0xFF0000 || field(58) != 0xFF00 || field(62) != 0xFF))
        throw Error("it is a BMP with an unusual order of channels. Save it as PNG.");
    const bool hasAlpha = bits == 32 && masked && headerSize >= 56 && field(66) == 0xFF000000;
    Image image = decodeWithOpenCv(bytes, hasAlpha ? cv::IMREAD_UNCHANGED : cv::IMREAD_ANYCOLOR);
    if (bits == 16) { // OpenCV pads the five or six bits of a sample with zeros.
        const bool sixBitGreen = masked && field(58) == 0x7E0;
        for (int channel = 0; channel < image.channels(); ++channel)
            stretchToFullRange(image.planes[channel], channel == 1 && sixBitGreen ? 0xFC : 0xF8);
    }
    return image;
}

Image decodePnm(std::string_view bytes) {
    std::string_view header = checkNetpbmSize(bytes);
    Image image = decodeWithOpenCv(bytes);
    // OpenCV heeds the header's value for white only in 8-bit text files.
    if (bytes[1] == '5' || bytes[1] == '6' || image.depth() == Depth::UInt16) {
        const double white = takeHeaderNumber(header);
        for (cv::Mat& plane : image.planes)
            stretchToFullRange(plane, white);
    }
    return image;
}

Image decodePfm(std::string_view bytes) {
    checkNetpbmSize(bytes);
    return decodeWithOpenCv(bytes);
}

std::string encodeWithOpenCv(const Image& image, const std::string& extension) {
    std::vector<cv::Mat> channels(image.planes.rbegin(), image.planes.rend());
    if (!image.alpha.empty()) {
        channels.resize(3, image.planes.front());
        channels.push_back(image.alpha);
    }
    cv::Mat pixels = channels.size() == 1 ? channels.front() : cv::Mat();
    if (channels.size() > 1)
        cv::merge(channels, pixels);
    // OpenCV's defaults are lossless WebP, and JPEG at quality 95.
    std::vector<uchar> bytes;
    if (!cv::imencode("." + extension, pixels, bytes))
        throw Error("the image could not be encoded.");
    return {bytes.begin(), bytes.end()};
}

} // namespace evofilter::codecs
