// The weights as a NumPy array: rows x columns, after the axes that the colour model needs.
#include "core/formats/npy.h"

#include "core/export/formats.h"

#include <fmt/format.h>

namespace evofilter {

Exported toNpy(const FilterFile& file) {
    const Filter& filter = file.filter;
    std::vector<std::size_t> shape;
    if (filter.colour == ColourModel::PerChannel)
        shape = {3};
    if (filter.colour == ColourModel::Mixing)
        shape = {filter.masks.size() / 3, 3};
    shape.push_back(filter.masks.front().size.height);
    shape.push_back(filter.masks.front().size.width);

    std::vector<double> weights;
    std::vector<double> biases;
    for (const Mask& mask : filter.masks) {
        weights.insert(weights.end(), mask.weights.begin(), mask.weights.end());
        biases.push_back(mask.bias);
    }
    return {encodeNpy(shape, weights),
            {fmt::format("The array holds only the weights. The bias is {:.6g}.",
                         fmt::join(biases, ", "))}};
}

} // namespace evofilter
