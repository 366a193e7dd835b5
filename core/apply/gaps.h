// Fills the pixels that are transparent or have no data, so that a filter can read across them.
#pragma once

#include "core/image/border.h"
#include "core/image/image.h"

#include <optional>

namespace evofilter {

struct FilledPart {
    /// Has neither alpha nor gaps.
    Image image;
    /// The region that was asked for, within it.
    cv::Rect region;
};

/// Enough of an image for a filter that looks `reach` pixels around those of `region`. Each hidden
/// pixel within reach of a visible one is the mean of its neighbours that are nearer to one, so the
/// values are the same for any region. Nothing if the filter would read no hidden pixel.
std::optional<FilledPart> withGapsFilled(const Image& image, cv::Rect region, int reach,
                                         Border border);

} // namespace evofilter
