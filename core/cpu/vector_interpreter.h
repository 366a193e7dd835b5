// Runs a program on a swatch, with the widest vectors that the CPU has.
#pragma once

#include "core/fitness/swatch_set.h"
#include "core/program/code.h"

namespace evofilter {

using Code = std::span<const Instruction>;

/// Writes the scaled and clamped output of each pixel, in rows of SwatchLayout::width.
void writeOutputs(const SwatchModel& model, const float* swatch, Code code, Scaling scaling,
                  float* outputs);

/// The weighted sum of that output's loss, which must be a loss of single pixels.
float sumLoss(const SwatchModel& model, const float* swatch, Code code, Scaling scaling);

void addScalingSums(const SwatchModel& model, const float* swatch, Code code, double* sums);

} // namespace evofilter
