// The derived channels of an image, or of a part of it.
#pragma once

#include "core/fitness/engine.h"
#include "core/image/image.h"

#include <set>

namespace evofilter {

/// A float image of `region`, whose values are the same as in that part of the whole. `white` is
/// the sample value that the recipe sees as 1, and hidden pixels are filled from those around. Grey
/// and colour stand in for each other; otherwise the bands must be the recipe's, or it is an Error.
Image channelsOf(const Image& image, const Recipe& recipe, double white, cv::Rect region,
                 const Engine& engine, const std::stop_token& stop);

/// Those of the image's own planes that the recipe reads.
std::set<int> bandsRead(const Recipe& recipe);

/// The image with a band that the recipe reads in place of each that it does not, so that gaps in
/// those make no pixel unknown.
Image asReadBy(const Recipe& recipe, Image image);

/// Pieces of a region that are large enough to repay their margins, and small enough for the
/// recipe's planes to take a few hundred megabytes.
std::vector<cv::Rect> blocksFor(const Recipe& recipe, cv::Rect region);

} // namespace evofilter
