// Rectangles of a pair to train on or to leave out.
#pragma once

#include "core/pairs/alignment.h"

namespace evofilter {

struct PixelRegion {
    /// In the source as it was loaded, before any aligning.
    cv::Rect area{};
    bool leftOut = false;

    bool operator==(const PixelRegion&) const = default;
};

/// Where in the loaded source an aligned pair begins.
cv::Point alignedOrigin(const Alignment& alignment);

/// The pair's weights where its regions keep them, and 0 elsewhere. Once there is a region to train
/// on, only such regions count. Later regions lie over earlier ones. The pair begins at `origin` of
/// the loaded source.
cv::Mat weightsOfRegions(const ImagePair& pair, std::span<const PixelRegion> regions,
                         cv::Point origin = {});

} // namespace evofilter
