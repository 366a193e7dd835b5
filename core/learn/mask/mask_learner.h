// Learns masks: chooses their structure, and evolves those of each output.
#pragma once

#include "core/learn/learner.h"

namespace evofilter {

std::unique_ptr<Learner> makeMaskLearner(const LearnerInput& given, const std::stop_token& stop);

} // namespace evofilter
