// What ImageJ and OME write into a TIFF's description: which directory is which channel and page.
#pragma once

#include "core/formats/codecs.h"

namespace evofilter::codecs {

struct Hyperstack {
    Microscopy microscopy{};
    /// How many directories make one page.
    std::size_t channels = 1;
    /// The number of each one's directory: channel by channel, then slices, then frames.
    std::vector<std::size_t> directories{};
    /// The channels' names and calibration, and the series that the file has.
    Metadata metadata{};
};

/// Nothing for any other description. `part` chooses among the series of an OME file.
std::optional<Hyperstack> parseHyperstack(const std::string& description, std::string_view part);

/// For an image from a microscope, whose pages are each written as `channels` directories.
std::string describeHyperstack(const Image& image, int channels);

} // namespace evofilter::codecs
