// Masks that come without a range of values, as typed ones do. They take that of each image.
#pragma once

#include "core/filter/filter.h"

namespace evofilter {

/// The source's and the target's range of a bare filter. No image has it, and the output is never
/// deeper than the input because of it.
inline constexpr ValueRange anyRange{.depth = Depth::UInt8, .scale = nominalScale(Depth::UInt8)};

inline bool isBare(const Filter& filter) {
    return filter.target == anyRange;
}

/// A bare filter as one for images of this range: as in cv::filter2D, the bias is in their sample
/// values, and only their white clips. Any other filter stays as it is.
inline Filter fittedTo(Filter filter, const ValueRange& range) {
    if (!isBare(filter))
        return filter;
    filter.source = filter.target = range;
    if (range.depth == Depth::Float32)
        filter.divisor = 0;
    return filter;
}

} // namespace evofilter
