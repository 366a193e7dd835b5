// The formats in which a filter can be handed to other tools.
#include "core/export/export.h"

#include "core/base/text.h"
#include "core/export/csv.h"

#include <array>

namespace evofilter {

std::span<const ExportFormat> exportFormats() {
    static constexpr auto formats = std::to_array<ExportFormat>({
        {"json", "Filter file", "json", formatFilterFile},
        {"csv", "Weights as CSV", "csv", formatCsv},
    });
    return formats;
}

const ExportFormat& exportFormat(std::string_view name) {
    return entryNamed(exportFormats(), name, "export format");
}

} // namespace evofilter
