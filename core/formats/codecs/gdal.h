// GDAL, confined to files in memory, and georeferencing to and from its datasets.
#pragma once

#include "core/formats/codecs.h"

#include <gdal.h>

namespace evofilter::codecs {

struct CloseDataset {
    void operator()(GDALDatasetH dataset) const { GDALClose(dataset); }
};
using Dataset = std::unique_ptr<void, CloseDataset>;

/// While it lives, it takes the messages that GDAL would print on this thread.
class GdalErrors {
public:
    GdalErrors();
    GdalErrors(const GdalErrors&) = delete;
    GdalErrors& operator=(const GdalErrors&) = delete;
    ~GdalErrors();

    /// The first that means lost pixels; empty if there was none.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    std::string failure_;
};

/// GDAL sees only the files in such a folder, under fixed names and through one driver. So neither
/// a name nor a content can send it to another file or to the network.
class MemoryFolder {
public:
    MemoryFolder();
    MemoryFolder(const MemoryFolder&) = delete;
    MemoryFolder& operator=(const MemoryFolder&) = delete;
    ~MemoryFolder();

    /// Returns the file's path. The bytes are not copied, and must outlive the folder.
    std::string add(std::string_view name, std::string_view bytes);
    /// For a file that GDAL is to write.
    std::string newPath(std::string_view name);

private:
    std::string folder_;
    std::vector<std::string> files_;
};

Dataset openDataset(const std::string& path, const char* driver);

/// Takes a written file out of its folder.
Encoded takeFile(const std::string& path);

GDALDataType gdalType(Depth depth);

/// Empty if there is no such item.
std::string_view metadataItem(GDALMajorObjectH object, const char* key,
                              const char* domain = nullptr);

/// An item of the domain that says how samples are stored.
std::string_view structureItem(GDALMajorObjectH object, const char* key);

/// Unpacks a zlib or gzip stream. Refuses one that fails its checksum or has more than `most`
/// bytes.
std::string inflated(std::string_view packed, std::size_t most);

Georeference georeferenceOf(const Dataset& dataset);
void setGeoreference(const Dataset& dataset, const Georeference& place);

} // namespace evofilter::codecs
