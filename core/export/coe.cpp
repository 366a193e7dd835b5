// A Xilinx coefficient file, with what the rest of the circuit needs in its comments.
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/export/formats.h"
#include "core/export/layer.h"

#include <bit>
#include <cmath>
#include <fmt/format.h>

namespace evofilter {

namespace {

int signedBits(double lowest, double highest) {
    return 1 + static_cast<int>(std::bit_width(
                   static_cast<std::uint64_t>(std::max({highest, -lowest - 1, 0.0}))));
}

} // namespace

Exported toCoe(const FilterFile& file) {
    const Filter& filter = file.filter;
    requireOneMask(filter, "A .coe file");
    if (filter.divisor == 0)
        throw Error("A .coe file holds whole numbers. Train with '--integer DIVISOR'.");
    Layer layer = sampleLayer(filter);
    const double bias = std::round(layer.biases.front() * filter.divisor) + 0.0;
    const int half = filter.rounding == Rounding::Nearest ? filter.divisor / 2 : 0;

    // The extremes of any partial sum, in whatever order the terms are added.
    double lowest = std::min(0.0, bias + half);
    double highest = std::max(0.0, bias + half);
    for (double& weight : layer.weights) {
        weight = std::round(weight * filter.divisor) + 0.0;
        (weight < 0 ? lowest : highest) += weight * nominalScale(filter.source.depth);
    }
    const auto [least, most] = std::ranges::minmax(layer.weights);
    const auto divisor = static_cast<unsigned>(filter.divisor);
    std::string rows = formatRows(layer, "", ", ", ",\n");
    rows.replace(rows.size() - 2, 1, ";");
    return {fmt::format(
        "; {}x{} correlation mask, not flipped: row by row from the top left\n"
        "; output = saturate(floor((sum(weight * input) + bias + {}) / {})), from {} to {}\n"
        "; bias: {:.0f}\n; shift: {}\n; coefficient width: {} bits, signed\n"
        "; accumulator width: {} bits, signed\n; border: {}\nradix=10;\ncoefdata=\n{}",
        layer.size.width, layer.size.height, half, divisor, layer.low, layer.high, bias,
        std::has_single_bit(divisor) ? fmt::to_string(std::countr_zero(divisor)) : "none; divide",
        signedBits(least, most), signedBits(lowest, highest), nameOf(filter.border), rows)};
}

} // namespace evofilter
