// The engines and methods that a sweep compares.
#pragma once

#include "core/training/engine_opener.h"

#include <optional>
#include <vector>

namespace evofilter {

struct Contender {
    std::shared_ptr<const Engine> engine{};
    /// As the engine describes itself, less the method.
    std::string hardware{};
    Method method = Method::Auto;
    /// The CPU threads that it scores on; nothing for a GPU.
    std::optional<int> threads{};
};

/// Every method on each engine that has it, from the sequential baseline to the fastest.
std::vector<EngineSettings> everyMethod(int gpu = 0);

struct Lineup {
    /// The baseline comes first, and no two are the same.
    std::vector<Contender> contenders{};
    /// Why something runs on the CPU, or not at all; otherwise empty.
    std::string note{};

    /// Throws as the opener does.
    void add(const EngineSettings& settings, const EngineOpener& open);
};

} // namespace evofilter
