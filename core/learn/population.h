// A look at the candidates of one generation.
#pragma once

#include "core/filter/filter.h"
#include "core/program/front.h"

namespace evofilter {

/// For a filter of several masks, the leaders are candidates for the first.
struct Population {
    struct Leader {
        Mask mask{};
        double loss = 0;
    };

    /// The best candidates that differ, best first. Empty if no generation has been scored.
    std::vector<Leader> leaders{};
    /// The root mean square of the weights' standard deviations over all candidates.
    double diversity = 0;
    /// For programs, in place of both.
    Front front{};
};

} // namespace evofilter
