// The parts that generated C and GLSL have in common.
#pragma once

#include "core/base/array_of.h"
#include "core/filter/filter.h"

#include <string_view>

namespace evofilter {

/// The body of `int inside(int i, int size)`, which gives the index that stands in for `i`, or -1
/// for a zero. It never takes the remainder of a negative number, which GLSL leaves undefined.
constexpr std::string_view borderStatements(Border border) {
    return arrayOf<std::string_view>(
        {"    if (size == 1) return 0;\n"
         "    i = (i < 0 ? -i : i) % (2 * size - 2);\n"
         "    return i < size ? i : 2 * size - 2 - i;\n",
         "    i = (i < 0 ? -i - 1 : i) % (2 * size);\n"
         "    return i < size ? i : 2 * size - 1 - i;\n",
         "    return i < 0 ? 0 : i < size ? i : size - 1;\n",
         "    return i < 0 ? size - 1 - (-i - 1) % size : i % size;\n",
         "    return i < 0 || i >= size ? -1 : i;\n"})[static_cast<std::size_t>(border)];
}

constexpr std::string_view sampleType(Depth depth) {
    return std::array{"uint8_t", "uint16_t", "float"}[static_cast<std::size_t>(depth)];
}

/// A sentence for the C function's comment.
inline std::string_view channelsInC(const Filter& filter) {
    if (filter.colour == ColourModel::Shared)
        return "Each of the channels is filtered alike.";
    return outputChannels(filter, 3) == 1 ? "The input is RGB, and the output grey."
                                          : "The input is RGB, and the output RGB.";
}

/// sRGB's curve and its inverse, as expressions in `v`.
inline constexpr std::string_view toLinearInC =
    "v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4)";
inline constexpr std::string_view toStoredInC =
    "v <= 0.0031308 ? 12.92 * v : 1.055 * pow(v, 1.0 / 2.4) - 0.055";

} // namespace evofilter
