// Reads one directory of a TIFF, through GDAL: OpenCV misreads planar files, and stops at four
// bands.
#include "core/formats/codecs/tiff_reading.h"

#include "core/base/integers.h"
#include "core/base/text.h"
#include "core/base/threads.h"
#include "core/formats/bytes.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/tiff_tags.h"
#include "core/image/no_data.h"

#include <cpl_string.h>
#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

namespace evofilter::codecs {
namespace {

GDALRasterBandH bandOf(const Dataset& dataset, int index) {
    return GDALGetRasterBand(dataset.get(), index + 1);
}

/// Signed and wider samples become floats with the same values.
Depth depthFor(GDALRasterBandH band) {
    const GDALDataType type = GDALGetRasterDataType(band);
    if (GDALDataTypeIsComplex(type) != 0)
        throw Error("its samples are complex numbers.");
    if (type == GDT_Byte)
        return Depth::UInt8;
    return type == GDT_UInt16 ? Depth::UInt16 : Depth::Float32;
}

/// All bands of `step` rows at once, so that each block of an interleaved file is decoded once.
void readRows(const Dataset& dataset, cv::Range rows, int step, std::vector<cv::Mat>& planes) {
    const GdalErrors errors;
    const int count = static_cast<int>(planes.size());
    const int width = planes.front().cols;
    GDALRasterBandH first = GDALGetRasterBand(dataset.get(), 1);
    const GDALDataType type = gdalType(depthOf(planes.front()));
    int hasNoData = 0;
    const double noData = GDALGetRasterNoDataValue(first, &hasNoData);
    const bool wide =
        hasNoData && GDALDataTypeIsConversionLossy(GDALGetRasterDataType(first), type);
    cv::Mat stack;
    for (int y = rows.start; y < rows.end; y += step) {
        const int height = std::min(step, rows.end - y);
        stack.create(count, height * width, wide ? CV_64F : planes.front().type());
        if (GDALDatasetRasterIOEx(dataset.get(), GF_Read, 0, y, width, height, stack.data, width,
                                  height, wide ? GDT_Float64 : type, count, nullptr, 0, 0, 0,
                                  nullptr) != CE_None ||
            !errors.failure().empty())
            refuseAsDamaged();
        for (int band = 0; band < count; ++band) {
            if (wide)
                std::ranges::transform(std::span(stack.ptr<double>(band), stack.cols),
                                       planes[band].ptr<float>(y),
                                       [&](double sample) { return narrowed(sample, noData); });
            else
                stack.row(band).reshape(1, height).copyTo(planes[band].rowRange(y, y + height));
        }
        GDALFlushCache(dataset.get());
    }
}

/// Red, green and blue, or one plane if all the colours are grey. Indices beyond the palette are
/// black.
std::vector<cv::Mat> lookUp(const cv::Mat& indices, GDALColorTableH palette) {
    std::vector<cv::Vec3b> colours(static_cast<std::size_t>(nominalScale(depthOf(indices))) + 1);
    bool grey = true;
    for (int i = 0; i < std::min<int>(GDALGetColorEntryCount(palette), colours.size()); ++i) {
        const GDALColorEntry& entry = *GDALGetColorEntry(palette, i);
        colours[i] = cv::Vec3s(entry.c1, entry.c2, entry.c3);
        grey &= entry.c1 == entry.c2 && entry.c2 == entry.c3;
    }
    std::vector<cv::Mat> planes = allocatePlanes(indices.size(), Depth::UInt8, grey ? 1 : 3);
    for (int y = 0; y < indices.rows; ++y) {
        const cv::Mat1w row(indices.row(y));
        for (int c = 0; c < std::ssize(planes); ++c)
            std::transform(row[0], row[0] + row.cols, planes[c].ptr(y),
                           [&](std::uint16_t index) { return colours[index][c]; });
    }
    return planes;
}

/// The decoder stops once it has enough bytes, which is before the checksum that ends each block.
void checkDeflatedRows(std::string_view bytes, const Dataset& dataset, cv::Range rows,
                       cv::Size block) {
    const int count = GDALGetRasterCount(dataset.get());
    const int planes = structureItem(dataset.get(), "INTERLEAVE") == "BAND" ? count : 1;
    const std::size_t most = 1UL * block.area() * (count / planes) *
                             GDALGetDataTypeSizeBytes(GDALGetRasterDataType(bandOf(dataset, 0)));
    for (int band = 0; band < planes; ++band)
        for (int y = rows.start; y < rows.end; y += block.height)
            for (int x = 0; x * block.width < GDALGetRasterXSize(dataset.get()); ++x)
                if (const auto packed =
                        blockIn(bytes, bandOf(dataset, band), {x, y / block.height});
                    !packed.empty())
                    inflated(packed, most);
}

/// Each thread reads its own rows through its own dataset.
std::vector<cv::Mat> readBands(const TiffFile& file, std::size_t directory, const Dataset& dataset,
                               std::atomic<std::uint64_t>& samples) {
    const cv::Size size(GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get()));
    const int count = GDALGetRasterCount(dataset.get());
    cv::Size block;
    GDALGetBlockSize(bandOf(dataset, 0), &block.width, &block.height);
    requireWithinLimit(size.width, size.height, count);
    requireWithinLimit(block.width, block.height, count);
    samples += 1UL * size.area() * count;
    if (samples > limits::imageSamples)
        throw Error("its pages have more than the limit of {} million samples.",
                    limits::imageSamples / 1'000'000);
    std::vector<cv::Mat> planes = allocatePlanes(size, depthFor(bandOf(dataset, 0)), count);

