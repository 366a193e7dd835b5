// What a texture map measures: Haralick's features of grey-level co-occurrence in each window.
#pragma once

#include "core/base/array_of.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace evofilter {

enum class TextureFeature : std::uint8_t {
    Contrast,
    Dissimilarity,
    Homogeneity,
    Asm,
    Energy,
    Correlation,
    Mean,
    Variance,
    Entropy,
    SumAverage,
    SumVariance,
    SumEntropy,
    DifferenceVariance,
    DifferenceEntropy,
    ClusterShade,
    ClusterProminence,
};

constexpr auto names(TextureFeature /*tag*/) {
    return arrayOf<std::string_view>({"contrast", "dissimilarity", "homogeneity", "asm", "energy",
                                      "correlation", "mean", "variance", "entropy", "sum-average",
                                      "sum-variance", "sum-entropy", "difference-variance",
                                      "difference-entropy", "cluster-shade", "cluster-prominence"});
}

struct TextureOptions {
    /// Odd, from 3 to 63.
    int window = 7;
    /// From 2 to 256.
    int levels = 32;
    int distance = 1;
    /// In degrees, each 0, 45, 90 or 135. Features are averaged over them.
    std::vector<int> directions{0, 45, 90, 135};
    std::vector<TextureFeature> features{};
    /// The levels divide this range evenly. In a mask's units, where white is 1: an 8-bit value v
    /// has level floor(v * levels / 256).
    double low = 0;
    double high = 256.0 / 255;

    bool operator==(const TextureOptions&) const = default;
};

} // namespace evofilter
