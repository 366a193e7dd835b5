// Host planes that the GPU can write at the full speed of its bus.
#pragma once

#include "cuda/runtime.h"

#include <opencv2/core/mat.hpp>

namespace evofilter::cuda {

/// Pinning memory, or only touching it for the first time, takes far longer than filling it. So one
/// stretch of pinned memory is lent out again and again.
class PinnedPlanes {
public:
    /// Float planes with undefined samples, which may outlive this. They are ordinary ones if they
    /// are very large, or if any that were lent before still live.
    std::vector<cv::Mat> lend(cv::Size size, int count);

private:
    using Stretch = Buffer<float, Memory::Mapped>;
    std::shared_ptr<Stretch> stretch_ = std::make_shared<Stretch>();
};

} // namespace evofilter::cuda
