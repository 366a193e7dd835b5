// The channels of surface layout (Hoiem, Efros and Hebert, 2007): cues of a photo's segments.
#pragma once

#include "core/base/array_of.h"

#include <string_view>
#include <vector>

namespace evofilter {

struct Layout {
    /// A larger photo is first reduced to so many pixels.
    int pixels = 200'000;
    /// Of the superpixels; see findSuperpixels.
    double coarseness = 50;
    int smallest = 30;
    /// How many segments each of the coarser segmentations has, in descending order.
    std::vector<int> groups{300, 120, 50, 20, 8};

    bool operator==(const Layout&) const = default;
};

inline constexpr auto layoutCues = arrayOf<std::string_view>({
    // Colour
    "brightness",
    "redness",
    "blueness",
    "saturation",
    "contrast",
    "relative brightness",
    "redness beside the ground",
    "blueness beside the ground",
    "brightness beside the ground",
    "unlike the ground",
    "unlike the top",
    // Texture
    "fine edges",
    "fine level edges",
    "fine slanted edges",
    "fine spots",
    "medium edges",
    "medium level edges",
    "medium slanted edges",
    "medium spots",
    "coarse edges",
    "coarse level edges",
    "coarse slanted edges",
    "coarse spots",
    // Place and shape
    "off centre",
    "height",
    "top",
    "bottom",
    "width",
    "tallness",
    "area",
    "compactness",
    // Perspective
    "level lines",
    "upright lines",
    "converging lines",
    "diverging lines",
    "below the horizon",
    "right of the vanishing point",
});

} // namespace evofilter
