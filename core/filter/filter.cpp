// What training learns.
#include "core/filter/filter.h"

#include <fmt/core.h>

namespace evofilter {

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
