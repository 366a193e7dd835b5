// The engine that scores candidates on an NVIDIA GPU. This header needs no CUDA toolkit.
#pragma once

#include "core/fitness/engine.h"

namespace evofilter {

/// Starts the driver, which can take a second. Throws an Error that says why the engine cannot
/// run: a build without nvcc, no driver, a driver that is too old, no GPU, or one that is too old.
std::unique_ptr<Engine> makeCudaEngine();

} // namespace evofilter
