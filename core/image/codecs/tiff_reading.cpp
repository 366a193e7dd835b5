// Reads TIFF, through GDAL: OpenCV misreads planar files, and stops at four bands.
#include "core/base/integers.h"
#include "core/base/text.h"
#include "core/base/threads.h"
#include "core/image/codecs/gdal.h"
#include "core/image/codecs/pixels.h"
#include "core/image/orientation.h"
#include "core/image/tiff_tags.h"

#include <cpl_string.h>
#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

namespace evofilter::codecs {
namespace {

std::string_view structure(GDALMajorObjectH object, const char* key) {
    return metadataItem(object, key, "IMAGE_STRUCTURE");
}

GDALRasterBandH bandOf(const Dataset& dataset, int index) {
    return GDALGetRasterBand(dataset.get(), index + 1);
}

Dataset openTiff(const std::string& path) {
    Dataset dataset = openDataset(path, "GTiff");
    if (!dataset || GDALGetRasterCount(dataset.get()) == 0)
        throw Error("it is damaged or cut short, or a kind of TIFF that cannot be read.");
    return dataset;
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
void readRows(const std::string& path, cv::Range rows, int step, std::vector<cv::Mat>& planes) {
    const GdalErrors aboutTags;
    const Dataset dataset = openTiff(path);
    const GdalErrors errors;
    const int count = static_cast<int>(planes.size());
    const int width = planes.front().cols;
    cv::Mat stack;
    for (int y = rows.start; y < rows.end; y += step) {
        const int height = std::min(step, rows.end - y);
        stack.create(count, height * width, planes.front().type());
        if (GDALDatasetRasterIOEx(dataset.get(), GF_Read, 0, y, width, height, stack.data, width,
                                  height, gdalType(depthOf(stack)), count, nullptr, 0, 0, 0,
                                  nullptr) != CE_None ||
            !errors.failure().empty())
            refuseAsDamaged();
        for (int band = 0; band < count; ++band)
            stack.row(band).reshape(1, height).copyTo(planes[band].rowRange(y, y + height));
        GDALFlushCache(dataset.get());
    }
}

/// Each thread reads its own rows through its own dataset.
std::vector<cv::Mat> readBands(const Dataset& dataset, const std::string& path) {
    const cv::Size size(GDALGetRasterXSize(dataset.get()), GDALGetRasterYSize(dataset.get()));
    const int count = GDALGetRasterCount(dataset.get());
    cv::Size block;
    GDALGetBlockSize(bandOf(dataset, 0), &block.width, &block.height);
    requireWithinLimit(size.width, size.height, count);
    requireWithinLimit(block.width, block.height, count);
    std::vector<cv::Mat> planes = allocatePlanes(size, depthFor(bandOf(dataset, 0)), count);

    constexpr int samplesAtOnce = 1 << 20;
    const int step = block.height * std::max(1, samplesAtOnce / count / size.width / block.height);
    const int share = step * divideUp(divideUp(size.height, step), allowedThreads());
    tbb::parallel_for(0, size.height, share, [&](int y) {
        readRows(path, {y, std::min(y + share, size.height)}, step, planes);
    });
    if (structure(bandOf(dataset, 0), "PIXELTYPE") == "SIGNEDBYTE")
        for (cv::Mat& plane : planes) {
            cv::Mat values;
            cv::Mat(size, CV_8S, plane.data).convertTo(values, CV_32F);
            plane = values;
        }
    return planes;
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
             parseNumber<double>(trimmed(metadataItem(band, "wavelength"))).value_or(0)});
    }
    if (std::ranges::count(metadata.bands, Band()) == std::ssize(metadata.bands))
        metadata.bands.clear();
    metadata.wavelengthUnit = metadataItem(bandOf(dataset, 0), "wavelength_units");

    constexpr int linesForAPage = 2;
    metadata.note =
        firstOf(CSLCount(GDALGetMetadata(dataset.get(), "SUBDATASETS")) / linesForAPage, "pages");
    return metadata;
}

