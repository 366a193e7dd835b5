// The whole numbers behind a filter that has a divisor.
#pragma once

#include "core/filter/filter.h"

#include <cmath>
#include <cstdint>

namespace evofilter {

/// Within these, a weight survives FP32 and every sum is exact in FP64.
inline constexpr int largestDivisor = 1 << 16;
inline constexpr int largestWholeWeight = 1 << 22;
inline constexpr std::int64_t largestWholeBias = std::int64_t{1} << 40;

/// output = saturate(floor((sum(weight * input) + bias + roundingTerm) / divisor))
struct IntegerMask {
    MaskSize size{};
    std::vector<std::int64_t> weights{};
    std::int64_t bias = 0;

    bool operator==(const IntegerMask&) const = default;
};

constexpr int roundingTerm(int divisor, Rounding rounding) {
    return rounding == Rounding::Nearest ? divisor / 2 : 0;
}

/// On average, the rounded quotient is the exact one of a sum that is larger by this.
constexpr double meanRoundingShift(int divisor, Rounding rounding) {
    return roundingTerm(divisor, rounding) - (divisor - 1) / 2.0;
}

/// The integer bias joins a sum of source samples. `gain` is the target's scale over the source's,
/// which is 1 unless the target is float.
constexpr double realBias(double whole, int divisor, double gain) {
    return whole / divisor * gain + 0.0; // never -0
}

inline IntegerMask integerMask(const Filter& filter, const Mask& mask) {
    const double gain = filter.target.scale / filter.source.scale;
    IntegerMask whole{.size = mask.size, .bias = std::llround(mask.bias / gain * filter.divisor)};
    for (const double weight : mask.weights)
        whole.weights.push_back(std::llround(weight * filter.divisor));
    return whole;
}

} // namespace evofilter
