// The engine that scores candidates with the CPU's vector units, on all its threads.
#pragma once

#include "core/fitness/engine.h"

namespace evofilter {

std::unique_ptr<Engine> makeCpuEngine();

/// One thread and no vectors, in double precision: the baseline for speed, and the reference.
std::unique_ptr<Engine> makeSequentialEngine();

} // namespace evofilter
