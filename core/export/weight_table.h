// A filter of any colour model as one table of weights, which is what other tools can run.
#pragma once

#include "core/filter/filter.h"

#include <span>
#include <string>
#include <string_view>

namespace evofilter {

/// Each output is the sum of a mask on each input, plus a bias. With one input, the masks run on
/// every channel alike; with three, on red, green and blue.
struct WeightTable {
    MaskSize size{};
    int outputs = 1;
    int inputs = 1;
    /// [output][input][row][column]
    std::vector<double> weights{};
    /// For each output.
    std::vector<double> biases{};
    double low = 0;
    double high = 1;

    [[nodiscard]] std::span<const double> mask(int output, int input) const {
        return std::span(weights).subspan((output * inputs + input) * size.taps(), size.taps());
    }
};

/// For values from 0 to 1, which are light itself if the filter works on that.
WeightTable unitTable(const Filter& filter);

/// From the source's sample values to the target's.
WeightTable sampleTable(const Filter& filter);

/// For a tool that takes the whole range of an integer depth as 0 to 1, wherever the filter's white
/// is. Throws an Error if `tool` would thus put sRGB's curve in the wrong place.
WeightTable fullRangeTable(const Filter& filter, std::string_view tool);

/// For a filter with a divisor: its whole numbers, with the term that rounds left out of the bias.
WeightTable wholeTable(const Filter& filter);

/// The weights as lines of text, one for each row of a mask.
std::string formatRows(const WeightTable& table, std::string_view before, std::string_view between,
                       std::string_view after);

/// Each throws an Error that says what `tool` lacks.
void requireOneMask(const Filter& filter, std::string_view tool);
void requireStoredValues(const Filter& filter, std::string_view tool);
void requireIntegerImages(const Filter& filter, std::string_view tool);

/// Says that the edges will differ, unless the tool's rule is the filter's.
std::vector<std::string> borderNote(const Filter& filter, Border toolsRule, std::string_view tool);

} // namespace evofilter
