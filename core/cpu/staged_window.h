// The input pixels around a block of output, as floats that stay in a core's cache.
#pragma once

#include "core/filter/filter.h"
#include "core/image/plane.h"

#include <span>
#include <vector>

namespace evofilter {

class StagedWindow {
public:
    /// For blocks of output up to `largest`.
    StagedWindow(cv::Size largest, MaskSize mask, int planes);

    /// Values to the right of a narrower block keep what an earlier load left there.
    void load(std::span<const PlaneView> planes, cv::Rect block, Border border);

    [[nodiscard]] MaskSize mask() const { return mask_; }
    [[nodiscard]] int pitch() const { return pitch_; }
    /// The first tap's value for the first output pixel of a row.
    [[nodiscard]] const float* row(int y) const { return values_.data() + y * pitch_; }
    /// How far each tap's value lies from the first's, in the order of a candidate's weights.
    [[nodiscard]] std::span<const int> tapOffsets() const { return tapOffsets_; }

private:
    MaskSize mask_;
    int pitch_;
    int planeSize_;
    std::vector<float> values_;
    std::vector<int> tapOffsets_;
};

} // namespace evofilter
