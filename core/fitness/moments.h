// Second moments of a training set's patches: all that least squares and whitening need.
#pragma once

#include "core/fitness/training_set.h"
#include "core/numeric/quadratic.h"

namespace evofilter {

/// The unclamped squared error as a function of a candidate.
struct Moments : Quadratic {
    int samples = 0;
};

/// What a final fit takes: 68 pixels a weight even at 31 x 31.
inline constexpr int samplesForFit = 65536;

/// A pixel that this candidate misses by more than the threshold counts that many times less, which
/// moves least squares towards least absolute errors.
struct Outliers {
    std::vector<float> candidate{};
    double threshold = 0;
};

/// From a fair sample of about `wanted` pixels. Those whose target is clipped are left out, since
/// they say nothing about the linear part, unless too few others remain.
Moments measureMoments(const TrainingSet& set, TileRange tiles, int wanted,
                       const std::stop_token& stop, const Outliers& outliers = {});

} // namespace evofilter
