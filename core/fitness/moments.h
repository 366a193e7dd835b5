// Second moments of a training set's patches: all that least squares and whitening need.
#pragma once

#include "core/fitness/training_set.h"
#include "core/numeric/quadratic.h"

namespace evofilter {

/// The unclamped squared error as a function of a candidate.
struct Moments : Quadratic {
    int samples = 0;
};

/// From a fair sample of about `wanted` pixels. Those whose target is clipped are left out, since
/// they say nothing about the linear part, unless too few others remain.
Moments measureMoments(const TrainingSet& set, TileRange tiles, int wanted,
                       const std::stop_token& stop);

} // namespace evofilter
