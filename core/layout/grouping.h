// Groups superpixels into coarser segments.
#pragma once

#include "core/layout/segment.h"
#include "core/layout/superpixels.h"

namespace evofilter {

/// Merges the neighbours that look most alike, small ones first (Ward's rule). Returns a row for
/// the superpixels themselves and one for each count, with the number of each superpixel's segment.
cv::Mat1i groupSuperpixels(const Superpixels& superpixels, std::vector<Segment> segments,
                           std::span<const int> counts);

} // namespace evofilter
