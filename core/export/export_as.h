// Exports any filter, a bare one included.
#pragma once

#include "core/export/export.h"

namespace evofilter {

/// Where the tool needs a range of values and the filter has none, takes 8 bits and says so.
Exported exportAs(const ExportFormat& format, const FilterFile& file);

} // namespace evofilter
