// A filter's masks as comma-separated values.
#include "core/export/csv.h"

#include "core/base/names.h"
#include "core/export/formats.h"
#include "core/filter/bare_mask.h"
#include "core/filter/integer_mask.h"
#include "core/image/colour.h"

#include <fmt/format.h>

// The comments hold no commas, so a spreadsheet keeps each in one cell.

namespace evofilter {
namespace {

std::string arithmeticOf(const Filter& filter) {
    const double source = filter.source.scale;
    const double target = filter.target.scale;
    if (filter.divisor == 0)
        return source == target || filter.linearLight
                   ? ""
                   : fmt::format("# output = {} * sum(weight * input / {}) + bias\n", target,
                                 source);
    const std::string divisor = fmt::format("# divisor: {}\n# output = ", filter.divisor);
    if (filter.target.depth != Depth::Float32)
        return divisor + fmt::format("floor((sum(weight * input) + bias + {}) / {})\n",
                                     roundingTerm(filter.divisor, filter.rounding), filter.divisor);
    return divisor + fmt::format("(sum(weight * input) + bias) / {}{}\n", filter.divisor,
                                 source == target ? "" : fmt::format(" * {} / {}", target, source));
}

/// One value if both are the same.
std::string fromTo(std::string_view key, auto source, auto target) {
    return source == target ? fmt::format("# {}: {}\n", key, source)
                            : fmt::format("# {}: {} to {}\n", key, source, target);
}

std::string rangesOf(const Filter& filter) {
    if (isBare(filter))
        return "";
    const ValueRange& source = filter.source;
    const ValueRange& target = filter.target;
    const ValueRange whole = nominalRange(source.depth);
    std::string text = fromTo("depth", nameOf(source.depth), nameOf(target.depth));
    if (source.scale != whole.scale || target.scale != nominalScale(target.depth))
        text += fromTo("white", source.scale, target.scale);
    if (source.low != whole.low || source.high != whole.high)
        text += fromTo("source clip", source.low, source.high);
    if (target.clips())
        text += fromTo("clip", target.low, target.high);
    return text;
}

/// Of a Mask or an IntegerMask. `notes` go between its bias and its rows.
std::string blockOf(const auto& mask, std::string_view notes) {
    std::string text = fmt::format("# bias: {}\n{}", mask.bias, notes);
    for (auto row = mask.weights.begin(); row < mask.weights.end(); row += mask.size.width)
        text += fmt::format("{}\n", fmt::join(row, row + mask.size.width, ","));
    return text;
}

} // namespace

std::string usageComments(const Filter& filter) {
    std::string text = fmt::format("# border: {}\n", nameOf(filter.border)) + arithmeticOf(filter);
    if (filter.colour == ColourModel::Luma)
        text += fmt::format("# colour: luma (the mask's change to {} R + {} G + {} B is added to "
                            "each channel)\n",
                            lumaWeights[0], lumaWeights[1], lumaWeights[2]);
    if (filter.colour == ColourModel::Mixing)
        text += "# colour: mixing (each output is the sum of its three masks and their biases)\n";
    if (filter.linearLight)
        text += fmt::format("# linear light: yes (undo sRGB's curve before the mask and put it "
                            "back after; a bias of {} is white)\n",
                            filter.target.scale);
    // A text with a depth is taken as top-down unless it says otherwise, and a bare one as
    // unstated.
    if (filter.trainedOn.rows != RowOrder::TopDown || isBare(filter))
        text += fmt::format("# rows: {}\n", nameOf(filter.trainedOn.rows));
    return text + rangesOf(filter);
}

Exported toCsv(const FilterFile& file) {
    const Filter& filter = file.filter;
    const auto block = [&](const Mask& mask, std::string_view notes) {
        return filter.divisor > 0 ? blockOf(integerMask(filter, mask), notes)
                                  : blockOf(mask, notes);
    };
    const bool single = filter.masks.size() == 1;
    const auto [width, height] = filter.masks.front().size;
    std::string text =
        fmt::format("# {}x{} correlation mask{}: not flipped; anchor at the centre\n", width,
                    height, single ? "" : "s");
    if (single)
        return {text + block(filter.masks.front(), usageComments(filter))};
    text += usageComments(filter);
    for (std::size_t mask = 0; mask < filter.masks.size(); ++mask)
        text += fmt::format("# mask: {}\n", maskName(filter, mask)) + block(filter.masks[mask], "");
    return {text};
}

std::string formatCsv(FilterFile file) {
    file.filter.program.clear();
    return exportFormat("csv").format(file).bytes;
}

} // namespace evofilter
