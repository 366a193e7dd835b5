// A plane of samples together with its scale, and the reading of windows from it.
#pragma once

#include "core/image/plane_view.h"

#include <opencv2/core/mat.hpp>

namespace evofilter {

struct Plane {
    cv::Mat samples{};
    /// The sample value that a mask sees as 1.
    double scale = 1;

    [[nodiscard]] bool empty() const { return samples.empty(); }
    [[nodiscard]] PlaneView view() const;
    /// What a mask sees, as floats. They may share the samples' memory.
    [[nodiscard]] cv::Mat values() const;
};

/// Copies the values of `window`, which may reach beyond the plane, to rows `pitch` floats apart.
void readWindow(const PlaneView& plane, cv::Rect window, Border border, float* out, int pitch);

} // namespace evofilter
