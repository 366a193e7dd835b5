// The only place that picks an engine.
#pragma once

#include "core/settings/engine_opener.h"

#include <vector>

namespace evofilter {

/// An EngineOpener: `auto` takes the GPU if it can run, and otherwise says why not.
OpenedEngine openEngine(const EngineSettings& settings);

/// In the order of the setting `gpu`. Empty if the driver cannot be asked; openEngine says why.
std::vector<std::string> gpuNames();

} // namespace evofilter
