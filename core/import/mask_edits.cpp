// Changes that a person makes to a filter's masks.
#include "core/import/mask_edits.h"

#include "core/base/error.h"
#include "core/filter/integer_mask.h"

#include <algorithm>

namespace evofilter {
namespace {

bool isWhole(double value) {
    return std::abs(value - std::round(value)) < 1e-6;
}

bool isWhole(const Mask& mask) {
    return std::ranges::all_of(mask.weights, [](double weight) { return isWhole(weight); });
}

double gainOf(const Filter& filter) {
    return filter.target.scale / filter.source.scale;
}

bool allowsDivisor(const Filter& filter) {
    return filter.colour != ColourModel::Luma && !filter.linearLight &&
           filter.source.depth != Depth::Float32 &&
           (filter.target.depth == Depth::Float32 || gainOf(filter) == 1);
}

Mask dividedBy(Mask mask, int divisor, double gain) {
    for (double& weight : mask.weights)
        weight = weight / divisor + 0.0; // never -0
    mask.bias = realBias(mask.bias, divisor, gain);
    return mask;
}

Mask multipliedBy(Mask mask, int divisor, double gain) {
    for (double& weight : mask.weights)
        weight *= divisor;
    mask.bias *= divisor / gain;
    return mask;
}

double checked(double value, int divisor, std::int64_t largestWhole) {
    const double largest =
        divisor > 0 ? static_cast<double>(largestWhole) : std::numeric_limits<float>::max();
    if (!(std::abs(value) <= largest))
        throw Error("{:g} is too large: this mask takes up to {:.13g}.", value, largest);
    if (divisor > 0 && !isWhole(value))
        throw Error("This mask takes whole numbers over {0}, and {1:g} over {0} is not one.",
                    divisor, value);
    return divisor > 0 ? std::round(value) : value;
}

Mask padded(const Mask& mask, MaskSize size) {
    Mask larger{size, std::vector<double>(size.taps()), mask.bias};
    const int left = (size.width - mask.size.width) / 2;
    const int top = (size.height - mask.size.height) / 2;
    for (int y = 0; y < mask.size.height; ++y)
        for (int x = 0; x < mask.size.width; ++x)
            larger.weights[(top + y) * size.width + left + x] = mask.at(x, y);
    return larger;
}

Mask fromWritten(const Filter& filter, Mask mask) {
    for (double& weight : mask.weights)
        weight = checked(weight, filter.divisor, largestWholeWeight);
    mask.bias = checked(mask.bias, filter.divisor, largestWholeBias);
    return filter.divisor > 0 ? dividedBy(mask, filter.divisor, gainOf(filter)) : mask;
}

Filter withOneSize(Filter filter) {
    MaskSize size;
    for (const Mask& mask : filter.masks)
        size = {std::max(size.width, mask.size.width), std::max(size.height, mask.size.height)};
    if (filter.masks.size() * size.taps() > limits::filterWeights)
        throw Error("{} masks of {} × {} are more than the {} weights that a filter can have.",
                    filter.masks.size(), size.width, size.height, limits::filterWeights);
    for (Mask& mask : filter.masks)
        mask = padded(mask, size);
    return filter;
}

/// One of the text's masks, in the form in which the filter's are written.
Mask rewritten(const Filter& filter, const Mask& mask, int divisor) {
    if (divisor == filter.divisor || (divisor == 0 && isWhole(mask)))
        return mask;
    const Mask real = divisor > 0 ? dividedBy(mask, divisor, gainOf(filter)) : mask;
    return filter.divisor > 0 ? multipliedBy(real, filter.divisor, gainOf(filter)) : real;
}

} // namespace

Mask writtenMask(const Filter& filter, std::size_t mask) {
    if (filter.divisor == 0)
        return filter.masks[mask];
    const IntegerMask whole = integerMask(filter, filter.masks[mask]);
    return {
        whole.size, {whole.weights.begin(), whole.weights.end()}, static_cast<double>(whole.bias)};
}

Filter withWrittenMask(Filter filter, std::size_t mask, const Mask& written) {
    filter.masks[mask] = fromWritten(filter, written);
    return withOneSize(std::move(filter));
}

Filter withMaskText(Filter filter, std::size_t mask, const MaskText& text) {
    const std::size_t count = text.masks.size();
    const bool all = count == filter.masks.size();
    if (!all && count > 1)
        throw Error("The text has {} masks and the filter has {}. Take one mask at a time.", count,
                    filter.masks.size());
    if (all) {
        filter.border = text.border.value_or(filter.border);
        const auto whole = [](const Mask& each) { return isWhole(each) && isWhole(each.bias); };
        if (text.divisor > 0 && allowsDivisor(filter) && std::ranges::all_of(text.masks, whole)) {
            filter.divisor = text.divisor;
            filter.rounding = text.rounding.value_or(filter.rounding);
        }
    }
    const bool turned =
        (text.rowOrder() == RowOrder::Unstated ? filter.trainedOn.rows : text.rowOrder()) ==
        RowOrder::BottomUp;
    const std::vector<Mask> upright = turned ? upsideDown({.masks = text.masks}).masks : text.masks;
    for (std::size_t i = 0; i < count; ++i) {
        if (count > 1 && text.names[i] != maskName(filter, i))
            throw Error("Mask {} is '{}' in the text, but '{}' in the filter.", i + 1,
                        text.names[i], maskName(filter, i));
        filter.masks[all ? i : mask] =
            fromWritten(filter, rewritten(filter, upright[i], text.divisor));
    }
    return withOneSize(std::move(filter));
}

} // namespace evofilter
