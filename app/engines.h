// The only place that picks an engine.
#pragma once

#include "core/training/engine_opener.h"

namespace evofilter {

/// An EngineOpener: `auto` takes the GPU if it can run, and otherwise says why not.
OpenedEngine openEngine(const Settings& settings);

} // namespace evofilter
