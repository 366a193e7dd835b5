// Linear scaling (Keijzer, 2003): a program only has to find the shape, and a fit finds the rest.
#pragma once

#include "core/program/program.h"

namespace evofilter {

/// The output is scale * program + offset.
struct Scaling {
    float scale = 1;
    float offset = 0;

    /// What it adds to a program.
    [[nodiscard]] int nodes() const { return (scale != 1 ? 2 : 0) + (offset != 0 ? 2 : 0); }
    bool operator==(const Scaling&) const = default;
};

/// Weighted sums over pixels of 1, f, t, f f, f t and t t, for a program f and its target t.
inline constexpr int scalingSums = 6;
using ScalingSums = std::span<const double, scalingSums>;

/// By least squares, without the scale or the offset where it gains next to nothing.
Scaling fitScaling(ScalingSums sums);

/// The same in as few digits as do no harm.
Scaling fitTidyScaling(ScalingSums sums);

/// The program with the scaling written into it.
Program withScaling(Tree tree, Scaling scaling);

/// What is left of a program without the constants that only scale and shift its result.
Tree withoutScaling(Tree tree);

/// To so many significant digits.
double roundToDigits(double value, int digits);

} // namespace evofilter
