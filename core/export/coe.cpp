// A Xilinx coefficient file, with what the rest of the circuit needs in its comments.
#include "core/base/error.h"
#include "core/base/names.h"
#include "core/export/formats.h"
#include "core/export/weight_table.h"
#include "core/filter/integer_mask.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>

namespace evofilter {

namespace {

int signedBits(double lowest, double highest) {
    return 1 + static_cast<int>(std::bit_width(
                   static_cast<std::uint64_t>(std::max({highest, -lowest - 1, 0.0}))));
}

/// A 16-bit file does not say that it holds 12-bit data, but a target that clips at 4095 does. The
/// source is then taken to be of the same kind, if training saw it go no higher.
double largestInputOf(const Filter& filter) {
    const double declared = std::min(filter.source.high, filter.source.scale);
    const double clip = filter.target.high;
    const bool fewerBits =
        filter.target.depth == Depth::UInt16 && !filter.trainedOn.levels.empty() &&
        std::has_single_bit(static_cast<unsigned>(clip) + 1) &&
        std::ranges::all_of(filter.trainedOn.levels,
                            [&](const Levels& levels) { return levels.highest <= clip; });
    return fewerBits ? std::min(declared, clip) : declared;
}

} // namespace

Exported toCoe(const FilterFile& file) {
    const Filter& filter = file.filter;
    requireOneMask(filter, "A .coe file");
    if (filter.divisor == 0)
        throw Error("A .coe file holds whole numbers. Train with '--integer DIVISOR'.");
    const WeightTable table = wholeTable(filter);
    const double bias = table.biases.front();
    const bool toFloats = filter.target.depth == Depth::Float32;
    const int half = toFloats ? 0 : roundingTerm(filter.divisor, filter.rounding);
    const double largestInput = largestInputOf(filter);

    // The extremes of any partial sum, in whatever order the terms are added.
    double lowest = std::min(0.0, bias + half);
    double highest = std::max(0.0, bias + half);
    for (const double weight : table.weights)
        (weight < 0 ? lowest : highest) += weight * largestInput;
    std::string output =
        toFloats
            ? fmt::format("(sum(weight * input) + bias) / {} * {} / {}", filter.divisor,
                          filter.target.scale, filter.source.scale)
            : fmt::format("floor((sum(weight * input) + bias + {}) / {})", half, filter.divisor);
    if (filter.target.clips())
        output = fmt::format("saturate({}), from {} to {}", output, table.low, table.high);
    const auto [least, most] = std::ranges::minmax(table.weights);
    const auto divisor = static_cast<unsigned>(filter.divisor);
    std::string rows = formatRows(table, "", ", ", ",\n");
    rows.replace(rows.size() - 2, 1, ";");
    return {fmt::format(
        "; {}x{} correlation mask, not flipped: row by row, each from the left\n"
        "; input: from 0 to {}, for which the accumulator is sized\n; output = {}\n"
        "; bias: {:.0f}\n; shift: {}\n; coefficient width: {} bits, signed\n"
        "; accumulator width: {} bits, signed\n; border: {}\nradix=10;\ncoefdata=\n{}",
        table.size.width, table.size.height, largestInput, output, bias,
        std::has_single_bit(divisor) ? fmt::to_string(std::countr_zero(divisor)) : "none; divide",
        signedBits(least, most), signedBits(lowest, highest), nameOf(filter.border), rows)};
}

} // namespace evofilter
