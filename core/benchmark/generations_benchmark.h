// Times whole generations of programs through the Trainer, to show whether breeding starves an
// engine.
#pragma once

#include "core/benchmark/workload.h"
#include "core/fitness/engine.h"

namespace evofilter {

/// Evolves a filter for salt-and-pepper noise, with every program scored on every pixel: for
/// `seconds` to let the programs grow, and as long again on the clock. Then times the engine alone
/// on the next generation. Throws an Error if the engine is wrong, and Cancelled when stopped.
Timing timeGenerations(const Workload& workload, const Engine& engine, double seconds,
                       const std::stop_token& stop);

} // namespace evofilter
