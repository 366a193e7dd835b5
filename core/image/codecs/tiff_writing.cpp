// Writes TIFF with any number of named bands, and its georeferencing, through GDAL.
#include "core/base/threads.h"
#include "core/image/codecs/gdal.h"
#include "core/image/codecs/pixels.h"
#include "core/image/no_data.h"

#include <cpl_string.h>
#include <opencv2/core.hpp>

#include <bit>

namespace evofilter::codecs {
namespace {

/// Three bands with names of their own are not red, green and blue.
bool isColour(const Image& image) {
    return image.channels() == 3 && metadataOf(image).bands.empty();
}

/// Pictures are interleaved, which all viewers can read. Bands lie one after the other.
bool isPicture(const Image& image) {
    return image.channels() == 1 || isColour(image);
}

CPLStringList creationOptions(const Image& image) {
    CPLStringList options;
    options.SetNameValue("BIGTIFF", "IF_SAFER");
    options.SetNameValue("PHOTOMETRIC", isColour(image) ? "RGB" : "MINISBLACK");
    options.SetNameValue("INTERLEAVE", isPicture(image) ? "PIXEL" : "BAND");
    if (!image.alpha.empty() && isPicture(image))
        options.SetNameValue("ALPHA", "NON-PREMULTIPLIED");
    const auto white = static_cast<unsigned>(metadataOf(image).declaredWhite);
    if (white > 0)
        options.SetNameValue("NBITS", std::to_string(std::bit_width(white)).c_str());
    // Floats hardly shrink, and take many times longer to compress than to write.
    if (image.depth() != Depth::Float32) {
        options.SetNameValue("COMPRESS", "DEFLATE");
        options.SetNameValue("ZLEVEL", "1");
        options.SetNameValue("PREDICTOR", white > 0 ? "1" : "2");
        options.SetNameValue("NUM_THREADS", std::to_string(allowedThreads()).c_str());
    }
    constexpr int samplesInAStrip = 1 << 17;
    const int rows = std::clamp(samplesInAStrip / image.size().width, 1, image.size().height);
    options.SetNameValue("BLOCKYSIZE", std::to_string(rows).c_str());
    return options;
}

void describeBands(const Dataset& dataset, const Image& image) {
    const Metadata& metadata = metadataOf(image);
    for (int number = 1; const auto& [name, wavelength, bad] : metadata.bands) {
        GDALRasterBandH band = GDALGetRasterBand(dataset.get(), number++);
        GDALSetDescription(band, name.c_str());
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

} // namespace

Encoded encodeTiff(const Image& image, const std::string& /*extension*/) {
    const GdalErrors errors;
    MemoryFolder folder;
    const std::string path = folder.newPath("image.tif");
    if (const Dataset dataset{GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(),
                                         image.size().width, image.size().height,
                                         static_cast<int>(planesAndAlpha(image).size()),
                                         gdalType(image.depth()), creationOptions(image).List())}) {
        setGeoreference(dataset, metadataOf(image).georeference);
        describeBands(dataset, image);
        writeBands(dataset, image);
    }
    if (!errors.failure().empty())
        throw Error("the image could not be encoded ({}).", errors.failure());
    return takeFile(path);
}

} // namespace evofilter::codecs
