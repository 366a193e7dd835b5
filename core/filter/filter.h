// What training learns: masks, and all else that is needed to apply them.
#pragma once

#include "core/base/limits.h"
#include "core/image/border.h"
#include "core/image/value_range.h"

#include <cstddef>
#include <vector>

namespace evofilter {

constexpr bool isMaskSide(std::int64_t side) {
    return side % 2 == 1 && side <= limits::maskSide;
}

/// Both sides are odd.
struct MaskSize {
    int width = 1;
    int height = 1;

    [[nodiscard]] constexpr int taps() const { return width * height; }
    bool operator==(const MaskSize&) const = default;
};

/// A correlation kernel with its anchor at the centre, as in cv::filter2D.
struct Mask {
    MaskSize size{};
    /// Row by row.
    std::vector<double> weights{};
    /// In the target's sample values: grey levels for an 8-bit target.
    double bias = 0;

    [[nodiscard]] double at(int x, int y) const {
        return weights[static_cast<std::size_t>(y) * size.width + x];
    }
    bool operator==(const Mask&) const = default;
};

/// output = clamp(target.scale * sum(weight * input / source.scale) + bias)
struct Filter {
    /// One mask, which all channels share.
    std::vector<Mask> masks{};
    Border border = Border::Reflect101;
    ValueRange source{};
    ValueRange target{};

    bool operator==(const Filter&) const = default;
};

} // namespace evofilter
