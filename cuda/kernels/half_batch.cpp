// Packs a batch for the tensor cores. The GPU waits for this, so it is vector code.
#include "cuda/kernels/half_batch.h"

#include "core/base/simd.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cuda/kernels/half_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evofilter::cuda::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Eight taps are consecutive in the packed layout.
using Tag = hn::CappedTag<float, 8>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(Tag()));

/// Writes rows `pitch` apart and returns the largest magnitude in them. Pixels lose the offset on
/// their way to FP16, so the bias takes over what that contributed.
float subtractAnchor(std::span<const float> candidates, int taps, HalfRange range, int pitch,
                     float* out) {
    const Tag d;
    const float* anchor = candidates.data();
    auto largestWeights = hn::Zero(d);
    float largest = 0;
    for (std::size_t first = 0; first < candidates.size(); first += taps + 1, out += pitch) {
        const float* own = &candidates[first];
        auto sums = hn::Zero(d);
        int tap = 0;
        for (; tap + lanes <= taps; tap += lanes) {
            const auto difference = hn::Sub(hn::LoadU(d, own + tap), hn::LoadU(d, anchor + tap));
            hn::StoreU(difference, d, out + tap);
            sums = hn::Add(sums, difference);
            largestWeights = hn::Max(largestWeights, hn::Abs(difference));
        }
        float sum = hn::GetLane(hn::SumOfLanes(d, sums));
        for (; tap < taps; ++tap) {
            sum += out[tap] = own[tap] - anchor[tap];
            largest = std::max(largest, std::abs(out[tap]));
        }
        out[taps] = (own[taps] - anchor[taps] + sum * range.offset) * range.gain;
        largest = std::max(largest, std::abs(out[taps]));
    }
    return std::max(largest, hn::GetLane(hn::MaxOfLanes(d, largestWeights)));
}

void interleave(std::span<const float> rows, int pitch, int groupSize, float scale,
                std::uint16_t* packed) {
    const Tag d;
    const hn::Rebind<hwy::float16_t, Tag> halves;
    auto* out = reinterpret_cast<hwy::float16_t*>(packed);
    const auto convertEight = [&](const float* taps) HWY_ATTR {
        for (int tap = 0; tap < 8; tap += lanes, out += lanes)
            hn::StoreU(hn::DemoteTo(halves, hn::Mul(hn::LoadU(d, taps + tap), hn::Set(d, scale))),
                       halves, out);
    };
    for (std::size_t group = 0; group < rows.size(); group += groupSize * pitch)
        for (int step = 0; step < pitch; step += stepTaps)
            for (int first = 0; first < groupSize; first += 8)
                for (int i = 0; i < 16; ++i)
                    convertEight(&rows[group + (first + i % 8) * pitch + step + i / 8 * 8]);
}

} // namespace
} // namespace evofilter::cuda::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter::cuda {

HWY_EXPORT(subtractAnchor);
HWY_EXPORT(interleave);

float HalfPacker::pack(std::span<const float> candidates, int groupSize, std::uint16_t* out) {
    const int pitch = stepsOf(model_) * stepTaps;
    const std::size_t count = candidates.size() / model_.parameters();
    differences_.resize(count * pitch); // so that growing it back zeroes the last group's filling
    differences_.resize(roundUp<std::size_t>(count, groupSize) * pitch);
    const float largest = HWY_DYNAMIC_DISPATCH(subtractAnchor)(candidates, model_.taps(), range_,
                                                               pitch, differences_.data());
    // A power of two that brings the largest difference near the top of FP16's range.
    const float scale = std::ldexp(1.0F, 14 - std::ilogb(std::clamp(largest, 1e-25F, 1e25F)));
    HWY_DYNAMIC_DISPATCH(interleave)(differences_, pitch, groupSize, scale, out);
    return 1 / scale / range_.gain;
}

} // namespace evofilter::cuda
#endif
