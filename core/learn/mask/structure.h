// Chooses the size, the colour model and the border rule that the settings leave to the data.
#pragma once

#include "core/learn/training_data.h"

namespace evofilter {

/// The smallest and simplest that explains held-out pixels. Throws an Error for a colour model
/// that cannot turn these sources into these targets.
Structure chooseStructure(TrainingData& data, const Settings& settings,
                          const std::stop_token& stop);

/// How much of each edge to leave out so that no border rule matters. An image that cannot spare
/// that much loses less.
cv::Size marginFor(MaskSize size, cv::Size image);

/// The rule under which a filter comes closest to the targets at their edges. Reflect-101 unless
/// another is clearly better.
Border chooseBorder(const Filter& filter, std::span<const ImagePair> pairs,
                    const std::stop_token& stop);

} // namespace evofilter
