// Second moments of a training set's patches: all that least squares and whitening need.
#pragma once

#include "core/fitness/training_set.h"
#include "core/numeric/quadratic.h"

namespace evofilter {

/// The unclamped squared error as a function of a candidate, from a fair sample of the pixels.
/// Pixels whose target is clipped are left out, since they say nothing about the linear part,
/// unless too few others remain.
Quadratic measureMoments(const TrainingSet& set, const std::stop_token& stop);

} // namespace evofilter
