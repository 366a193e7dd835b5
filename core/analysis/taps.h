// A mask's weights by their offset from its centre.
#pragma once

#include "core/filter/filter.h"

#include <cmath>
#include <cstdlib>
#include <numeric>

namespace evofilter {

/// Calls `visit(x, y, weight)`.
void forEachTap(const Mask& mask, auto visit) {
    for (int y = 0; y < mask.size.height; ++y)
        for (int x = 0; x < mask.size.width; ++x)
            visit(x - mask.size.width / 2, y - mask.size.height / 2, mask.at(x, y));
}

/// The mask of `weight(x, y)`.
Mask maskOf(MaskSize size, auto weight) {
    Mask mask{.size = size};
    mask.weights.reserve(size.taps());
    for (int y = -size.height / 2; y <= size.height / 2; ++y)
        for (int x = -size.width / 2; x <= size.width / 2; ++x)
            mask.weights.push_back(weight(x, y));
    return mask;
}

/// 0 outside the mask.
inline double tapAt(const Mask& mask, int x, int y) {
    const int right = mask.size.width / 2;
    const int down = mask.size.height / 2;
    return std::abs(x) <= right && std::abs(y) <= down ? mask.at(x + right, y + down) : 0;
}

inline double sumOf(const Mask& mask) {
    return std::reduce(mask.weights.begin(), mask.weights.end());
}

/// The sum of the squared weights.
inline double energyOf(const Mask& mask) {
    return std::transform_reduce(mask.weights.begin(), mask.weights.end(), mask.weights.begin(),
                                 0.0);
}

} // namespace evofilter
