// The formats in which a filter can be handed to other tools.
#pragma once

#include "core/filter/filter_file.h"

#include <span>
#include <string>
#include <string_view>

namespace evofilter {

struct ExportFormat {
    /// As given to `export --format`.
    std::string_view name;
    /// For menus and help, such as "Weights as CSV".
    std::string_view title;
    /// Without the dot.
    std::string_view extension;
    std::string (*format)(const FilterFile& file);
};

/// The filter file itself comes first.
std::span<const ExportFormat> exportFormats();

/// Throws a UsageError that lists the known names.
const ExportFormat& exportFormat(std::string_view name);

} // namespace evofilter
