// Runs an integer mask over planes of whole numbers, in exact arithmetic.
#include "core/apply/integer_correlate.h"

#include "core/apply/blockwise.h"
#include "core/apply/correlate.h"
#include "core/base/simd.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/apply/integer_correlate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evofilter::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Sums of whole numbers are exact in FP64, and so is the floor of their quotient.
void divideRow(const StagedWindow& window, int y, std::span<const double> parameters,
               double divisor, const ValueRange& range, std::span<double> out) {
    const hn::CappedTag<double, 8> d;
    const hn::Rebind<float, decltype(d)> staged;
    constexpr int vectors = 4;
    const std::size_t lanes = hn::Lanes(d);
    const std::span<const int> offsets = window.tapOffsets();
    for (std::size_t x = 0; x < out.size(); x += vectors * lanes) {
        hn::Vec<decltype(d)> sums[vectors];
        for (auto& sum : sums)
            sum = hn::Set(d, parameters.back());
        for (std::size_t tap = 0; tap < offsets.size(); ++tap) {
            const float* pixels = window.row(y) + x + offsets[tap];
            for (int v = 0; v < vectors; ++v)
                sums[v] = hn::MulAdd(hn::PromoteTo(d, hn::LoadU(staged, pixels + v * lanes)),
                                     hn::Set(d, parameters[tap]), sums[v]);
        }
        for (int v = 0; v < vectors; ++v)
            hn::StoreU(hn::Clamp(hn::Floor(hn::Div(sums[v], hn::Set(d, divisor))),
                                 hn::Set(d, range.low), hn::Set(d, range.high)),
                       d, &out[x + v * lanes]);
    }
}

} // namespace
} // namespace evofilter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evofilter {
namespace {

HWY_EXPORT(divideRow);

/// Shifted by the mean of its rounding, a quotient lies at least half a unit of the sum from any
/// tie. So rounding it to the nearest is exact while FP32's errors stay below that.
bool fitsFloats(const IntegerMask& mask, int divisor, Depth input) {
    double largest = std::abs(static_cast<double>(mask.bias)) + divisor;
    double roundings = 2;
    for (const std::int64_t weight : mask.weights) {
        largest += std::abs(static_cast<double>(weight)) * nominalScale(input);
        roundings += weight != 0 ? 2 : 0;
    }
    // Over a power of two, nothing is rounded at all until the bits run out.
    return largest * (std::has_single_bit(static_cast<unsigned>(divisor)) ? 1 : roundings) < 0x1p23;
}

} // namespace

cv::Mat correlateExactly(std::span<const PlaneView> inputs, const IntegerMask& mask,
                         Division division, Border border, const ValueRange& range, cv::Rect region,
                         const std::stop_token& stop) {
    const auto [divisor, rounding] = division;
    std::vector<double> parameters(mask.weights.begin(), mask.weights.end());
    const auto bias = static_cast<double>(mask.bias);
    if (fitsFloats(mask, divisor, inputs.front().depth)) {
        for (double& weight : parameters)
            weight /= divisor;
        const Mask real{mask.size, parameters,
                        (bias + meanRoundingShift(divisor, rounding)) / divisor};
        return correlate(inputs, real, border, range, region, stop);
    }

    parameters.push_back(bias + roundingTerm(divisor, rounding));
    return blockwise(
        inputs, mask.size, border, range.depth, region, stop,
        [&](const StagedWindow& window, cv::Mat& out) {
            std::array<double, widestBlock> row{};
            for (int y = 0; y < out.rows; ++y) {
                HWY_DYNAMIC_DISPATCH(divideRow)(window, y, parameters, division.divisor, range,
                                                std::span(row.data(), roundUp(out.cols, 32)));
                cv::Mat(1, out.cols, CV_64F, row.data()).convertTo(out.row(y), out.type());
            }
        });
}

} // namespace evofilter
#endif
