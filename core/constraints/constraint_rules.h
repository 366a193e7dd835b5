// What follows from a set of constraints.
#pragma once

#include "core/constraints/constraints.h"

#include <utility>

namespace evofilter {

/// Whether the masks that meet them form a flat space: they fix at most the sum, symmetry and bias.
bool isLinear(const Constraints& constraints);

/// The lowest and the highest integer weight.
std::pair<int, int> wholeRange(const Constraints& constraints);

} // namespace evofilter
