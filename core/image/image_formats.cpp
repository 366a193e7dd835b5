// The table of image file formats: how to recognise each, and what it can hold.
#include "core/image/image_formats.h"

#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/npy.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <utility>

namespace evofilter {
namespace {

std::vector<ImageFormat> makeFormats() {
    using namespace codecs;
    using namespace std::string_view_literals;
    using enum Depth;
    using enum ImageFormat::Whites;
    // clang-format off
    return {
        {.name = "PNG", .extensions = {"png"}, .signatures = {"\x89PNG"},
         .decode = decodePng, .encode = encodePng, .deepest = UInt16, .alpha = true,
         .longestSide = 1'000'000},
        {.name = "JPEG", .extensions = {"jpg", "jpeg"}, .signatures = {"\xFF\xD8\xFF"},
         .decode = decodeJpeg, .encode = encodeWithOpenCv, .lossy = true, .longestSide = 65500},
        {.name = "TIFF", .extensions = {"tif", "tiff"},
         .signatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
         .decode = decodeTiff, .encode = encodeTiff, .deepest = Float32, .alpha = true,
         .multiband = true, .metadata = true, .whites = WholeBits,
         .longestSide = limits::imagePixels},
        {.name = "BMP", .extensions = {"bmp"}, .signatures = {"BM"},
         .decode = decodeBmp, .encode = encodeWithOpenCv},
        {.name = "WebP", .extensions = {"webp"}, .signatures = {"RIFF????WEBP"},
         .decode = decodeWebp, .encode = encodeWithOpenCv, .channels = 3, .alpha = true,
         .longestSide = 16383},
        {.name = "PNM", .extensions = {"pnm"}, .signatures = {"P2", "P3", "P5", "P6"},
         .decode = decodePnm, .encode = encodePnm, .deepest = UInt16, .whites = Any},
        {.name = "PBM", .extensions = {"pbm"}, .signatures = {"P1", "P4"}, .decode = decodePnm},
        {.name = "PGM", .extensions = {"pgm"},
         .encode = encodePnm, .deepest = UInt16, .channels = 1, .whites = Any},
        {.name = "PPM", .extensions = {"ppm"},
         .encode = encodePnm, .deepest = UInt16, .channels = 3, .whites = Any},
        {.name = "PFM", .extensions = {"pfm"}, .signatures = {"Pf", "PF"},
         .decode = decodePfm, .encode = encodePfm, .shallowest = Float32, .deepest = Float32},
        {.name = "EXR", .extensions = {"exr"}, .signatures = {"v/1\x01"},
         .decode = decodeExr, .encode = encodeExr, .shallowest = Float32, .deepest = Float32,
         .alpha = true},
        {.name = "NumPy", .extensions = {"npy"}, .signatures = {npySignature},
         .decode = decodeNpy, .encode = encodeNpyImage, .deepest = Float32, .alpha = true,
         .multiband = true, .longestSide = limits::imagePixels},
        {.name = "FITS", .extensions = {"fits", "fit", "fts", "fz"}, .signatures = {"SIMPLE  ="},
         .decode = decodeFits},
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

/// White stays white, and in floats no data becomes NaN.
Image withDepth(const Image& image, Depth depth) {
    const double gain = nominalScale(depth) / whiteOf(image);
    Metadata metadata = metadataOf(image);
    Image converted;
    for (const cv::Mat& plane : image.planes) {
        plane.convertTo(converted.planes.emplace_back(), matType(depth), gain);
        if (metadata.noData && depth == Depth::Float32)
            markNoData(converted.planes.back(), knownSamples(plane, metadata.noData), 0, 1);
    }
    image.alpha.convertTo(converted.alpha, matType(depth),
                          nominalScale(depth) / nominalScale(image.depth()));
    metadata.declaredWhite = 0;
    if (metadata.noData && image.depth() != Depth::Float32)
        metadata.noData = std::nearbyint(*metadata.noData * gain);
    else
        metadata.noData.reset();
    return withMetadata(std::move(converted), std::move(metadata));
}

bool holdsWhite(const ImageFormat& format, const Image& image) {
    if (format.whites == ImageFormat::Whites::WholeBits)
        return image.alpha.empty() && std::has_single_bit(metadataOf(image).declaredWhite + 1U);
    return format.whites == ImageFormat::Whites::Any;
}

/// Tells what the format has no place for.
Image fitMetadata(Image image, const ImageFormat& format, std::vector<std::string>& notes) {
    Metadata metadata = metadataOf(image);
    if (metadata.declaredWhite > 0 && !holdsWhite(format, image))
        notes.push_back(
            fmt::format("The values from 0 to {} were kept, but this {} file cannot say "
                        "that they end there, so a viewer will show it dark.",
                        std::exchange(metadata.declaredWhite, 0), format.name));
    const auto lose = [&](bool present, std::string_view what) {
        if (present && !format.metadata)
            notes.push_back(fmt::format("{} cannot hold {}; TIFF can.", format.name, what));
    };
    lose(!metadata.georeference.empty(), "the georeferencing");
    lose(image.multiband() && !metadata.bands.empty(), "the bands' names and wavelengths");
    lose(metadata.noData && image.depth() != Depth::Float32,
         fmt::format("the mark that {} means no data", metadata.noData.value_or(0)));
    return withMetadata(std::move(image), std::move(metadata));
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
    if (metadataOf(image).labels &&
        (format.lossy || image.depth() > format.deepest || image.depth() < format.shallowest))
        throw Error("{} would change the values of the classes. Save the map as TIFF{}.",
                    format.name, image.depth() == Depth::Float32 ? "" : " or PNG");
    if (image.multiband() && !format.multiband)
        throw Error("{} cannot hold {} bands. Save it as TIFF.", format.name, image.channels());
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
        notes.push_back(fmt::format("Values from 0 to {} were scaled to 0 to {}, to fit {}.",
                                    whiteOf(image), nominalScale(to), format.name));
        image = withDepth(image, to);
    }
    if (format.lossy)
        notes.push_back(
            fmt::format("{} changes values slightly; PNG and TIFF keep them.", format.name));
    return fitMetadata(std::move(image), format, notes);
}

} // namespace evofilter
