// Scores programs on the GPU.
#pragma once

#include "core/fitness/swatch_set.h"
#include "cuda/device.h"

namespace evofilter::cuda {

/// The method `pbm` gives each thread a program, and `bbm` each block.
std::unique_ptr<ProgramScorer> makeProgramScorer(const Device& device, Method method,
                                                 const SwatchSet& set);

} // namespace evofilter::cuda
