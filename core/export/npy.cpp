// The weights as a NumPy array: rows x columns, or masks x rows x columns.
#include "core/export/formats.h"

#include <bit>
#include <fmt/format.h>

namespace evofilter {

Exported toNpy(const FilterFile& file) {
    static_assert(std::endian::native == std::endian::little);
    const std::vector<Mask>& masks = file.filter.masks;
    const auto [width, height] = masks.front().size;
    std::string header =
        fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}{}, {})}}",
                    masks.size() > 1 ? fmt::format("{}, ", masks.size()) : "", height, width);
    constexpr std::size_t headerLength = 118; // with the ten bytes before it, a multiple of 64
    header.resize(headerLength - 1, ' ');
    std::string bytes = fmt::format("\x93NUMPY{:c}{:c}{:c}{:c}{}\n", 1, 0, headerLength, 0, header);

    std::vector<double> biases;
    for (const Mask& mask : masks) {
        bytes.append(reinterpret_cast<const char*>(mask.weights.data()),
                     mask.weights.size() * sizeof(double));
        biases.push_back(mask.bias);
    }
    return {bytes,
            {fmt::format("The array holds only the weights. The bias is {:.6g}.",
                         fmt::join(biases, ", "))}};
}

} // namespace evofilter
