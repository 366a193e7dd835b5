// The table of image file formats: how to recognise each, and what it can hold.
#include "core/formats/image_formats.h"

#include "core/base/text.h"
#include "core/formats/bytes.h"
#include "core/formats/npy.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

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
    constexpr int ofPhotos = extra::Profile | extra::Exif | extra::Resolution;
    // clang-format off
    return {
        {.name = "PNG", .extensions = {"png"}, .signatures = {"\x89PNG"},
         .decode = decodePng, .encode = encodePng, .deepest = UInt16, .alpha = true,
         .extras = ofPhotos, .longestSide = 1'000'000},
        {.name = "JPEG", .extensions = {"jpg", "jpeg", "jpe", "jfif"}, .signatures = {"\xFF\xD8\xFF"},
         .decode = decodeJpeg, .encode = encodeJpeg, .lossy = true, .extras = ofPhotos,
         .longestSide = 65500},
        {.name = "TIFF", .extensions = {"tif", "tiff"},
         .signatures = {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
         .decodePart = decodeTiff, .encode = encodeTiff, .deepest = Float32, .alpha = true,
         .multiband = true, .extras = ~(extra::ExrHeader | extra::FitsHeader), .whites = WholeBits,
         .longestSide = limits::imagePixels},
        {.name = "BMP", .extensions = {"bmp"}, .signatures = {"BM"},
         .decode = decodeBmp, .encode = encodeBmp},
        {.name = "WebP", .extensions = {"webp"}, .signatures = {"RIFF????WEBP"},
         .decode = decodeWebp, .encode = encodeWebp, .channels = 3, .alpha = true,
         .extras = extra::Profile | extra::Exif, .longestSide = 16383},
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
         .decodePart = decodeExr, .encode = encodeExr, .shallowest = Float32, .deepest = Float32,
         .alpha = true, .multiband = true, .extras = extra::ExrHeader | extra::BandNames},
        {.name = "NumPy", .extensions = {"npy"}, .signatures = {npySignature},
         .decode = decodeNpy, .encode = encodeNpyImage, .deepest = Float32, .alpha = true,
         .multiband = true, .longestSide = limits::imagePixels},
        {.name = "FITS", .extensions = {"fits", "fit", "fts"},
         .signatures = {"SIMPLE  =", "\x1F\x8B"},
         .decodePart = decodeFits, .encode = encodeFits, .deepest = Float32, .multiband = true,
         .extras = extra::FitsHeader | extra::NoData | extra::Unit,
         .longestSide = limits::imagePixels},
        {.name = "packed FITS", .extensions = {"fz"}},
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
    metadata.premultiplied = false;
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

/// A profile names the colour space that it is for. One for inks is not for their mixture.
bool profileFits(const Image& image) {
    const std::string_view space = bytesAt(*metadataOf(image).colourProfile, 16, 4);
    return !image.multiband() && space == (image.channels() == 1 ? "GRAY" : "RGB ");
}

/// Names in one sentence all that the format has no place for.
Image fitMetadata(Image image, const ImageFormat& format, int extras,
                  std::vector<std::string>& notes) {
    Metadata metadata = metadataOf(image);
    Context context = contextOf(image);
    if (metadata.declaredWhite > 0 && !holdsWhite(format, image))
        notes.push_back(
            fmt::format("The values from 0 to {} were kept, but this {} file cannot say "
                        "that they end there, so a viewer will show it dark.",
                        std::exchange(metadata.declaredWhite, 0), format.name));
    std::vector<std::string> lost;
    const auto loses = [&](int kind, bool present, std::string what) {
        if (present && (extras & kind) == 0)
            lost.push_back(std::move(what));
        return (extras & kind) == 0;
    };
    const auto any = [](const auto& items, auto test) { return std::ranges::any_of(items, test); };
    loses(extra::Georeference, !metadata.georeference.empty(), "the georeferencing");
    loses(extra::BandNames, any(metadata.bands, [](auto& band) { return band != Band(); }),
          "the bands' names and wavelengths");
    loses(extra::NoData, metadata.noData && image.depth() != Depth::Float32,
          fmt::format("the mark that {} means no data", metadata.noData.value_or(0)));
    loses(extra::Calibration,
          any(metadata.calibration, [](auto& line) { return line.scale != 1 || line.offset != 0; }),
          "the values' scale and offset");
    loses(extra::Unit, any(metadata.calibration, [](auto& line) { return !line.unit.empty(); }),
          "the values' unit");
    const bool fits = metadata.colourProfile && profileFits(image);
    if (loses(fits ? extra::Profile : 0, metadata.colourProfile != nullptr, "the colour profile"))
        metadata.colourProfile.reset();
    if (loses(extra::Exif, !context.exif.empty(), "the EXIF tags"))
        context.exif.clear();
    if (loses(image.alpha.empty() ? extra::Microscopy : 0,
              context.microscopy && !context.microscopy->scales.empty(),
              "the microscope's pixel size") &&
        context.microscopy)
        context.resolution.reset();
    loses(extra::Resolution, context.resolution.has_value(), "the resolution");
    loses(extra::ExrHeader, context.exrHeader.has_value(), "the EXR header with its windows");
    loses(extra::FitsHeader, !context.fitsCards.empty(),
          "the FITS header with its sky coordinates");
    if (!lost.empty())
        notes.push_back(
            fmt::format("This {} file cannot hold {}.", format.name, alternatives(lost)));
    return withContext(withMetadata(std::move(image), std::move(metadata)), std::move(context));
}

Image fitPage(Image image, const ImageFormat& format, std::vector<std::string>& notes) {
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

    if ((format.extras & extra::NoData) != 0 && !format.alpha && !image.alpha.empty() &&
        cv::countNonZero(image.alpha) < image.size().area())
        image = withGapsAsNaN(image);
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
    return image;
}

} // namespace

std::span<const ImageFormat> imageFormats() {
    static const std::vector<ImageFormat> formats = makeFormats();
    return formats;
}

Image fitToFormat(const Image& image, const ImageFormat& format, std::vector<std::string>& notes) {
    if (image.pages() > 1 && (format.extras & extra::Pages) == 0)
        throw Error("{} cannot hold {} pages. Save it as TIFF, or choose one page with [page=1] "
                    "after the input's name.",
                    format.name, image.pages());
    const bool holdsExif = format.encode != codecs::encodeTiff || codecs::tiffHoldsExif(image);
    return withEachPage(image, [&](const Image& page) {
        std::vector<std::string> own;
        Image fitted = fitMetadata(fitPage(page, format, own), format,
                                   format.extras & ~(holdsExif ? 0 : extra::Exif), own);
        std::ranges::copy_if(own, std::back_inserter(notes), [&](const std::string& note) {
            return std::ranges::count(notes, note) == 0;
        });
        return fitted;
    });
}

} // namespace evofilter
