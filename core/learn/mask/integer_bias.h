// Settles the last units of an integer bias, which a loss that does not round cannot tell apart.
#pragma once

#include "core/constraints/plan.h"
#include "core/fitness/training_set.h"

namespace evofilter {

/// Gives an integer candidate the bias that is best in exact arithmetic on a sample of the set, or
/// none if that is about as good. Leaves any other candidate alone.
void settleIntegerBias(std::span<float> candidate, const TrainingSet& set,
                       const SearchRequest& request);

} // namespace evofilter
