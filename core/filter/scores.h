// How close a filter's output is to its target.
#pragma once

#include "core/filter/confusion.h"

#include <optional>

namespace evofilter {

/// Measured on the pixels that `apply` writes, in the target's sample values.
struct Scores {
    double mae = 0;
    double rmse = 0;
    /// In decibels; infinite when output and target are equal.
    double psnr = 0;
    /// Only for a filter that was trained for it.
    std::optional<double> ssim{};
    /// For a classifier, in place of all the others.
    std::optional<Confusion> confusion{};

    bool operator==(const Scores&) const = default;
};

} // namespace evofilter
