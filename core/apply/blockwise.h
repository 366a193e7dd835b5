// Shares the blocks of a mask's output among the threads.
#pragma once

#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/cpu/staged_window.h"
#include "core/image/image.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace evofilter {

/// Long rows let the prefetcher stream; the width is a multiple of every register block's.
inline constexpr int widestBlock = 1024;

/// Returns `region` of an output, each block of which `fill(window, block)` writes.
cv::Mat blockwise(std::span<const PlaneView> inputs, MaskSize mask, Border border, Depth depth,
                  cv::Rect region, const std::stop_token& stop, auto fill) {
    const cv::Size largest(widestBlock, 32);
    const int across = divideUp(region.width, largest.width);
    const int down = divideUp(region.height, largest.height);
    tbb::enumerable_thread_specific<StagedWindow> windows(largest, mask,
                                                          static_cast<int>(inputs.size()));
    cv::Mat out = allocatePlane(region.size(), depth);
    tbb::parallel_for(0, across * down, [&](int index) {
        if (stop.stop_requested())
            return;
        const cv::Point corner(index % across * largest.width, index / across * largest.height);
        const cv::Rect block = cv::Rect(corner, largest) & cv::Rect({}, region.size());
        StagedWindow& window = windows.local();
        window.load(inputs, block + region.tl(), border);
        cv::Mat part = out(block);
        fill(window, part);
    });
    throwIfStopped(stop);
    return out;
}

} // namespace evofilter
