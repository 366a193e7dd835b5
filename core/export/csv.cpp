// A mask as comma-separated values.
#include "core/export/csv.h"

#include "core/base/names.h"

#include <fmt/format.h>

namespace evofilter {

std::string formatCsv(const FilterFile& file) {
    const Filter& filter = file.filter;
    const Mask& mask = filter.masks.front();

    // The comments hold no commas, so a spreadsheet keeps each in one cell.
    std::string text =
        fmt::format("# {}x{} correlation mask: not flipped; anchor at the centre\n"
                    "# bias: {}\n"
                    "# border: {}\n",
                    mask.size.width, mask.size.height, mask.bias, nameOf(filter.border));
    if (filter.source.scale != filter.target.scale)
        text += fmt::format("# output = {} * sum(weight * input / {}) + bias\n",
                            filter.target.scale, filter.source.scale);
    if (filter.target.clips())
        text += fmt::format("# clip: {} to {}\n", filter.target.low, filter.target.high);
    for (auto row = mask.weights.begin(); row < mask.weights.end(); row += mask.size.width)
        text += fmt::format("{}\n", fmt::join(row, row + mask.size.width, ","));
    return text;
}

} // namespace evofilter
