// The engines and methods that a sweep compares.
#pragma once

#include "core/base/array_of.h"
#include "core/settings/engine_opener.h"

#include <optional>
#include <vector>

namespace evofilter {

/// What is timed: an engine's scoring; or, for programs only, the same trees as whole-image OpenCV
/// operations, or whole generations through the Trainer.
enum class Trial : std::uint8_t { Scoring, OpenCv, Generations };

constexpr auto names(Trial /*tag*/) {
    return arrayOf<std::string_view>({"scoring", "opencv", "generations"});
}

/// A contender whose engine has not been opened yet.
struct Entrant {
    EngineSettings settings{};
    Trial trial = Trial::Scoring;
};

/// What users call it: the method, or else the trial.
std::string_view methodName(Method method, Trial trial);

struct Contender {
    std::shared_ptr<const Engine> engine{};
    /// As the engine describes itself, less the method.
    std::string hardware{};
    Method method = Method::Auto;
    /// The CPU threads that it scores on; nothing for a GPU.
    std::optional<int> threads{};
    Trial trial = Trial::Scoring;
};

/// Every method on each engine that has it, from the sequential baseline to the fastest.
std::vector<Entrant> everyMethod(ModelKind model);

struct Lineup {
    /// The baseline comes first and the peer next, and no two are the same.
    std::vector<Contender> contenders{};
    /// Why something runs on the CPU, or not at all; otherwise empty.
    std::string note{};

    /// Throws as the opener does.
    void add(const Entrant& entrant, const EngineOpener& open);
};

} // namespace evofilter
