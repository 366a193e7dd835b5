// What training learns.
#include "core/filter/filter.h"

#include <fmt/core.h>

#include <algorithm>

namespace evofilter {

int outputChannels(const Filter& filter, int inputChannels) {
    if (filter.colour == ColourModel::Mixing)
        return static_cast<int>(filter.masks.size() / 3);
    return filter.colour == ColourModel::PerChannel ? 3 : inputChannels;
}

MaskSize footprint(const Filter& filter) {
    return filter.program.empty() ? filter.masks.front().size
                                  : footprint(filter, reachesOf(filter.program));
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
    return fmt::format("{} to {}", channels[mask % 3],
                       filter.masks.size() == 3 ? "grey" : channels.at(mask / 3));
}

} // namespace evofilter
