// One function for each tool that a filter can be exported to; each has a file of its own.
// They throw an Error for a filter that the tool cannot express.
#pragma once

#include "core/export/export.h"

namespace evofilter {

Exported toC(const FilterFile& file);
Exported toCoe(const FilterFile& file);
Exported toCsv(const FilterFile& file);
Exported toFfmpeg(const FilterFile& file);
Exported toGimp(const FilterFile& file);
Exported toGlsl(const FilterFile& file);
Exported toHeatMap(const FilterFile& file);
Exported toImageJ(const FilterFile& file);
Exported toImageMagick(const FilterFile& file);
Exported toMatlab(const FilterFile& file);
Exported toNpy(const FilterFile& file);
Exported toOpenCv(const FilterFile& file);
Exported toPython(const FilterFile& file);
Exported toPyTorch(const FilterFile& file);

Exported programToC(const FilterFile& file);
Exported programToFfmpeg(const FilterFile& file);
Exported programToGlsl(const FilterFile& file);
Exported programToPython(const FilterFile& file);

} // namespace evofilter
