// Moves a candidate to a larger mask.
#pragma once

#include "core/filter/filter.h"

#include <algorithm>

namespace evofilter {

/// A candidate's parameters for a size that is no smaller, with zeros for the new taps.
template <typename Real>
std::vector<Real> resized(const std::vector<Real>& parameters, MaskSize from, MaskSize to) {
    const int planes = static_cast<int>(parameters.size() - 1) / from.taps();
    const int corner = (to.height - from.height) / 2 * to.width + (to.width - from.width) / 2;
    std::vector<Real> result(planes * to.taps() + 1);
    for (int row = 0; row < planes * from.height; ++row)
        std::copy_n(&parameters[row * from.width], from.width,
                    &result[row / from.height * to.taps() + row % from.height * to.width + corner]);
    result.back() = parameters.back();
    return result;
}

} // namespace evofilter
