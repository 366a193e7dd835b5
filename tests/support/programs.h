// Programs for tests, and OpenCV as the judge of what a program does.
#pragma once

#include "core/filter/filter.h"
#include "core/image/image.h"

namespace evofilter::test {

/// For images of one depth. Its mask, for `linear`, is asymmetric and has a bias.
Filter programFilter(std::string_view formula, Depth depth = Depth::UInt8,
                     Border border = Border::Reflect101);

/// A channel of the output in double precision, where white is 1, neither clamped nor rounded.
/// The filter's colour model must be `shared`.
cv::Mat1d interpreted(const Filter& filter, const Image& source, int channel = 0);

/// Between them they hold every input, every step in either order, and a deep stack.
std::vector<std::string> assortedFormulas();

} // namespace evofilter::test
