// Reads one directory of a TIFF, through GDAL: OpenCV misreads planar files, and stops at four
// bands.
#pragma once

#include "core/formats/codecs/gdal.h"

#include <atomic>

namespace evofilter::codecs {

struct TiffFile {
    std::string_view bytes;
    /// Of those bytes, in a MemoryFolder.
    std::string path;
    /// The offset of its first directory.
    std::size_t first = 0;
};

/// `directory` is an offset.
Dataset openDirectory(const TiffFile& file, std::size_t directory);

/// If its samples are `measured`, a palette only says how to display them. `samples` counts those
/// of all directories, against the limit.
Image readDirectory(const TiffFile& file, std::size_t directory, bool measured,
                    std::atomic<std::uint64_t>& samples);

/// The stored bytes of a strip or a tile. Empty for one that a sparse file leaves out.
std::string_view blockIn(std::string_view bytes, GDALRasterBandH band, cv::Point block);

} // namespace evofilter::codecs
