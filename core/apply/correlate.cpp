// Runs one mask over planes and stores the result.
#include "core/apply/correlate.h"

#include "core/apply/blockwise.h"
#include "core/base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/apply/correlate.cpp"
#include <hwy/foreach_target.h>

#include "core/numeric/register_block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

/// Two rows of output share each load of pixels; one row alone would wait for the loads.
using Block = RegisterBlock<float, 2, HWY_MAX_BYTES == 64 ? 8 : 4>;

HWY_INLINE void correlateTwoRows(Block& block, const StagedWindow& window, const float* pixels,
                                 std::span<const float> parameters) {
    const int width = window.mask().width;
    const int taps = window.mask().taps();
    const std::span<const int> offsets = window.tapOffsets();
    block.fill(&parameters.back(), 0);
    for (std::size_t first = 0; first < offsets.size(); first += taps) {
        // What the upper row sees at a tap, the lower one sees at the tap above that.
        const float* weights = &parameters[first];
        const int* offset = &offsets[first];
        for (int tap = 0; tap < width; ++tap)
            block.addOuterProduct<0, 1>(weights + tap, 0, pixels + offset[tap]);
        for (int tap = width; tap < taps; ++tap)
            block.addOuterProduct(weights + tap, -width, pixels + offset[tap]);
        for (int tap = taps - width; tap < taps; ++tap)
            block.addOuterProduct<1, 2>(weights + tap, 0, pixels + window.pitch() + offset[tap]);
    }
}

template <typename Sample>
HWY_INLINE void storeSample(Block::Vector sum, Block::Vector low, Block::Vector high, Sample* out) {
    const hn::Rebind<Sample, Block::Tag> samples;
    const auto clamped = hn::Min(hn::Max(sum, low), high);
    if constexpr (std::is_same_v<Sample, float>)
        hn::StoreU(hn::IfThenElse(hn::IsNaN(sum), sum, clamped), samples, out);
    else
        hn::StoreU(hn::DemoteTo(samples, hn::NearestInt(clamped)), samples, out);
}

template <typename Sample>
void correlateRows(const StagedWindow& window, std::span<const float> parameters,
                   const ValueRange& range, cv::Mat& out) {
    const auto low = hn::Set(Block::Tag(), static_cast<float>(range.low));
    const auto high = hn::Set(Block::Tag(), static_cast<float>(range.high));
    for (int y = 0; y < out.rows; y += 2) {
        for (int x = 0; x < out.cols; x += Block::columns) {
            Block block;
            correlateTwoRows(block, window, window.row(y) + x, parameters);
#pragma GCC unroll 2
            for (int r = 0; r < 2; ++r) {
                Sample partial[Block::columns];
                const bool whole = x + Block::columns <= out.cols && y + r < out.rows;
                Sample* samples = whole ? out.ptr<Sample>(y + r) + x : partial;
#pragma GCC unroll 8
                for (int v = 0; v < Block::columns / Block::lanes; ++v)
                    storeSample(block.sums[r][v], low, high, samples + v * Block::lanes);
                if (!whole && y + r < out.rows)
                    std::copy_n(partial, out.cols - x, out.ptr<Sample>(y + r) + x);
            }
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

    return blockwise(inputs, mask.size, border, range.depth, region, stop,
                     [&](const StagedWindow& window, cv::Mat& out) {
                         HWY_DYNAMIC_DISPATCH(correlateBlock)(window, parameters, range, out);
                     });
}

} // namespace evofilter
#endif
