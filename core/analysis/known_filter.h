// Names the well-known filter that a mask is close to.
#pragma once

#include "core/filter/filter.h"

#include <optional>

namespace evofilter {

struct KnownFilter {
    /// Such as "Gaussian, sigma 1.3", or "Sobel in x, times 0.125".
    std::string name{};
    /// Between its weights and the mask's, as a share of their norm.
    double distance = 0;
};

/// Nothing unless a filter is close in its weights, in their sum and in those off the centre.
/// The bias plays no part.
std::optional<KnownFilter> nearestKnownFilter(const Mask& mask);

} // namespace evofilter
