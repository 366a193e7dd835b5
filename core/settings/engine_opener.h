// How code that must not know the engines asks the application for one.
#pragma once

#include "core/fitness/engine.h"
#include "core/settings/settings.h"

#include <functional>

namespace evofilter {

struct OpenedEngine {
    std::shared_ptr<const Engine> engine{};
    /// Why `auto` fell back to the CPU; otherwise empty.
    std::string note{};
    /// The engine's description without the method.
    std::string hardware{};
};

/// May take a second. Throws an Error if the engine that the settings insist on cannot run.
using EngineOpener = std::function<OpenedEngine(const EngineSettings&)>;

} // namespace evofilter
