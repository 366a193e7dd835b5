// The input pixels around a block of output, as floats that stay in a core's cache.
#include "core/cpu/staged_window.h"

namespace evofilter {

StagedWindow::StagedWindow(cv::Size largest, MaskSize mask, int planes)
    : mask_(mask),
      pitch_(largest.width + mask.width - 1),
      planeSize_(pitch_ * (largest.height + mask.height - 1)),
      values_(planes * planeSize_) {
    for (int plane = 0; plane < planes; ++plane)
        for (int y = 0; y < mask.height; ++y)
            for (int x = 0; x < mask.width; ++x)
                tapOffsets_.push_back(plane * planeSize_ + y * pitch_ + x);
}

void StagedWindow::load(std::span<const PlaneView> planes, cv::Rect block, Border border) {
    const cv::Rect window(block.x - mask_.width / 2, block.y - mask_.height / 2,
                          block.width + mask_.width - 1, block.height + mask_.height - 1);
    float* out = values_.data();
    for (const PlaneView& plane : planes) {
        readWindow(plane, window, border, out, pitch_);
        out += planeSize_;
    }
}

} // namespace evofilter
