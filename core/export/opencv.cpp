// The arguments of cv::filter2D, as YAML for cv::FileStorage.
#include "core/export/csv.h"
#include "core/export/formats.h"
#include "core/export/weight_table.h"
#include "core/import/mask_yaml.h"

#include <fmt/format.h>

namespace evofilter {

Exported toOpenCv(const FilterFile& file) {
    constexpr std::string_view tool = "OpenCV's filter2D";
    const Filter& filter = file.filter;
    requireOneMask(filter, tool);
    requireStoredValues(filter, tool);
    const Border border = filter.border == Border::Wrap ? Border::Reflect101 : filter.border;
    const WeightTable table = sampleTable(filter);
    Exported yaml{
        fmt::format(
            "%YAML:1.0\n---\nkernel: !!opencv-matrix\n   rows: {}\n   cols: {}\n   dt: d\n"
            "   data: [ {:.16e} ]\ndelta: {:.16e}\nborderType: {}\n"
            "# For evofilter. Any divisor or change of scale is already in the numbers.\n{}",
            table.size.height, table.size.width, fmt::join(table.weights, ",\n           "),
            table.biases.front(), openCvBorders[static_cast<std::size_t>(border)],
            usageComments(filter)),
        borderNote(filter, border, tool)};
    if (table.low > nominalRange(filter.target.depth).low ||
        table.high < nominalRange(filter.target.depth).high)
        yaml.notes.push_back(
            fmt::format("Clamp its output from {} to {} yourself.", table.low, table.high));
    return yaml;
}

} // namespace evofilter
