// Masks in a NumPy array.
#include "core/import/mask_array.h"

#include "core/base/error.h"
#include "core/formats/npy.h"

#include <fmt/format.h>

#include <algorithm>

namespace evofilter {

MaskText parseMaskArray(std::string_view bytes) {
    const NpyArray array = parseNpy(bytes);
    std::vector<std::size_t> shape = array.shape;
    if (shape.size() == 3)
        shape.insert(shape.begin() + 1, 1);
    while (shape.size() < 4)
        shape.insert(shape.begin(), 1);
    const auto isChannels = [](std::size_t count) { return count == 1 || count == 3; };
    if (array.shape.empty() || shape.size() > 4 || !isChannels(shape[0]) || !isChannels(shape[1]))
        throw Error("The array's shape is ({}). Masks are (rows, columns), (3, rows, columns), or "
                    "(outputs, 3, rows, columns) to mix colours.",
                    fmt::join(array.shape, ", "));
    const MaskSize size = checkedMaskSize(shape[3], shape[2]);
    const std::vector<double> weights = array.values();
    if (!std::ranges::all_of(weights, [](double weight) { return std::isfinite(weight); }))
        throw Error("The array holds NaN or infinity.");

    MaskText result;
    for (auto first = weights.begin(); first < weights.end(); first += size.taps())
        result.masks.push_back({size, {first, first + size.taps()}});
    result.names.resize(result.masks.size());
    if (shape[1] == 3)
        result.colour = ColourModel::Mixing;
    return result;
}

} // namespace evofilter
