// Finds a TIFF's directories, and reads the few tags that the decoders do not pass on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace evofilter {

enum class TiffTag : std::uint16_t {
    SubfileType = 254,
    Photometric = 262,
    Orientation = 274,
    SubDirectories = 330,
    ExtraSamples = 338,
    ColourProfile = 34675,
    DngVersion = 50706,
};

/// A tag's first value in the directory at that offset, or in the first. Nothing if the tag is not
/// there. An EXIF block has a TIFF's layout, and will do.
std::optional<int> tiffTag(std::string_view tiff, TiffTag tag, std::size_t directory = 0);

/// The value of a tag that is a run of more bytes than fit in its entry. Empty if it is not there.
std::string_view tiffBytes(std::string_view tiff, TiffTag tag, std::size_t directory);

/// A copy in which no directory leads on to one of these.
std::string withoutLinksTo(std::string_view tiff, std::span<const std::size_t> directories);

/// The offsets of all directories. Empty unless their tags lie within the file: the decoder passes
/// over those that do not, even a palette.
std::vector<std::size_t> tiffDirectories(std::string_view tiff);

} // namespace evofilter
