// Cuts a photo into small regions of even colour (Felzenszwalb and Huttenlocher, 2004).
#pragma once

#include <opencv2/core/mat.hpp>

#include <span>

namespace evofilter {

struct Superpixels {
    cv::Mat1i numbers{};
    int count = 0;
};

/// Of three 8-bit planes. A larger `coarseness` (the paper's k) gives larger regions, and none has
/// fewer than `smallest` pixels unless the photo has.
Superpixels findSuperpixels(std::span<const cv::Mat> colours, double coarseness, int smallest);

} // namespace evofilter
