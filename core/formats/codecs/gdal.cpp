// GDAL, confined to files in memory, and georeferencing to and from its datasets.
#include "core/formats/codecs/gdal.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal_frmts.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <span>

namespace evofilter::codecs {
namespace {

/// The JPEG, fax and PackBits decoders only warn when they make up pixels or drop them.
bool losesPixels(CPLErr level, std::string_view message) {
    constexpr std::array signs{"Corrupt JPEG", "Premature", "Line length mismatch", "Discarding",
                               "Terminating"};
    return level >= CE_Failure || std::ranges::any_of(signs, [&](const char* sign) {
               return message.find(sign) != std::string_view::npos;
           });
}

std::string wellKnownText(OGRSpatialReferenceH system) {
    const std::array<const char*, 2> options{"FORMAT=WKT2_2019", nullptr};
    char* text = nullptr;
    if (system != nullptr)
        OSRExportToWktEx(system, &text, options.data());
    const std::unique_ptr<char, decltype(&VSIFree)> owner(text, VSIFree);
    return text != nullptr ? text : "";
}

} // namespace

GdalErrors::GdalErrors() {
    CPLPushErrorHandlerEx(
        [](CPLErr level, CPLErrorNum /*number*/, const char* message) {
            auto& failure = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
            if (failure.empty() && losesPixels(level, message))
                failure = message;
        },
        &failure_);
}

GdalErrors::~GdalErrors() {
    CPLPopErrorHandler();
}

MemoryFolder::MemoryFolder() {
    static std::once_flag configured;
    static std::atomic<unsigned> count;
    std::call_once(configured, [] {
        GDALRegister_GTiff();
        GDALRegister_ENVI();
        GDALSetCacheMax64(64 << 20); // by default it would keep a second copy of the image
        CPLSetConfigOption("GDAL_PAM_ENABLED", "NO");
        OSRSetPROJEnableNetwork(FALSE);
    });
    folder_ = fmt::format("/vsimem/evofilter-{}", count++);
}

MemoryFolder::~MemoryFolder() {
    for (const std::string& file : files_)
        VSIUnlink(file.c_str());
    VSIRmdir(folder_.c_str());
}

std::string MemoryFolder::add(std::string_view name, std::string_view bytes) {
    std::string path = newPath(name);
    // GDAL's signature lacks the const; a file opened for reading is not written to.
    auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
    VSIFCloseL(VSIFileFromMemBuffer(path.c_str(), data, bytes.size(), FALSE));
    return path;
}

std::string MemoryFolder::newPath(std::string_view name) {
    return files_.emplace_back(fmt::format("{}/{}", folder_, name));
}

Dataset openDataset(const std::string& path, const char* driver) {
    const std::array<const char*, 2> drivers{driver, nullptr};
    Dataset dataset(GDALOpenEx(path.c_str(), GDAL_OF_RASTER, drivers.data(), nullptr, nullptr));
    if (!dataset || GDALGetRasterCount(dataset.get()) == 0)
        throw Error("it is damaged or cut short, or of a kind that cannot be read.");
    return dataset;
}

Encoded takeFile(const std::string& path) {
    vsi_l_offset size = 0;
    GByte* data = VSIGetMemFileBuffer(path.c_str(), &size, TRUE);
    return {{reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)},
            std::shared_ptr<void>(data, VSIFree)};
}

GDALDataType gdalType(Depth depth) {
    return std::array{GDT_Byte, GDT_UInt16, GDT_Float32}[static_cast<std::size_t>(depth)];
}

std::string_view metadataItem(GDALMajorObjectH object, const char* key, const char* domain) {
    const char* value = GDALGetMetadataItem(object, key, domain);
    return value != nullptr ? value : "";
}

std::string_view structureItem(GDALMajorObjectH object, const char* key) {
    return metadataItem(object, key, "IMAGE_STRUCTURE");
}

std::string inflated(std::string_view packed, std::size_t most) {
    std::string bytes(most, '\0');
    if (CPLZLibInflate(packed.data(), packed.size(), bytes.data(), bytes.size(), &most) == nullptr)
        refuseAsDamaged();
    bytes.resize(most);
    return bytes;
}

Georeference georeferenceOf(const Dataset& dataset) {
    Georeference place;
    if (std::array<double, 6> transform{};
        GDALGetGeoTransform(dataset.get(), transform.data()) == CE_None)
        place.transform = transform;
    for (const GDAL_GCP& point :
         std::span(GDALGetGCPs(dataset.get()), GDALGetGCPCount(dataset.get())))
        place.controlPoints.push_back(
            {{point.dfGCPPixel, point.dfGCPLine}, {point.dfGCPX, point.dfGCPY, point.dfGCPZ}});
    OGRSpatialReferenceH system = GDALGetSpatialRef(dataset.get());
    place.crs = wellKnownText(system != nullptr ? system : GDALGetGCPSpatialRef(dataset.get()));
    char** model = GDALGetMetadata(dataset.get(), "RPC");
    place.cameraModel.assign(model, model + CSLCount(model));
    return place;
}

void setGeoreference(const Dataset& dataset, const Georeference& place) {
    OGRSpatialReference system;
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    OGRSpatialReferenceH known =
        !place.crs.empty() && system.importFromWkt(place.crs.c_str()) == OGRERR_NONE
            ? OGRSpatialReference::ToHandle(&system)
            : nullptr;
    // A GeoTIFF holds either a transform or control points.
    if (auto transform = place.transform; transform || place.controlPoints.empty()) {
        if (transform)
            GDALSetGeoTransform(dataset.get(), transform->data());
        if (known != nullptr)
            GDALSetSpatialRef(dataset.get(), known);
    } else {
        std::string unnamed;
        std::vector<GDAL_GCP> points;
        points.reserve(place.controlPoints.size());
        for (const auto& [pixel, ground] : place.controlPoints)
            points.push_back(
                {unnamed.data(), unnamed.data(), pixel.x, pixel.y, ground.x, ground.y, ground.z});
        GDALSetGCPs2(dataset.get(), static_cast<int>(points.size()), points.data(), known);
    }
    CPLStringList model;
    for (const std::string& line : place.cameraModel)
        model.AddString(line.c_str());
    if (!model.empty())
        GDALSetMetadata(dataset.get(), model.List(), "RPC");
}

} // namespace evofilter::codecs
