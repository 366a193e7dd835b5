// Learns a classifier: finds the classes, fits channels to them, and evolves a mask for each class.
#pragma once

#include "core/learn/learner.h"

namespace evofilter {

/// `frame` has the ranges and the channels to build on.
std::unique_ptr<Learner> makeLabelLearner(std::span<const ImagePair> pairs, const Filter& frame,
                                          const Settings& settings, const Engine& engine,
                                          const std::optional<Filter>& from,
                                          const std::stop_token& stop);

} // namespace evofilter
