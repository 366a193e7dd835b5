// Works out what the sample values of sources and targets mean.
#pragma once

#include "core/image/image.h"
#include "core/image/value_range.h"
#include "core/settings/settings.h"

#include <span>

namespace evofilter {

struct PairRanges {
    ValueRange source{};
    ValueRange target{};
};

/// The ranges of the first pair, with clip limits found from all targets. Whatever had to be
/// inferred is told in `notes`.
PairRanges findRanges(std::span<const ImagePair> pairs, FloatRange floatRange,
                      std::vector<std::string>& notes);

/// For targets that are label maps: the depth of the deepest holds all their values.
PairRanges labelRanges(std::span<const ImagePair> pairs);

/// Throws an Error unless integer arithmetic can lead from the source to the target.
void requireWholeLevels(const PairRanges& ranges);

} // namespace evofilter
