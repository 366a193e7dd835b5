// A kernel for ImageJ's Process > Filters > Convolve.
#include "core/base/error.h"
#include "core/export/formats.h"
#include "core/export/layer.h"
#include "core/fitness/resized.h"

#include <fmt/format.h>

namespace evofilter {

Exported toImageJ(const FilterFile& file) {
    constexpr std::string_view tool = "ImageJ's Convolver";
    const Filter& filter = file.filter;
    requireOneMask(filter, tool);
    requireStoredValues(filter, tool);
    Layer layer = unitLayer(filter);
    // Half a level of an integer image, or of an 8-bit copy of a float one.
    const double halfLevel = 0.5 / (filter.target.clips() ? filter.target.scale : 255);
    if (std::abs(layer.biases.front()) > halfLevel)
        throw Error("{} has no bias, and this filter's is {:.4g}. Train with '--no-bias'.", tool,
                    filter.masks.front().bias);

    const int side = std::max(layer.size.width, layer.size.height);
    layer.weights.push_back(0); // in the place of a bias
    layer.weights = resized(layer.weights, layer.size, {side, side});
    layer.weights.pop_back();
    layer.size = {side, side};
    Exported kernel{formatRows(layer, "", " ", "\n"), borderNote(filter, Border::Replicate, tool)};
    kernel.notes.emplace_back("Untick 'Normalize Kernel' in ImageJ.");
    return kernel;
}

} // namespace evofilter
