// What training learns.
#include "core/filter/filter.h"

#include "core/channels/recipe.h"
#include "core/filter/unread_channels.h"

#include <fmt/core.h>

#include <algorithm>

namespace evofilter {

Filter onItsChannels(Filter filter) {
    filter.source = {};
    filter.channels = {};
    filter.classes.clear();
    filter.trainedOn = {};
    return filter;
}

Filter upsideDown(Filter filter) {
    for (Mask& mask : filter.masks) {
        const auto row = [&](int y) { return mask.weights.begin() + y * mask.size.width; };
        for (int y = 0; y < mask.size.height / 2; ++y)
            std::swap_ranges(row(y), row(y + 1), row(mask.size.height - 1 - y));
    }
    Program turned;
    for (Node node : filter.program) {
        node.dy = static_cast<std::int8_t>(-node.dy);
        if (node.op == Op::Input && inputTable[node.input].statistic == Statistic::GradientY)
            turned.insert(turned.end(), {constantNode(0), node, {Op::Subtract}});
        else
            turned.push_back(node);
    }
    filter.program = std::move(turned);
    return filter;
}

int outputChannels(const Filter& filter, int inputChannels) {
    if (filter.colour == ColourModel::Mixing)
        return static_cast<int>(filter.masks.size() / filter.bands);
    return filter.colour == ColourModel::PerChannel ? 3 : inputChannels;
}

MaskSize footprint(const Filter& filter) {
    const auto [width, height] = filter.program.empty()
                                     ? filter.masks.front().size
                                     : footprint(filter, reachesOf(filter.program));
    const int margin =
        filter.channels && !withoutUnreadChannels(filter) ? 2 * reachOf(*filter.channels) : 0;
    return {width + margin, height + margin};
}

MaskSize footprint(const Filter& filter, const Reaches& reaches) {
    MaskSize size;
    for (int index = 0; index < inputCount; ++index) {
        const Input& input = inputTable[index];
        const MaskSize window = input.statistic == Statistic::Linear
                                    ? filter.masks.front().size
                                    : MaskSize{input.side, input.side};
        if (const int reach = reaches[index]; reach >= 0)
            size = {std::max(size.width, window.width + 2 * reach),
                    std::max(size.height, window.height + 2 * reach)};
    }
    return size;
}

std::string maskName(const Filter& filter, std::size_t mask) {
    constexpr std::array channels{"red", "green", "blue"};
    switch (filter.colour) {
    case ColourModel::Shared: return "";
    case ColourModel::Luma: return "luma";
    case ColourModel::PerChannel: return channels.at(mask);
    case ColourModel::Mixing: break;
    }
    const std::size_t band = mask % filter.bands;
    const std::size_t output = mask / filter.bands;
    const std::string from =
        filter.channels ? channelNames(*filter.channels)[band] : channels.at(band);
    if (!filter.classes.empty())
        return fmt::format("{} to class {}", from, formatLabel(filter.classes[output]));
    return fmt::format("{} to {}", from,
                       outputChannels(filter, 3) == 1 ? "grey" : channels.at(output));
}

} // namespace evofilter
