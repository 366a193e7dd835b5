// The files that belong with an image: ENVI's header and data, and world files. Each is found by
// its name alone, in the image's own folder.
#pragma once

#include "core/base/array_of.h"

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace evofilter {

/// The usual ones. Data of any other is known by its size.
inline constexpr auto enviDataExtensions =
    arrayOf<std::string_view>({"img", "dat", "raw", "bin", "bsq", "bil", "bip"});

/// cube.img.hdr or cube.hdr for cube.img. Empty if there is none.
std::filesystem::path enviHeaderFor(const std::filesystem::path& data);

/// Throws an Error that gives the cause if there is none, or more than one.
std::filesystem::path enviDataFor(const std::filesystem::path& header);

/// The transform in a world file, such as map.tfw for map.tif, if there is one.
std::optional<std::array<double, 6>> worldFileFor(const std::filesystem::path& image);

/// The file of that name, and all that are read with it.
std::vector<std::filesystem::path> filesBehind(const std::filesystem::path& name);

} // namespace evofilter
