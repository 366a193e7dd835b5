// Scores classifiers on the GPU.
#pragma once

#include "core/fitness/label_set.h"
#include "cuda/device.h"

namespace evofilter::cuda {

std::unique_ptr<Scorer> makeLabelScorer(const Device& device, const LabelSet& set);

} // namespace evofilter::cuda
