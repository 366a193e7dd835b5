// Fits the factors of a separable mask. With one held, the other is a small mask of its own.
#pragma once

#include "core/constraints/factors.h"
#include "core/constraints/region.h"

namespace evofilter {

/// What one factor must meet, beyond the constraints that it shares with the mask.
struct FactorLimits {
    std::optional<double> sum{};
    /// The largest magnitude of its whole numbers; 0 for real ones.
    double largest = 0;
};

/// The choices for the column (side 0) or the row, given the other.
std::unique_ptr<Region> regionOfFactor(const WeightProblem& whole, const Factors& factors, int side,
                                       const FactorLimits& limits);

/// None if no integer factors were found that meet the constraints.
std::optional<Factors> fitFactors(const WeightProblem& whole, const std::stop_token& stop);

} // namespace evofilter
