// Reads a sweep from the comma lists that users type, at the command line and in the window.
#pragma once

#include "core/benchmark/sweep.h"

#include <map>

namespace evofilter {

/// The texts by option: task, model, image, size, population, channels, depth and seconds for the
/// sweep; method, engine, gpu and threads for the lineup. What is left out keeps its default.
using SweepOptions = std::map<std::string, std::string>;

/// Throws a UsageError that names the option, the value and what is allowed.
Sweep parseSweep(const SweepOptions& options);

/// Throws a UsageError as above, or an Error if a method that was named cannot run. The method
/// `all` leaves such methods out, and notes why.
Lineup openLineup(Task task, const SweepOptions& options, const EngineOpener& open);

} // namespace evofilter
