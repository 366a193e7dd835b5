// Runs a filter that reads derived channels, block by block.
#pragma once

#include "core/filter/filter.h"
#include "core/filter/input_scale.h"
#include "core/image/image.h"

#include <stop_token>

namespace evofilter {

/// The planes of `region` of the output, for a filter that is not a classifier.
std::vector<cv::Mat> applyToChannels(const Filter& filter, const Image& input, cv::Rect region,
                                     const std::stop_token& stop);

/// For a classifier: the number of the class with the highest score at each pixel.
cv::Mat1b classify(const Filter& filter, const Image& input, cv::Rect region,
                   const std::stop_token& stop = {});

/// Its confidence in each class: a named float band for each, which sum to 1.
Image classScores(const Filter& filter, const Image& input, cv::Rect region,
                  const std::stop_token& stop = {});
/// The same for all of each page, with the checks of applyFilter.
Image classScores(const Filter& filter, const Image& input, const std::stop_token& stop = {},
                  const InputScale& scale = {});

} // namespace evofilter
