// Runs one mask over planes and stores the result.
#pragma once

#include "core/filter/filter.h"
#include "core/image/plane.h"

#include <span>
#include <stop_token>

namespace evofilter {

/// Returns `region` of clamp(bias + sum(weight * input)), rounded if `range` has an integer depth.
/// `mask` yields sample values directly: the scale of `range` plays no part.
cv::Mat correlate(std::span<const PlaneView> inputs, const Mask& mask, Border border,
                  const ValueRange& range, cv::Rect region, const std::stop_token& stop);

} // namespace evofilter