    constexpr int samplesAtOnce = 1 << 20;
    const int step = block.height * std::max(1, samplesAtOnce / count / size.width / block.height);
    const int share = step * divideUp(divideUp(size.height, step), allowedThreads());
    tbb::parallel_for(0, size.height, share, [&](int y) {
        const GdalErrors aboutTags;
        const Dataset own = openDirectory(file, directory);
        const cv::Range rows(y, std::min(y + share, size.height));
        readRows(own, rows, step, planes);
        // Where GDAL converts colours, its blocks are not the file's.
        if (structureItem(own.get(), "COMPRESSION") == "DEFLATE" &&
            structureItem(own.get(), "SOURCE_COLOR_SPACE").empty())
            checkDeflatedRows(file.bytes, own, rows, block);
    });
    if (structureItem(bandOf(dataset, 0), "PIXELTYPE") == "SIGNEDBYTE")
        for (cv::Mat& plane : planes) {
            cv::Mat values;
            cv::Mat(size, CV_8S, plane.data).convertTo(values, CV_32F);
            plane = values;
        }
    return planes;
}

std::optional<Resolution> resolutionOf(const Dataset& dataset) {
    const auto number = [&](const char* tag) {
        return CPLAtof(std::string(metadataItem(dataset.get(), tag)).c_str());
    };
    const int unit = static_cast<int>(number("TIFFTAG_RESOLUTIONUNIT"));
    const Resolution resolution{number("TIFFTAG_XRESOLUTION"), number("TIFFTAG_YRESOLUTION"),
                                unit == 1 || unit == 3 ? static_cast<Resolution::Unit>(unit)
                                                       : Resolution::Unit::Inch};
    return resolution.x > 0 && resolution.y > 0 && resolution != Resolution()
               ? std::optional(resolution)
               : std::nullopt;
}

Metadata readMetadata(const Dataset& dataset) {
    Metadata metadata{.georeference = georeferenceOf(dataset)};
    int hasNoData = 0;
    if (const double value = GDALGetRasterNoDataValue(bandOf(dataset, 0), &hasNoData); hasNoData)
        metadata.noData = value;
    for (int i = 0; i < GDALGetRasterCount(dataset.get()); ++i) {
        GDALRasterBandH band = bandOf(dataset, i);
        metadata.bands.push_back(
            {GDALGetDescription(band),
             parseNumber<double>(trimmed(metadataItem(band, "wavelength"))).value_or(0),
             parseNumber<double>(trimmed(metadataItem(band, "bbl"))) == 0});
        metadata.calibration.push_back({GDALGetRasterScale(band, nullptr),
                                        GDALGetRasterOffset(band, nullptr),
                                        GDALGetRasterUnitType(band)});
    }
    if (std::ranges::count(metadata.bands, Band()) == std::ssize(metadata.bands))
        metadata.bands.clear();
    if (std::ranges::count(metadata.calibration, Calibration()) == std::ssize(metadata.calibration))
        metadata.calibration.clear();
    metadata.wavelengthUnit = metadataItem(bandOf(dataset, 0), "wavelength_units");
    metadata.rgb = GDALGetRasterColorInterpretation(bandOf(dataset, 0)) == GCI_RedBand;
    return metadata;
}

/// `explained` is whether the file says what its extra samples are.
bool endsInAlpha(const Dataset& dataset, const Metadata& metadata, bool explained) {
    const int count = GDALGetRasterCount(dataset.get());
    const auto meaning = [&](int band) {
        return GDALGetRasterColorInterpretation(bandOf(dataset, band));
    };
    // OpenCV writes RGBA without marking the alpha. In a map, that band is infrared.
    const bool picture = !explained && metadata.georeference.empty() && metadata.bands.empty();
    return (count > 1 && meaning(count - 1) == GCI_AlphaBand) ||
           (count == 4 && metadata.rgb && picture) || (count == 5 && meaning(0) == GCI_CyanBand);
}

/// Whether a palette only tints the values, by rising evenly from black to one colour.
bool isTint(GDALColorTableH table) {
    const int last = GDALGetColorEntryCount(table) - 1;
    const auto colour = [&](int index) {
        const GDALColorEntry& entry = *GDALGetColorEntry(table, index);
        return cv::Vec3d(entry.c1, entry.c2, entry.c3);
    };
    bool even = last >= 255 && cv::norm(colour(last), cv::NORM_INF) >= 254;
    for (int index = 0; even && index < last; ++index)
        even = cv::norm(colour(index) - colour(last) * index / last, cv::NORM_INF) <= 1.5;
    return even;
}

/// From a mask that is stored beside the bands, as maps with JPEG compression have. Empty if none.
cv::Mat maskAsAlpha(GDALRasterBandH band, const Image& image) {
    if (GDALGetMaskFlags(band) != GMF_PER_DATASET)
        return {};
    cv::Mat mask(image.size(), CV_8U);
    if (GDALRasterIO(GDALGetMaskBand(band), GF_Read, 0, 0, mask.cols, mask.rows, mask.data,
                     mask.cols, mask.rows, GDT_Byte, 0, 0) != CE_None)
        refuseAsDamaged();
    mask.convertTo(mask, matType(image.depth()), nominalScale(image.depth()) / 255);
    return mask;
}

/// Indices become colours, and the index that stands for no data becomes transparent.
void applyPalette(Image& image, Metadata& metadata, GDALColorTableH table) {
    if (const auto noData = std::exchange(metadata.noData, {}); noData && image.alpha.empty())
        image.alpha = image.planes[0] != *noData;
    else
        image.alpha.convertTo(image.alpha, CV_8U, 255 / nominalScale(image.depth()));
    image.planes = lookUp(image.planes[0], table);
    metadata.bands.clear();
    metadata.calibration.clear();
}

} // namespace

