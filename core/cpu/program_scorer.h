// Scores programs on the CPU.
#pragma once

#include "core/fitness/swatch_set.h"

namespace evofilter {

/// With the vector units, on all threads.
std::unique_ptr<ProgramScorer> makeVectorProgramScorer(const SwatchSet& set);

/// One thread, one program and one pixel at a time.
std::unique_ptr<ProgramScorer> makeSequentialProgramScorer(const SwatchSet& set);

} // namespace evofilter
