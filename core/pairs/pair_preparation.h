// Makes pairs from many kinds of files alike, and cuts them into those that a learner sees.
#pragma once

#include "core/filter/source_traits.h"
#include "core/image/image.h"
#include "core/settings/settings.h"

namespace evofilter {

/// Gives all pairs the first source's row order and bands, and one scale where that is certain.
/// Throws an Error if they seem to be on several. Returns what a filter is to remember of them.
SourceTraits harmonise(std::vector<ImagePair>& pairs, const Settings& settings);

/// A pair for each page, and for each band if the target has many.
std::vector<ImagePair> pagePairs(const std::vector<ImagePair>& pairs);

} // namespace evofilter
