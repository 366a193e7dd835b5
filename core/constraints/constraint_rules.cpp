// What follows from a set of constraints.
#include "core/constraints/constraint_rules.h"

#include "core/filter/integer_mask.h"

#include <algorithm>

namespace evofilter {

bool isLinear(const Constraints& constraints) {
    return constraints.divisor == 0 && !constraints.nonNegative && !constraints.separable &&
           constraints.taps == 0;
}

std::pair<int, int> wholeRange(const Constraints& constraints) {
    const int bits = constraints.bits > 0 ? constraints.bits : 30;
    const int span = 1 << (constraints.nonNegative ? bits : bits - 1);
    return {constraints.nonNegative ? 0 : std::max(-span, -largestWholeWeight),
            std::min(span - 1, largestWholeWeight)};
}

} // namespace evofilter
