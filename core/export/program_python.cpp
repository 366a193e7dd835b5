// A program as a runnable script on NumPy. Its terminals take the same FP32 steps as SwatchMaker's.
#include "core/base/names.h"
#include "core/export/formats.h"
#include "core/export/listing.h"
#include "core/export/python_script.h"
#include "core/export/weight_table.h"
#include "core/image/colour.h"

#include <fmt/format.h>

namespace evofilter {
namespace {

constexpr auto pattern = R"("""Written by evofilter. Usage: python filter.py INPUT OUTPUT"""

import sys

import cv2
import numpy as np

f32 = np.float32  # in other precisions, ties would fall differently
MARGIN = {margin}
{tables}{definitions}

{formula}def program(planes, own, channel, white):
    """All planes have a margin. `own` is the one that p and the statistics read."""
{body}    return value


@np.errstate(all="ignore")
def apply(image):
    """Takes rows x columns, or rows x columns x 3 as red, green and blue."""
    white = f32({white})
    samples = np.nan_to_num(np.atleast_3d(image).astype(f32), posinf=0, neginf=0)
    rows, columns, channels = samples.shape
    samples = np.pad(samples.clip(-{largest}, {largest}), [(MARGIN, MARGIN)] * 2 + [(0, 0)], "{border}")
    values = np.empty((rows, columns, {outputs}), f32)
    for top in range(0, rows, 32):  # in bands, which bounds the memory that windows take
        band = samples[top : top + 32 + 2 * MARGIN]
        planes = [band[..., c % channels].copy() for c in range(max(channels, 3))]
        for c in range(values.shape[2]):
            values[top : top + 32, :, c] = program(planes, {own}, c, white)
    values = (values * f32({targetScale})){clip}
    return {result}.astype(np.{targetType})


{main})";

constexpr auto functions = std::to_array<std::pair<const char*, const char*>>({
    {"limited", "(a):\n    return np.clip(a, f32(-{largest}), f32({largest}))"},
    {"divided", "(a, b):\n    return np.where(abs(b) < f32({smallest}), f32(0), limited(a / b))"},
    {"above", "(a, b):\n    return (a > b).astype(f32)"},
    {"root", "(a):\n    return np.sqrt(abs(a))"},
    {"choose", "(test, a, b):\n    return np.where(test > 0, a, b)"},
    {"luma", "(planes):\n    return sum(w * p.astype(float) for w, p in zip([{luma}], "
             "planes)).astype(f32)"},
    {"shifted", R"((plane, x, y):
    rows, columns = plane.shape
    return plane[MARGIN + y : rows - MARGIN + y, MARGIN + x : columns - MARGIN + x])"},
    {"window", R"((plane, width, height, x, y):
    across = range(x - width // 2, x + width // 2 + 1)
    down = range(y - height // 2, y + height // 2 + 1)
    return [shifted(plane, i, j) for j in down for i in across])"},
    {"weighted", R"((weights, values, total=f32(0)):
    for weight, value in zip(weights, values):
        total = (value.astype(float) * f32(weight) + total).astype(f32)
    return total)"},
    {"median", "(values):\n    return np.sort(np.stack(values, -1))[..., len(values) // 2]"},
    {"deviation", R"((values):
    differences = [value - values[len(values) // 2] for value in values]
    mean = sum(differences) / f32(len(values))
    squares = weighted(differences, differences) / f32(len(values))
    return root(weighted([-mean], [mean], squares)))"},
    {"linear_at", R"((planes, channel, white, x, y):
    values = [value for plane in planes for value in window(plane, {width}, {height}, x, y)]
    output = channel % len(BIASES)
    return limited(weighted(WEIGHTS[output], values, f32(BIASES[output] * float(white))) / white))"},
});

constexpr Spelling python{"f32({})", "    {} = {}\n", "np.minimum", "np.maximum", "abs"};

std::string sobelName(const Input& input) {
    return fmt::format("SOBEL_{}{}", input.statistic == Statistic::GradientX ? 'X' : 'Y',
                       input.side);
}

std::string read(const Filter& filter, const Node& node) {
    const Input& input = inputTable[node.input];
    const std::string offset = fmt::format("{}, {}", +node.dx, +node.dy);
    const std::string window = fmt::format("window(own, {0}, {0}, {1})", input.side, offset);
    switch (input.statistic) {
    case Statistic::Value: return fmt::format("shifted(own, {}) / white", offset);
    case Statistic::Linear:
        return fmt::format("linear_at({}, channel, white, {})",
                           filter.colour == ColourModel::Mixing ? "planes" : "[own]", offset);
    case Statistic::Mean:
        return fmt::format("sum({}) / (f32({}) * white)", window, input.side * input.side);
    case Statistic::Median: return fmt::format("median({}) / white", window);
    case Statistic::Min: return fmt::format("np.min({}, 0) / white", window);
    case Statistic::Max: return fmt::format("np.max({}, 0) / white", window);
    case Statistic::Deviation: return fmt::format("deviation({}) / white", window);
    case Statistic::GradientX:
    case Statistic::GradientY:
        return fmt::format("weighted({}, {}) / (f32({}) * white)", sobelName(input), window,
                           windowWeights(input).divisor);
    default:
        return fmt::format("shifted(planes[{}], {}) / white", colourOf(input).value_or(0), offset);
    }
}

template <typename Number>
std::string rowsOf(const std::vector<Number>& weights, int columns) {
    std::string rows;
    for (auto row = weights.begin(); row < weights.end(); row += columns)
        rows += fmt::format("    {},\n", fmt::join(row, row + columns, ", "));
    return rows;
}

std::string tablesFor(const Filter& filter) {
    const Reaches reaches = reachesOf(filter.program);
    std::string tables;
    for (int index = 0; index < inputCount; ++index)
        if (const Input& input = inputTable[index];
            reaches[index] >= 0 && input.statistic >= Statistic::GradientX)
            tables += fmt::format("{} = [\n{}]\n", sobelName(input),
                                  rowsOf(windowWeights(input).weights, input.side));
    if (reaches[inputIndex(Statistic::Linear)] < 0)
        return tables;
    std::string rows;
    for (const Mask& mask : filter.masks)
        rows += rowsOf(mask.weights, mask.size.width);
    return tables +
           fmt::format("BIASES = [{}]\nWEIGHTS = np.array([\n{}]).reshape(len(BIASES), -1)\n",
                       fmt::join(unitTable(filter).biases, ", "), rows);
}

std::vector<Definition> definitions(MaskSize mask) {
    using namespace fmt::literals;
    std::vector<Definition> all;
    all.reserve(functions.size());
    for (const auto& [name, text] : functions)
        all.push_back(
            {name,
             fmt::format("\n\ndef {}{}\n", name,
                         fmt::format(fmt::runtime(text), "largest"_a = largestValue,
                                     "smallest"_a = smallestDivisor,
                                     "luma"_a = fmt::format("{}", fmt::join(lumaWeights, ", ")),
                                     "width"_a = mask.width, "height"_a = mask.height))});
    return all;
}

} // namespace

Exported programToPython(const FilterFile& file) {
    const Filter& filter = file.filter;
    constexpr std::array borders{"reflect", "symmetric", "edge", "wrap", "constant"};
    const ValueRange& target = filter.target;
    const MaskSize size = footprint(filter);
    const std::string own = readsLuma(filter) ? "luma(planes)" : "planes[c]";
    const std::string body =
        formatListing(filter.program, python, [&](const Node& node) { return read(filter, node); });
    using namespace fmt::literals;
    return {fmt::format(
        fmt::runtime(pattern), "margin"_a = std::max(size.width, size.height) / 2,
        "tables"_a = tablesFor(filter),
        "definitions"_a = definitionsFor(body + own, definitions(filter.masks.front().size)),
        "formula"_a = formulaComment(filter.program, "# "), "body"_a = body,
        "white"_a = whiteInPython(filter.source), "largest"_a = largestValue,
        "border"_a = borders[static_cast<std::size_t>(filter.border)],
        "outputs"_a = filter.colour == ColourModel::Shared
                          ? "channels"
                          : fmt::to_string(outputChannels(filter, 3)),
        "own"_a = own, "targetScale"_a = target.scale,
        "clip"_a = target.clips() ? fmt::format(".clip({}, {})", target.low, target.high) : "",
        "result"_a = target.depth == Depth::Float32 ? "values" : "values.round()",
        "targetType"_a = nameOf(target.depth), "main"_a = scriptMain(filter))};
}

} // namespace evofilter
