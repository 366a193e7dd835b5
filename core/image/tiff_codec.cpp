// TIFF, through GDAL: OpenCV misreads planar files and writes float colour lossily.
#include "core/base/text.h"
#include "core/image/codecs.h"
#include "core/image/orientation.h"
#include "core/image/tiff_tags.h"

#include <cpl_error.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <opencv2/core.hpp>

#include <atomic>
#include <memory>
#include <mutex>

namespace evofilter::codecs {
namespace {

/// GDAL only ever sees this file in memory, so no file name can send it anywhere else.
/// While it lives, GDAL prints no errors.
class MemoryFile {
public:
    MemoryFile() {
        static std::once_flag registration;
        static std::atomic<unsigned> count;
        std::call_once(registration, [] {
            GDALRegister_GTiff();
            GDALSetCacheMax64(64 << 20); // by default it would keep a second copy of the image
        });
        name_ = fmt::format("/vsimem/evofilter-{}.tif", count++);
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { VSIUnlink(name()); }

    [[nodiscard]] const char* name() const { return name_.c_str(); }

private:
    CPLErrorHandlerPusher quiet_{CPLQuietErrorHandler};
    std::string name_;
};

struct CloseDataset {
    void operator()(GDALDatasetH dataset) const { GDALClose(dataset); }
};
using Dataset = std::unique_ptr<void, CloseDataset>;

GDALDataType gdalType(Depth depth) {
    return std::array{GDT_Byte, GDT_UInt16, GDT_Float32}[static_cast<std::size_t>(depth)];
}

/// Moves all bands at once, so that each block of an interleaved file is coded only once.
/// `stack` holds the planes one below the other.
bool transfer(const Dataset& dataset, GDALRWFlag direction, const cv::Mat& stack) {
    const int bands = GDALGetRasterCount(dataset.get());
    const int height = stack.rows / bands;
    return GDALDatasetRasterIOEx(dataset.get(), direction, 0, 0, stack.cols, height, stack.data,
                                 stack.cols, height, gdalType(depthOf(stack)), bands, nullptr, 0, 0,
                                 0, nullptr) == CE_None;
}

std::string_view structure(GDALMajorObjectH object, const char* key) {
    const char* value = GDALGetMetadataItem(object, key, "IMAGE_STRUCTURE");
    return value != nullptr ? value : "";
}

/// Signed and wider samples become floats with the same values.
Depth depthFor(GDALRasterBandH band) {
    const GDALDataType type = GDALGetRasterDataType(band);
    if (GDALDataTypeIsComplex(type) != 0)
        throw Error("its samples are complex numbers.");
    if (structure(band, "PIXELTYPE") == "SIGNEDBYTE")
        throw Error("its samples are signed bytes. Save it with 16 bits or as float.");
    if (type == GDT_Byte)
        return Depth::UInt8;
    return type == GDT_UInt16 ? Depth::UInt16 : Depth::Float32;
}

[[noreturn]] void refuseBands(int count) {
    throw Error("it has {} bands, and only grey and colour images can be read.", count);
}

std::vector<cv::Mat> readBands(const Dataset& dataset) {
    const int width = GDALGetRasterXSize(dataset.get());
    const int height = GDALGetRasterYSize(dataset.get());
    const int count = GDALGetRasterCount(dataset.get());
    requireWithinLimit(width, height);
    if (count < 1 || count > 4)
        refuseBands(count);
    const cv::Mat stack(height * count, width,
                        matType(depthFor(GDALGetRasterBand(dataset.get(), 1))));
    if (!transfer(dataset, GF_Read, stack))
        refuseAsDamaged();
    std::vector<cv::Mat> bands(count);
    for (int band = 0; band < count; ++band)
        bands[band] = stack.rowRange(band * height, (band + 1) * height);
    return bands;
}

/// Gives one plane if all the colours are grey, as in a bilevel image.
std::vector<cv::Mat> lookUp(const cv::Mat& indices, GDALColorTableH palette) {
    if (indices.depth() != CV_8U)
        throw Error("it has a palette of more than 256 colours.");
    std::vector<cv::Mat> planes;
    for (const auto channel : {&GDALColorEntry::c1, &GDALColorEntry::c2, &GDALColorEntry::c3}) {
        std::array<uchar, 256> levels{};
        for (int i = 0; i < std::min(GDALGetColorEntryCount(palette), 256); ++i)
            levels[i] = cv::saturate_cast<uchar>(GDALGetColorEntry(palette, i)->*channel);
        cv::LUT(indices, levels, planes.emplace_back());
    }
    if (cv::norm(planes[0], planes[1]) == 0 && cv::norm(planes[0], planes[2]) == 0)
        planes.resize(1);
    return planes;
}

/// Moves the last of two or four bands to the alpha.
void separateAlpha(Image& image, GDALRasterBandH first, GDALRasterBandH last) {
    // OpenCV and others write RGBA without marking the alpha.
    if (GDALGetRasterColorInterpretation(last) != GCI_AlphaBand &&
        GDALGetRasterColorInterpretation(first) != GCI_RedBand)
        refuseBands(image.channels());
    image.alpha = image.planes.back();
    image.planes.pop_back();
}

void unpremultiply(Image& image) {
    for (cv::Mat& plane : image.planes) {
        cv::divide(plane, image.alpha, plane, nominalScale(image.depth()));
        plane.setTo(0, image.alpha == 0);
    }
}

Image readImageFrom(const Dataset& dataset) {
    Image image{.planes = readBands(dataset)};
    GDALRasterBandH first = GDALGetRasterBand(dataset.get(), 1);
    if (GDALGetRasterColorInterpretation(first) == GCI_CyanBand)
        throw Error("it is CMYK of more than 8 bits. Save it as RGB.");

    // GDAL gives inverted grey a palette too, but that one loses depth.
    const bool inverted = structure(dataset.get(), "MINISWHITE") == "YES";
    GDALColorTableH palette = inverted ? nullptr : GDALGetRasterColorTable(first);
    const auto bits = parseNumber<int>(structure(first, "NBITS"));
    if (bits && palette == nullptr && image.depth() != Depth::Float32)
        for (cv::Mat& plane : image.planes)
            stretchToFullRange(plane, (1 << *bits) - 1);
    if (image.channels() % 2 == 0)
        separateAlpha(image, first, GDALGetRasterBand(dataset.get(), image.channels()));
    if (inverted)
        cv::subtract(nominalScale(image.depth()), image.planes[0], image.planes[0]);
    if (palette != nullptr)
        image.planes = lookUp(image.planes[0], palette);
    // GDAL turns CMYK and the like into RGBA, with an alpha that the file does not have.
    if (!structure(dataset.get(), "SOURCE_COLOR_SPACE").empty())
        image.alpha.release();
    return image;
}

} // namespace

Image decodeTiff(std::string_view bytes) {
    const MemoryFile file;
    // GDAL's signature lacks the const; a file opened for reading is not written to.
    auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
    VSIFCloseL(VSIFileFromMemBuffer(file.name(), data, bytes.size(), FALSE));
    const std::array<const char*, 2> drivers{"GTiff", nullptr};
    const Dataset dataset(
        GDALOpenEx(file.name(), GDAL_OF_RASTER, drivers.data(), nullptr, nullptr));
    if (!dataset)
        throw Error("it is damaged or cut short, or a kind of TIFF that cannot be read.");
    Image image = readImageFrom(dataset);
    constexpr int associatedAlpha = 1;
    if (!image.alpha.empty() && tiffTag(bytes, TiffTag::ExtraSamples) == associatedAlpha)
        unpremultiply(image);
    return upright(std::move(image), bytes);
}

std::string encodeTiff(const Image& image, const std::string& /*extension*/) {
    std::vector<cv::Mat> bands = image.planes;
    std::vector options{"COMPRESS=DEFLATE", "ZLEVEL=1", "BIGTIFF=IF_SAFER",
                        image.depth() == Depth::Float32 ? "PREDICTOR=1" : "PREDICTOR=2",
                        image.channels() == 1 ? "PHOTOMETRIC=MINISBLACK" : "PHOTOMETRIC=RGB"};
    if (!image.alpha.empty()) {
        bands.push_back(image.alpha);
        options.push_back("ALPHA=NON-PREMULTIPLIED");
    }
    options.push_back(nullptr);
    cv::Mat stack;
    cv::vconcat(bands, stack);

    const MemoryFile file;
    CPLErrorReset();
    Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), file.name(), image.size().width,
                               image.size().height, static_cast<int>(bands.size()),
                               gdalType(image.depth()), const_cast<char**>(options.data())));
    const bool written = dataset && transfer(dataset, GF_Write, stack);
    dataset.reset();
    if (!written || CPLGetLastErrorType() >= CE_Failure)
        throw Error("the image could not be encoded ({}).", CPLGetLastErrorMsg());
    vsi_l_offset size = 0;
    const GByte* data = VSIGetMemFileBuffer(file.name(), &size, FALSE);
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

} // namespace evofilter::codecs
