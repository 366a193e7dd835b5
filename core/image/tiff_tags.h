// Reads the few TIFF tags that the decoders do not pass on.
#pragma once

#include <cstdint>
#include <string_view>

namespace evofilter {

enum class TiffTag : std::uint16_t { Photometric = 262, Orientation = 274, ExtraSamples = 338 };

/// A tag's 16-bit value on the first page of a TIFF file, or in an EXIF block, which has the same
/// layout. 0 if the tag is not there.
int tiffTag(std::string_view tiff, TiffTag tag);

/// Whether the tags of all pages lie within the file. The decoder passes over those that do not,
/// even a palette.
bool tiffTagsAreWhole(std::string_view tiff);

} // namespace evofilter
