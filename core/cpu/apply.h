// Runs a filter over an image. Always on the CPU, so that the pixels never depend on the engine.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"

#include <stop_token>

namespace evofilter {

/// The output has the depth that the filter was trained for, or the input's if that is deeper.
/// Alpha passes through. Throws Cancelled when stopped.
Image applyFilter(const Filter& filter, const Image& input, const std::stop_token& stop = {});

/// The part of that output which lies in `region`, at the cost of that part alone.
Image applyFilter(const Filter& filter, const Image& input, cv::Rect region,
                  const std::stop_token& stop = {});

/// The depth, scale and clip limits of applyFilter's output for an input of this depth.
ValueRange outputRange(const Filter& filter, Depth input);

} // namespace evofilter
