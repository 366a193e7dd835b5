// Opens a filter from whatever a user has: a filter file, a mask or a formula as text, OpenCV YAML
// or a NumPy array.
#pragma once

#include "core/base/array_of.h"
#include "core/filter/filter_file.h"

namespace evofilter {

/// Goes by the content, not by `name`, which is what an Error calls it. The result can be saved.
FilterFile parseAnyFilter(std::string_view bytes, std::string_view name);

FilterFile loadAnyFilter(const std::filesystem::path& path);

/// The usual ones, without the dot.
inline constexpr auto filterExtensions =
    arrayOf<std::string_view>({"json", "csv", "tsv", "txt", "yml", "yaml", "npy"});

/// Whether a file that came with no word on its purpose is meant as a filter. A .json may be a
/// project instead, and an .npy an image.
bool isMeantAsFilter(const std::filesystem::path& path);

} // namespace evofilter
