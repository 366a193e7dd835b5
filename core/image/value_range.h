// What an image's sample values mean: which one is white, and where they clip.
#pragma once

#include "core/image/depth.h"

#include <cmath>
#include <limits>

namespace evofilter {

struct ValueRange {
    Depth depth = Depth::Float32;
    /// The sample value that a mask sees as 1.
    double scale = 1;
    /// The clip limits, as sample values. Both are infinite for a float image.
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    [[nodiscard]] bool clips() const { return std::isfinite(high); }
    bool operator==(const ValueRange&) const = default;
};

/// The whole range of a depth.
constexpr ValueRange nominalRange(Depth depth) {
    if (depth == Depth::Float32)
        return {};
    return {.depth = depth, .scale = nominalScale(depth), .low = 0, .high = nominalScale(depth)};
}

} // namespace evofilter
