// The weights as a NumPy array: rows x columns, or masks x rows x columns.
#include "core/image/npy.h"

#include "core/export/formats.h"

#include <fmt/format.h>

namespace evofilter {

Exported toNpy(const FilterFile& file) {
    const std::vector<Mask>& masks = file.filter.masks;
    const auto [width, height] = masks.front().size;
    const std::array shape{masks.size(), static_cast<std::size_t>(height),
                           static_cast<std::size_t>(width)};
    std::vector<double> weights;
    std::vector<double> biases;
    for (const Mask& mask : masks) {
        weights.insert(weights.end(), mask.weights.begin(), mask.weights.end());
        biases.push_back(mask.bias);
    }
    return {encodeNpy(std::span(shape).subspan(masks.size() > 1 ? 0 : 1), weights),
            {fmt::format("The array holds only the weights. The bias is {:.6g}.",
                         fmt::join(biases, ", "))}};
}

} // namespace evofilter
