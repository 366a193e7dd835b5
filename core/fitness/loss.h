// The measures of error that a run can minimise.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace evofilter {

enum class Loss : std::uint8_t { Mae, Mse };

constexpr auto names(Loss /*tag*/) {
    return std::to_array<std::string_view>({"mae", "mse"});
}

/// Turns a mean of pixel losses, in a mask's units, into the target's sample values.
inline double inTargetUnits(Loss loss, double mean, double scale) {
    return mean * (loss == Loss::Mse ? scale * scale : scale);
}

} // namespace evofilter
