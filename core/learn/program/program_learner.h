// Learns a program: settles what it may read, and hands those pixels to its evolution.
#pragma once

#include "core/learn/learner.h"

namespace evofilter {

std::unique_ptr<Learner> makeProgramLearner(const LearnerInput& given, const std::stop_token& stop);

} // namespace evofilter
