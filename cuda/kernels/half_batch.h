// A batch of candidates in the form that the tensor cores read.
//
// FP16 would be too coarse for the weights themselves. So the first candidate, the anchor, is kept
// in FP32, and each candidate becomes its scaled difference from the anchor. The error is then a
// share of that difference, and shrinks as the population converges.
#pragma once

#include "core/base/integers.h"
#include "core/fitness/problem.h"

#include <span>
#include <vector>

namespace evofilter::cuda {

/// The taps that one tensor instruction multiplies.
inline constexpr int stepTaps = 16;

/// The bias is one more tap, whose pixel is always 1.
inline int stepsOf(const Model& model) {
    return divideUp(model.parameters(), stepTaps);
}

/// How input values are brought into the range of FP16: (value - offset) * gain.
struct HalfRange {
    float offset = 0;
    float gain = 1;
};

class HalfPacker {
public:
    HalfPacker(const Model& model, HalfRange range) : model_(model), range_(range) {}

    /// Writes the differences as FP16, in groups of `groupSize` candidates:
    /// [group][step][groupSize / 8][2 halves of the step][8 candidates][8 taps].
    /// Zeros fill the last step and the last group. Returns what turns a product of these with
    /// pixels in the HalfRange into a difference of outputs.
    float pack(std::span<const float> candidates, int groupSize, std::uint16_t* out);

private:
    Model model_;
    HalfRange range_;
    std::vector<float> differences_;
};

} // namespace evofilter::cuda
