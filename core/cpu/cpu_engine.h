// The engine that scores candidates with the CPU's vector units, on all its threads.
#pragma once

#include "core/fitness/engine.h"

namespace evofilter {

std::unique_ptr<Engine> makeCpuEngine();

} // namespace evofilter