Dataset openDirectory(const TiffFile& file, std::size_t directory) {
    constexpr int inks = 5;
    // GDAL's own conversion of inks is only for 8 bits, and drops the alpha.
    const bool raw = tiffTag(file.bytes, TiffTag::Photometric, directory) == inks;
    // It finds a mask only for the directory that it opens by itself.
    const std::string page =
        directory == file.first ? "" : fmt::format("GTIFF_DIR:off:{}:", directory);
    return openDataset((raw ? "GTIFF_RAW:" : "") + page + file.path, "GTiff");
}

std::string_view blockIn(std::string_view bytes, GDALRasterBandH band, cv::Point block) {
    const auto number = [&](std::string_view what) {
        const std::string key = fmt::format("BLOCK_{}_{}_{}", what, block.x, block.y);
        return parseNumber<std::size_t>(metadataItem(band, key.c_str(), "TIFF")).value_or(0);
    };
    return bytesAt(bytes, number("OFFSET"), number("SIZE"));
}

Image readDirectory(const TiffFile& file, std::size_t directory, bool measured,
                    std::atomic<std::uint64_t>& samples) {
    constexpr int associatedAlpha = 1;
    constexpr int blackIsZero = 1;
    const auto tag = [&](TiffTag name) { return tiffTag(file.bytes, name, directory); };
    const GdalErrors quiet;
    const Dataset dataset = openDirectory(file, directory);
    Image image{.planes = readBands(file, directory, dataset, samples)};
    Metadata metadata = readMetadata(dataset);
    metadata.orientation = tag(TiffTag::Orientation).value_or(1);
    metadata.premultiplied = tag(TiffTag::ExtraSamples) == associatedAlpha;
    metadata.lossy = structureItem(dataset.get(), "COMPRESSION").ends_with("JPEG");
    GDALRasterBandH first = bandOf(dataset, 0);
    if (endsInAlpha(dataset, metadata, tag(TiffTag::ExtraSamples).has_value()))
        separateAlpha(image);
    // GDAL turns Lab and the like into RGBA, with an alpha that the file does not have.
    if (!structureItem(dataset.get(), "SOURCE_COLOR_SPACE").empty())
        image.alpha.release();

    const bool whole = image.depth() != Depth::Float32;
    const auto bits = parseNumber<int>(structureItem(first, "NBITS"));
    double white = bits && whole ? (1 << *bits) - 1 : nominalScale(image.depth());
    const bool inks =
        GDALGetRasterColorInterpretation(first) == GCI_CyanBand && image.channels() == 4;
    const bool shown = whole && !measured && tag(TiffTag::Photometric) != blackIsZero;
    // GDAL gives inverted grey a palette too, but that one loses depth.
    if (inks || (shown && structureItem(dataset.get(), "MINISWHITE") == "YES")) {
        for (cv::Mat& plane : image.planes)
            cv::subtract(white, plane, plane);
        metadata.noData =
            metadata.noData && !inks ? std::optional(white - *metadata.noData) : std::nullopt;
    } else if (GDALColorTableH table = GDALGetRasterColorTable(first);
               table != nullptr && shown && !isTint(table)) {
        applyPalette(image, metadata, table);
        white = 255;
    }
    if (inks)
        mixInks(image.planes);
    if (!metadata.bands.empty())
        metadata.bands.resize(image.planes.size());
    if (!metadata.calibration.empty())
        metadata.calibration.resize(image.planes.size());
    image = withMetadata(std::move(image), std::move(metadata));
    declareWhite(image, static_cast<int>(white));
    if (image.alpha.empty())
        image.alpha = maskAsAlpha(first, image);
    // Asking GDAL for the profile can make it build a table with an entry for every 32-bit value.
    return withContext(
        withProfile(std::move(image), tiffBytes(file.bytes, TiffTag::ColourProfile, directory)),
        {.resolution = resolutionOf(dataset)});
}

} // namespace evofilter::codecs
