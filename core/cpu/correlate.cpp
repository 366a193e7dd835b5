// Runs one mask over planes and stores the result.
#include "core/cpu/correlate.h"

#include "core/base/error.h"
#include "core/base/integers.h"
#include "core/base/simd.h"
#include "core/cpu/staged_window.h"
#include "core/image/image.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cpu/correlate.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/register_block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

using Block = RegisterBlock<float, 1, 8>;

template <typename Sample>
HWY_INLINE void storeSamples(const Block& block, const ValueRange& range, Sample* out) {
    if constexpr (std::is_same_v<Sample, float>) {
        if (!range.clips())
            return block.store(out, 0);
    }
    const Block::Tag d;
    const hn::Rebind<Sample, Block::Tag> samples;
    const auto low = hn::Set(d, static_cast<float>(range.low));
    const auto high = hn::Set(d, static_cast<float>(range.high));
#pragma GCC unroll 8
    for (const auto& sum : block.sums[0]) {
        const auto clamped = hn::Min(hn::Max(sum, low), high);
        if constexpr (std::is_same_v<Sample, float>)
            hn::StoreU(hn::IfThenElse(hn::IsNaN(sum), sum, clamped), samples, out);
        else
            hn::StoreU(hn::DemoteTo(samples, hn::NearestInt(clamped)), samples, out);
        out += Block::lanes;
    }
}

template <typename Sample>
void correlateRows(const StagedWindow& window, std::span<const float> parameters,
                   const ValueRange& range, cv::Mat& out) {
    for (int y = 0; y < out.rows; ++y) {
        for (int x = 0; x < out.cols; x += Block::columns) {
            Block block;
            block.fill(&parameters.back(), 0);
            const float* pixels = window.row(y) + x;
            const float* weight = parameters.data();
            for (const int offset : window.tapOffsets())
                block.addOuterProduct(weight++, 0, pixels + offset);

            Sample partial[Block::columns];
            const bool whole = x + Block::columns <= out.cols;
            storeSamples(block, range, whole ? out.ptr<Sample>(y) + x : partial);
            if (!whole)
                std::copy_n(partial, out.cols - x, out.ptr<Sample>(y) + x);
        }
    }
}

void correlateBlock(const StagedWindow& window, std::span<const float> parameters,
                    const ValueRange& range, cv::Mat& out) {
    withSampleType(range.depth, [&](auto zero) {
        correlateRows<decltype(zero)>(window, parameters, range, out);
    });
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {

HWY_EXPORT(correlateBlock);

cv::Mat correlate(std::span<const PlaneView> inputs, const Mask& mask, Border border,
                  const ValueRange& range, cv::Rect region, const std::stop_token& stop) {
    std::vector<float> parameters(mask.weights.begin(), mask.weights.end());
    parameters.push_back(static_cast<float>(mask.bias));

    // Long rows let the prefetcher stream; the width is a multiple of every register block's.
    const cv::Size largest(1024, 32);
    const int across = divideUp(region.width, largest.width);
    const int down = divideUp(region.height, largest.height);
    tbb::enumerable_thread_specific<StagedWindow> windows(largest, mask.size,
                                                          static_cast<int>(inputs.size()));
    cv::Mat out(region.size(), matType(range.depth));
    tbb::parallel_for(0, across * down, [&](int index) {
        if (stop.stop_requested())
            return;
        const cv::Point corner(index % across * largest.width, index / across * largest.height);
        const cv::Rect block = cv::Rect(corner, largest) & cv::Rect({}, region.size());
        StagedWindow& window = windows.local();
        window.load(inputs, block + region.tl(), border);
        cv::Mat part = out(block);
        HWY_DYNAMIC_DISPATCH(correlateBlock)(window, parameters, range, part);
    });
    throwIfStopped(stop);
    return out;
}

} // namespace evofilter
#endif
