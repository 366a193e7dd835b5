// The ways in which a program's children differ from it.
#pragma once

#include "core/search/tree_grower.h"

namespace evofilter {

/// A child may not fit the grower's vocabulary, so the caller checks it.
Program crossover(Tree parent, Tree donor, SplitMix& random);
/// `donor` is another good program, which some mutations build in.
Program mutate(Tree parent, Tree donor, const TreeGrower& grower, SplitMix& random);

} // namespace evofilter
