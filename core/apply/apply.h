// Runs a filter over an image. Always on the CPU, so that the pixels never depend on the engine.
#pragma once

#include "core/filter/filter.h"
#include "core/filter/input_scale.h"
#include "core/image/image.h"

#include <stop_token>

namespace evofilter {

/// The output has the depth that the filter was trained for, or the input's if that is deeper, and
/// the input's pages, alpha, gaps and context. A classifier writes its labels, in their depth.
/// Throws an Error for an input that is not on the filter's scale, and Cancelled when stopped.
Image applyFilter(const Filter& filter, const Image& input, const std::stop_token& stop = {},
                  const InputScale& scale = {});

/// The part of a first page's output which lies in `region`, at the cost of that part alone. The
/// input must be one that `conformed` would leave as it is.
Image applyFilter(const Filter& filter, const Image& input, cv::Rect region,
                  const std::stop_token& stop = {});

/// The sample value of an input that the filter sees as 1. An input of another depth than the
/// source's is taken as the same picture, saved at that depth.
double inputScale(const Filter& filter, const Image& input);

/// The depth, scale and clip limits of applyFilter's output for this input.
ValueRange outputRange(const Filter& filter, const Image& input);

} // namespace evofilter
