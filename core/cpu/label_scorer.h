// Scores classifiers on the CPU.
#pragma once

#include "core/fitness/label_set.h"

namespace evofilter {

std::unique_ptr<Scorer> makeCpuLabelScorer(const LabelSet& set);

} // namespace evofilter
