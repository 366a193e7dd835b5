// The measures of error that a run can minimise.
#pragma once

#include "core/base/array_of.h"

#include <cmath>
#include <cstdint>
#include <string_view>

namespace evofilter {

/// The last two are for labels. F1 as a loss is 1 less the mean of the classes' F1.
enum class Loss : std::uint8_t { Mae, Mse, Ssim, CrossEntropy, F1 };

constexpr auto names(Loss /*tag*/) {
    return arrayOf<std::string_view>({"mae", "mse", "ssim", "cross-entropy", "f1"});
}

constexpr bool isForLabels(Loss loss) {
    return loss >= Loss::CrossEntropy;
}

/// How far SSIM's window reaches from its centre. That loss is 1 - SSIM.
inline constexpr int ssimReach = 5;

/// Turns a mean of pixel losses, in a mask's units, into the target's sample values.
inline double inTargetUnits(Loss loss, double mean, double scale) {
    if (loss >= Loss::Ssim)
        return mean;
    return mean * (loss == Loss::Mse ? scale * scale : scale);
}

} // namespace evofilter
