// A filter of any colour model as one table of weights.
#include "core/export/weight_table.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/image/colour.h"
#include "core/import/mask_edits.h"

#include <fmt/format.h>

namespace evofilter {
namespace {

double weightOf(const Filter& filter, int output, int input, int tap) {
    const double own = output == input ? 1 : 0;
    const double centre = tap == filter.masks.front().size.taps() / 2 ? 1 : 0;
    switch (filter.colour) {
    case ColourModel::Luma:
        return lumaWeights[input] * (filter.masks.front().weights[tap] - centre) + own * centre;
    case ColourModel::Mixing: return filter.masks[3 * output + input].weights[tap];
    default: return own * filter.masks[output].weights[tap];
    }
}

WeightTable tableOf(const Filter& filter, double weightGain, double outputGain) {
    const bool mixing = filter.colour == ColourModel::Mixing;
    const int inputs = filter.colour == ColourModel::Shared ? 1 : 3;
    WeightTable table{.size = filter.masks.front().size,
                      .outputs = mixing ? static_cast<int>(filter.masks.size()) / 3 : inputs,
                      .inputs = inputs,
                      .low = filter.target.low * outputGain,
                      .high = filter.target.high * outputGain};
    for (int output = 0; output < table.outputs; ++output) {
        double bias = mixing ? 0 : filter.masks[output % filter.masks.size()].bias;
        for (int input = 0; input < inputs; ++input) {
            bias += mixing ? filter.masks[3 * output + input].bias : 0;
            for (int tap = 0; tap < table.size.taps(); ++tap)
                table.weights.push_back(weightGain * weightOf(filter, output, input, tap) + 0.0);
        }
        table.biases.push_back(bias * outputGain);
    }
    return table;
}

} // namespace

WeightTable unitTable(const Filter& filter) {
    WeightTable table = tableOf(filter, 1, 1 / filter.target.scale);
    if (filter.linearLight) {
        table.low = toLinear(table.low);
        table.high = toLinear(table.high);
    }
    return table;
}

WeightTable sampleTable(const Filter& filter) {
    return tableOf(filter, filter.target.scale / filter.source.scale, 1);
}

WeightTable fullRangeTable(const Filter& filter, std::string_view tool) {
    requireIntegerImages(filter, tool);
    const double sourceWhite = filter.source.scale / nominalScale(filter.source.depth);
    const double targetWhite = filter.target.scale / nominalScale(filter.target.depth);
    if (sourceWhite == 1 && targetWhite == 1)
        return unitTable(filter);
    if (filter.linearLight)
        throw Error("{} takes the largest sample value as white, and this filter works in linear "
                    "light with another white.",
                    tool);
    return tableOf(filter, targetWhite / sourceWhite, targetWhite / filter.target.scale);
}

WeightTable wholeTable(const Filter& filter) {
    Filter whole = filter;
    for (std::size_t mask = 0; mask < filter.masks.size(); ++mask)
        whole.masks[mask] = writtenMask(filter, mask);
    return tableOf(whole, 1, 1);
}

std::string formatRows(const WeightTable& table, std::string_view before, std::string_view between,
                       std::string_view after) {
    std::string text;
    for (auto row = table.weights.begin(); row < table.weights.end(); row += table.size.width)
        text += fmt::format("{}{:.10g}{}", before, fmt::join(row, row + table.size.width, between),
                            after);
    return text;
}

void requireOneMask(const Filter& filter, std::string_view tool) {
    if (filter.colour != ColourModel::Shared)
        throw Error("{} takes one mask for all channels, and this filter's colour model is '{}'. "
                    "Train with '--colour shared', or export code such as python or c.",
                    tool, nameOf(filter.colour));
}

void requireStoredValues(const Filter& filter, std::string_view tool) {
    if (filter.linearLight)
        throw Error("{} filters the stored values, and this filter works in linear light.", tool);
}

void requireIntegerImages(const Filter& filter, std::string_view tool) {
    if (filter.source.depth == Depth::Float32 || filter.target.depth == Depth::Float32)
        throw Error("{} clips to an integer range, and this filter is for float images.", tool);
}

std::vector<std::string> borderNote(const Filter& filter, Border toolsRule, std::string_view tool) {
    const MaskSize size = filter.masks.front().size;
    if (filter.border == toolsRule || size.taps() == 1)
        return {};
    return {fmt::format("{} has no '{}' border, so the outermost {} pixels will differ.", tool,
                        nameOf(filter.border), std::max(size.width, size.height) / 2)};
}

} // namespace evofilter
