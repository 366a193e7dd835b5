// A kernel for ImageJ's Process > Filters > Convolve.
#include "core/base/error.h"
#include "core/export/formats.h"
#include "core/export/weight_table.h"
#include "core/fitness/resized.h"

#include <fmt/format.h>

namespace evofilter {

Exported toImageJ(const FilterFile& file) {
    constexpr std::string_view tool = "ImageJ's Convolver";
    const Filter& filter = file.filter;
    requireOneMask(filter, tool);
    requireStoredValues(filter, tool);
    WeightTable table = unitTable(filter);
    // Half a level of an integer image, or of an 8-bit copy of a float one.
    const double halfLevel = 0.5 / (filter.target.clips() ? filter.target.scale : 255);
    if (std::abs(table.biases.front()) > halfLevel)
        throw Error("{} has no bias, and this filter's is {:.4g}. Train with '--no-bias'.", tool,
                    filter.masks.front().bias);

    const int side = std::max(table.size.width, table.size.height);
    table.weights.push_back(0); // in the place of a bias
    table.weights = resized(table.weights, table.size, {side, side});
    table.weights.pop_back();
    table.size = {side, side};
    Exported kernel{formatRows(table, "", " ", "\n"), borderNote(filter, Border::Replicate, tool)};
    kernel.notes.emplace_back("Untick 'Normalize Kernel' in ImageJ.");
    return kernel;
}

} // namespace evofilter
