// The formats in which a filter can be handed to other tools.
#pragma once

#include "core/filter/filter_file.h"

#include <span>
#include <string>
#include <string_view>

namespace evofilter {

struct Exported {
    std::string bytes{};
    /// Sentences on how the tool will differ from `apply`, or on what to do there.
    std::vector<std::string> notes{};
};

/// How a tool sees a FITS image, whose file begins with the bottom row.
struct FitsRows {
    /// As an array in the file's order, and not as an upright picture.
    bool asStored = false;
    /// What starts a comment, if the export is code that should then say so.
    std::string_view comment{};
};

struct ExportFormat {
    /// As given to `export --format`.
    std::string_view name;
    /// For menus and help, such as "Weights as CSV".
    std::string_view title;
    /// Without the dot.
    std::string_view extension;
    FitsRows fitsRows;
    Exported (*formatMasks)(const FilterFile& file);
    /// Null if the tool has only masks.
    Exported (*formatProgram)(const FilterFile& file) = nullptr;
    bool isText = true;

    /// Throws an Error, with the reason, for a filter that the tool cannot express.
    Exported format(const FilterFile& file) const; // NOLINT(modernize-use-nodiscard)
};

/// The filter file itself comes first.
std::span<const ExportFormat> exportFormats();

/// Throws a UsageError that lists the known names.
const ExportFormat& exportFormat(std::string_view name);

} // namespace evofilter
