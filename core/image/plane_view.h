// A plane of samples as a mask sees it. Plain data, so that it can describe GPU memory too.
#pragma once

#include "core/image/border.h"
#include "core/image/depth.h"

#include <cstddef>

namespace evofilter {

struct PlaneView {
    /// Null for a plane that is absent.
    const void* data = nullptr;
    int width = 0;
    int height = 0;
    /// Samples from one row to the next.
    int pitch = 0;
    Depth depth = Depth::Float32;
    /// Turns a sample into the value that a mask sees.
    float gain = 1;

    template <typename Sample>
    [[nodiscard]] EVOFILTER_PORTABLE const Sample* row(int y) const {
        return static_cast<const Sample*>(data) + static_cast<std::ptrdiff_t>(y) * pitch;
    }

    [[nodiscard]] EVOFILTER_PORTABLE float at(int x, int y) const {
        return gain *
               withSampleType(depth, [&](auto zero) -> float { return row<decltype(zero)>(y)[x]; });
    }

    /// The same, anywhere in the plane or beyond its edges.
    [[nodiscard]] EVOFILTER_PORTABLE float at(int x, int y, Border border) const {
        x = borderIndex(x, width, border);
        y = borderIndex(y, height, border);
        return x < 0 || y < 0 ? 0.0F : at(x, y);
    }
};

} // namespace evofilter
