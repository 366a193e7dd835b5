// Exports any filter, a bare one included.
#include "core/export/export_as.h"

#include "core/filter/bare_mask.h"

#include <algorithm>

namespace evofilter {

Exported exportAs(const ExportFormat& format, const FilterFile& file) {
    constexpr auto rangeless =
        std::to_array<std::string_view>({"json", "csv", "npy", "opencv", "png"});
    if (!isBare(file.filter) || std::ranges::count(rangeless, format.name) > 0)
        return format.format(file);
    Exported exported =
        format.format({.filter = fittedTo(file.filter, nominalRange(Depth::UInt8))});
    exported.notes.emplace_back("The filter has no depth, so this is for 8-bit images. For others, "
                                "give its text a line such as '# depth: uint16'.");
    return exported;
}

} // namespace evofilter
