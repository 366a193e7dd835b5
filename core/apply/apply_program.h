// Runs a filter's program over an image.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"

#include <stop_token>

namespace evofilter {

/// The planes of `region` of the output, in the depth and scale of `range`.
std::vector<cv::Mat> applyProgram(const Filter& filter, const Image& input, const ValueRange& range,
                                  cv::Rect region, const std::stop_token& stop);

} // namespace evofilter
