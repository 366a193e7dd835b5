// Runs an integer mask over planes of whole numbers, in exact arithmetic.
#pragma once

#include "core/filter/integer_mask.h"
#include "core/image/plane.h"

#include <span>
#include <stop_token>

namespace evofilter {

struct Division {
    int divisor = 1;
    Rounding rounding = Rounding::Nearest;
};

/// Like correlate(), for inputs and a `range` of integer depths.
cv::Mat correlateExactly(std::span<const PlaneView> inputs, const IntegerMask& mask,
                         Division division, Border border, const ValueRange& range, cv::Rect region,
                         const std::stop_token& stop);

} // namespace evofilter
