// Writes TIFF with any number of pages and named bands, and its context, through GDAL.
#include "core/base/threads.h"
#include "core/formats/codecs/gdal.h"
#include "core/formats/codecs/microscopy.h"
#include "core/formats/codecs/pixels.h"
#include "core/formats/exif.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"

#include <cpl_string.h>
#include <opencv2/core.hpp>

#include <bit>

namespace evofilter::codecs {
namespace {

/// Three bands with names of their own are not red, green and blue.
bool isColour(const Image& image) {
    return image.channels() == 3 && (metadataOf(image).rgb || metadataOf(image).bands.empty());
}

/// Pictures are interleaved, which all viewers can read. Bands lie one after the other.
bool isPicture(const Image& image) {
    return image.channels() == 1 || isColour(image);
}

/// Microscopes' channels each have a directory of their own.
bool isHyperstack(const Image& image) {
    return contextOf(image).microscopy &&
           std::ranges::all_of(pagesOf(image), &cv::Mat::empty, &Image::alpha);
}

bool needsBigTiff(const Image& image) {
    double bytes = 0;
    for (const Image& page : pagesOf(image))
        for (const cv::Mat& plane : planesAndAlpha(page))
            bytes += static_cast<double>(plane.total() * plane.elemSize());
    return bytes > 3.9e9;
}

CPLStringList creationOptions(const Image& image) {
    CPLStringList options;
    if (const auto& profile = metadataOf(image).colourProfile) {
        const std::unique_ptr<char, decltype(&VSIFree)> text(
            CPLBase64Encode(static_cast<int>(profile->size()),
                            reinterpret_cast<const GByte*>(profile->data())),
            VSIFree);
        options.SetNameValue("SOURCE_ICC_PROFILE", text.get());
    }
    options.SetNameValue("PHOTOMETRIC", isColour(image) ? "RGB" : "MINISBLACK");
    options.SetNameValue("INTERLEAVE", isPicture(image) ? "PIXEL" : "BAND");
    if (!image.alpha.empty() && isPicture(image))
        options.SetNameValue("ALPHA", "NON-PREMULTIPLIED");
    const auto white = static_cast<unsigned>(metadataOf(image).declaredWhite);
    if (white > 0)
        options.SetNameValue("NBITS", std::to_string(std::bit_width(white)).c_str());
    // Floats hardly shrink, and take many times longer to compress than to write. But ImageJ
    // takes the directories of a plain stack for samples, and it does not know the predictor.
    if (image.depth() != Depth::Float32 || isHyperstack(image)) {
        options.SetNameValue("COMPRESS", "DEFLATE");
        options.SetNameValue("ZLEVEL", "1");
        options.SetNameValue("PREDICTOR", white > 0 || isHyperstack(image) ? "1" : "2");
        options.SetNameValue("NUM_THREADS", std::to_string(allowedThreads()).c_str());
    }
    constexpr int samplesInAStrip = 1 << 17;
    const int rows = std::clamp(samplesInAStrip / image.size().width, 1, image.size().height);
    options.SetNameValue("BLOCKYSIZE", std::to_string(rows).c_str());
    return options;
}

void describeBands(const Dataset& dataset, const Image& image) {
    const Metadata& metadata = metadataOf(image);
    for (int number = 1; const auto& [scale, offset, unit] : metadata.calibration) {
        GDALRasterBandH band = GDALGetRasterBand(dataset.get(), number++);
        GDALSetRasterScale(band, scale);
        GDALSetRasterOffset(band, offset);
        GDALSetRasterUnitType(band, unit.c_str());
    }
    for (int number = 1; const auto& [name, wavelength, bad] : metadata.bands) {
        GDALRasterBandH band = GDALGetRasterBand(dataset.get(), number++);
        GDALSetDescription(band, name.c_str());
        if (bad)
            GDALSetMetadataItem(band, "bbl", "0", nullptr);
        if (wavelength == 0)
            continue;
        GDALSetMetadataItem(band, "wavelength", fmt::format("{}", wavelength).c_str(), nullptr);
        GDALSetMetadataItem(band, "wavelength_units", metadata.wavelengthUnit.c_str(), nullptr);
    }
    if (!image.alpha.empty() && !isPicture(image))
        GDALSetRasterColorInterpretation(GDALGetRasterBand(dataset.get(), image.channels() + 1),
                                         GCI_AlphaBand);
    if (metadata.noData) // A TIFF has one for all its bands.
        GDALSetRasterNoDataValue(GDALGetRasterBand(dataset.get(), 1), *metadata.noData);
}

/// A strip of all bands at a time, so that GDAL never holds more than that.
void writeBands(const Dataset& dataset, const Image& image) {
    const std::vector<cv::Mat> bands = planesAndAlpha(image);
    cv::Size strip;
    GDALGetBlockSize(GDALGetRasterBand(dataset.get(), 1), &strip.width, &strip.height);
    for (int y = 0; y < image.size().height; y += strip.height) {
        for (int i = 0; i < std::ssize(bands); ++i) {
            const cv::Mat rows =
                withStoredNoData(bands[i].rowRange(y, std::min(y + strip.height, bands[i].rows)),
                                 i < image.channels() ? metadataOf(image).noData : std::nullopt);
            if (GDALRasterIOEx(GDALGetRasterBand(dataset.get(), i + 1), GF_Write, 0, y, rows.cols,
                               rows.rows, rows.data, rows.cols, rows.rows, gdalType(image.depth()),
                               0, static_cast<GSpacing>(rows.step), nullptr) != CE_None)
                return;
        }
        for (int i = 0; i < std::ssize(bands); ++i)
            GDALFlushRasterCache(GDALGetRasterBand(dataset.get(), i + 1));
    }
}

void writeDirectory(const std::string& path, const Image& image, const CPLStringList& options,
                    const std::string& description) {
    const Dataset dataset{GDALCreate(
        GDALGetDriverByName("GTiff"), path.c_str(), image.size().width, image.size().height,
        static_cast<int>(planesAndAlpha(image).size()), gdalType(image.depth()), options.List())};
    if (!dataset)
        return;
    const auto setTag = [&](const char* tag, const auto& value) {
        GDALSetMetadataItem(dataset.get(), tag, fmt::format("{}", value).c_str(), nullptr);
    };
    if (!description.empty())
        setTag("TIFFTAG_IMAGEDESCRIPTION", description);
    if (const auto& resolution = contextOf(image).resolution) {
        setTag("TIFFTAG_XRESOLUTION", resolution->x);
        setTag("TIFFTAG_YRESOLUTION", resolution->y);
        setTag("TIFFTAG_RESOLUTIONUNIT", static_cast<int>(resolution->unit));
    }
    setGeoreference(dataset, metadataOf(image).georeference);
    describeBands(dataset, image);
    writeBands(dataset, image);
}

} // namespace

Encoded encodeTiff(const Image& image) {
    const GdalErrors errors;
    MemoryFolder folder;
    const std::string path = folder.newPath("image.tif");
    const int channels = isHyperstack(image) && !isColour(image) ? image.channels() : 1;
    std::string description = isHyperstack(image) ? describeHyperstack(image, channels) : "";
    const char* big = needsBigTiff(image) ? "YES" : "NO";
    bool first = true;
    for (const Image& page : pagesOf(image)) {
        for (int channel = 0; channel < channels; ++channel) {
            const Image part = channels > 1 ? withBands(page, {&channel, 1}) : page;
            CPLStringList options = creationOptions(part);
            options.SetNameValue("BIGTIFF", big);
            options.SetNameValue("APPEND_SUBDATASET", std::exchange(first, false) ? "NO" : "YES");
            writeDirectory(path, part, options, std::exchange(description, {}));
        }
    }
    if (!errors.failure().empty())
        throw Error("the image could not be encoded ({}).", errors.failure());
    return contextOf(image).exif.empty()
               ? takeFile(path)
               : tiffWithExif(takeFile(path).bytes, contextOf(image).exif);
}

bool tiffHoldsExif(const Image& image) {
    return image.pages() == 1 && !needsBigTiff(image) && (!isHyperstack(image) || isPicture(image));
}

} // namespace evofilter::codecs
