// The filter file: versioned JSON that holds a filter and how it was made.
#pragma once

#include "core/filter/filter.h"
#include "core/filter/scores.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace evofilter {

struct FilterFile {
    Filter filter{};
    /// The settings that trained it, by name, as they would be typed after a flag.
    std::map<std::string, std::string> settings{};
    std::optional<Scores> scores{};

    bool operator==(const FilterFile&) const = default;
};

std::string formatFilterFile(const FilterFile& file);

/// Checks every field. `name` is what an Error calls the text.
FilterFile parseFilterFile(std::string_view text, std::string_view name);

FilterFile loadFilterFile(const std::filesystem::path& path);
/// Throws a UsageError if a file is there that holds anything else.
void requireNothingButAFilter(const std::filesystem::path& path);
void saveFilterFile(const std::filesystem::path& path, const FilterFile& file);

} // namespace evofilter
