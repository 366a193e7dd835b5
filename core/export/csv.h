// A filter's masks as comma-separated values.
#pragma once

#include "core/filter/filter_file.h"

namespace evofilter {

/// The export `csv`, also of masks that only feed a program: their rows, mask after mask. All else
/// is on `#` lines, which numpy.loadtxt and its like skip.
std::string formatCsv(FilterFile file);

/// Those of the `#` lines that are about the whole filter. parseMaskText reads them back.
std::string usageComments(const Filter& filter);

} // namespace evofilter
