// The table of image file formats: how to recognise each, and what it can hold.
#include "core/image/image_formats.h"

#include "core/image/codecs.h"

#include <opencv2/core.hpp>

#include <algorithm>

namespace evofilter {
namespace {

std::vector<ImageFormat> makeFormats() {
    using namespace codecs;
    using namespace std::string_view_literals;
    using enum Depth;
    // clang-format off
    return {
        {.name = "PNG", .extensions = {"png"}, .signatures = {"\x89PNG"},
         .decode = decodePng, .encode = encodeWithOpenCv, .deepest = UInt16, .alpha = true,
         .longestSide = 1'000'000},
        {.name = "JPEG", .extensions = {"jpg", "jpeg"}, .signatures = {"\xFF\xD8\xFF"},
         .decode = decodeJpeg, .encode = encodeWithOpenCv, .lossy = true, .longestSide = 65500},
        {.name = "TIFF", .extensions = {"tif", "tiff"},
         .signatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
         .decode = decodeTiff, .encode = encodeTiff, .deepest = Float32, .alpha = true,
         .longestSide = limits::imagePixels},
        {.name = "BMP", .extensions = {"bmp"}, .signatures = {"BM"},
         .decode = decodeBmp, .encode = encodeWithOpenCv},
        {.name = "WebP", .extensions = {"webp"}, .signatures = {"RIFF????WEBP"},
         .decode = decodeWebp, .encode = encodeWithOpenCv, .channels = 3, .alpha = true,
         .longestSide = 16383},
        {.name = "PNM", .extensions = {"pnm"}, .signatures = {"P1", "P4"},
         .decode = decodePnm, .encode = encodeWithOpenCv, .deepest = UInt16},
        {.name = "PGM", .extensions = {"pgm"}, .signatures = {"P2", "P5"},
         .decode = decodePnm, .encode = encodeWithOpenCv, .deepest = UInt16, .channels = 1},
        {.name = "PPM", .extensions = {"ppm"}, .signatures = {"P3", "P6"},
         .decode = decodePnm, .encode = encodeWithOpenCv, .deepest = UInt16, .channels = 3},
        {.name = "PFM", .extensions = {"pfm"}, .signatures = {"Pf", "PF"},
         .decode = decodePfm, .encode = encodeWithOpenCv, .shallowest = Float32, .deepest = Float32},
    };
    // clang-format on
}

/// Clipping would lose signed results, and turn an image on a scale of 0 to 255 white.
void requireUnitRange(const Image& image, const ImageFormat& format) {
    const double slack = 0.5 / nominalScale(format.deepest);
    for (const cv::Mat& plane : image.planes)
        if (cv::Point at; !cv::checkRange(plane, true, &at, -slack, 1 + slack))
            throw Error("{} holds only values from 0 (black) to 1 (white), and this float image "
                        "has {:g} at x {}, y {}. Save it as TIFF to keep its values.",
                        format.name, plane.at<float>(at), at.x, at.y);
}

Image withDepth(Image image, Depth depth) {
    const double gain = nominalScale(depth) / nominalScale(image.depth());
    const auto convert = [&](cv::Mat& plane) {
        cv::Mat converted;
        plane.convertTo(converted, matType(depth), gain);
        plane = converted;
    };
    std::ranges::for_each(image.planes, convert);
    if (!image.alpha.empty())
        convert(image.alpha);
    return image;
}

} // namespace

std::span<const ImageFormat> imageFormats() {
    static const std::vector<ImageFormat> formats = makeFormats();
    return formats;
}

Image fitToFormat(Image image, const ImageFormat& format, std::vector<std::string>& notes) {
    if (std::max(image.size().width, image.size().height) > format.longestSide)
        throw Error("{} holds at most {} pixels a side. Save it as TIFF.", format.name,
                    format.longestSide);
    if (format.channels == 1 && image.channels() > 1)
        throw Error("{} holds only grey images, and this one is in colour.", format.name);
    if (format.channels == 3 && image.channels() == 1)
        image.planes = std::vector(3, image.planes.front());

    const Depth from = image.depth();
    if (!format.alpha && !image.alpha.empty()) {
        if (cv::countNonZero(image.alpha < nominalScale(from)) > 0)
            notes.push_back(fmt::format("Transparency was dropped, to fit {}.", format.name));
        image.alpha.release();
    }
    if (const Depth to = std::clamp(from, format.shallowest, format.deepest); to != from) {
        if (from == Depth::Float32)
            requireUnitRange(image, format);
        image = withDepth(std::move(image), to);
        notes.push_back(fmt::format("Values from 0 to {} were scaled to 0 to {}, to fit {}.",
                                    nominalScale(from), nominalScale(to), format.name));
    }
    if (format.lossy)
        notes.push_back(
            fmt::format("{} changes values slightly; PNG and TIFF keep them.", format.name));
    return image;
}

} // namespace evofilter
