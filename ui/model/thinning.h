// Which generations of a run are remembered.
#pragma once

#include <algorithm>
#include <bit>

namespace evofilter::ui {

/// All of the first, where most happens, and then `perDoubling` evenly spaced ones from each power
/// of two to the next. No run has more than 32 times that many.
constexpr bool isRemembered(int generation, unsigned perDoubling) {
    const auto number = static_cast<unsigned>(generation);
    return number % std::max(1U, std::bit_floor(number) / perDoubling) == 0;
}

} // namespace evofilter::ui