bool endsInAlpha(const Dataset& dataset, const Metadata& metadata) {
    const int count = GDALGetRasterCount(dataset.get());
    const auto meaning = [&](int band) {
        return GDALGetRasterColorInterpretation(bandOf(dataset, band));
    };
    // OpenCV and others write RGBA without marking the alpha. In a map, that band is infrared.
    const bool picture = metadata.georeference.empty() && metadata.bands.empty();
    return (count > 1 && meaning(count - 1) == GCI_AlphaBand) ||
           (count == 4 && meaning(0) == GCI_RedBand && picture) ||
           (count == 5 && meaning(0) == GCI_CyanBand);
}

std::vector<cv::Vec3b> coloursOf(GDALColorTableH table) {
    std::vector<cv::Vec3b> colours(GDALGetColorEntryCount(table));
    for (int i = 0; i < std::ssize(colours); ++i) {
        const GDALColorEntry& entry = *GDALGetColorEntry(table, i);
        colours[i] = cv::Vec3s(entry.c1, entry.c2, entry.c3);
    }
    return colours;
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
    image.planes = lookUp(image.planes[0], coloursOf(table));
    metadata.bands.clear();
}

Image readImageFrom(const std::string& path) {
    const Dataset dataset = openTiff(path);
    Image image{.planes = readBands(dataset, path)};
    Metadata metadata = readMetadata(dataset);
    GDALRasterBandH first = bandOf(dataset, 0);
    if (endsInAlpha(dataset, metadata))
        separateAlpha(image);
    // GDAL turns Lab and the like into RGBA, with an alpha that the file does not have.
    if (!structure(dataset.get(), "SOURCE_COLOR_SPACE").empty())
        image.alpha.release();

    const bool whole = image.depth() != Depth::Float32;
    const auto bits = parseNumber<int>(structure(first, "NBITS"));
    double white = bits && whole ? (1 << *bits) - 1 : nominalScale(image.depth());
    const bool inks =
        GDALGetRasterColorInterpretation(first) == GCI_CyanBand && image.channels() == 4;
    // GDAL gives inverted grey a palette too, but that one loses depth.
    if (inks || (whole && structure(dataset.get(), "MINISWHITE") == "YES")) {
        for (cv::Mat& plane : image.planes)
            cv::subtract(white, plane, plane);
        metadata.noData =
            metadata.noData && !inks ? std::optional(white - *metadata.noData) : std::nullopt;
    } else if (GDALColorTableH table = GDALGetRasterColorTable(first); table != nullptr && whole) {
        applyPalette(image, metadata, table);
        white = 255;
    }
    if (inks)
        mixInks(image.planes);
    if (!metadata.bands.empty())
        metadata.bands.resize(image.planes.size());
    image = withMetadata(std::move(image), std::move(metadata));
    declareWhite(image, static_cast<int>(white));
    if (image.alpha.empty())
        image.alpha = maskAsAlpha(first, image);
    return image;
}

} // namespace

Image decodeTiff(std::string_view bytes) {
    constexpr int inks = 5;
    constexpr int associatedAlpha = 1;
    if (!tiffTagsAreWhole(bytes))
        refuseAsDamaged();
    const GdalErrors quiet;
    MemoryFolder folder;
    // GDAL's own conversion of inks is only for 8 bits, and drops the alpha.
    Image image = readImageFrom((tiffTag(bytes, TiffTag::Photometric) == inks ? "GTIFF_RAW:" : "") +
                                folder.add("image.tif", bytes));
    if (!image.alpha.empty() && tiffTag(bytes, TiffTag::ExtraSamples) == associatedAlpha)
        unpremultiply(image);
    // Georeferencing is about the pixels as they are stored.
    return metadataOf(image).georeference.empty() ? upright(std::move(image), bytes) : image;
}

} // namespace evofilter::codecs
