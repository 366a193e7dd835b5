// What a run reports while it goes and when it has ended. All plain values.
#pragma once

#include "core/base/array_of.h"
#include "core/filter/filter_file.h"
#include "core/program/front.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace evofilter {

/// Losses are search losses (clamped, not rounded), in the target's sample values.
struct Progress {
    /// How many generations have been scored.
    int generation = 0;
    /// The time spent in them, without pauses.
    double seconds = 0;
    double bestLoss = 0;
    double meanLoss = 0;
    /// The loss of the least-squares mask.
    double baselineLoss = 0;
    /// The best mask's loss on the held-out pixels, if there are any.
    std::optional<double> heldOutLoss{};
    /// With the mixed start, the generation in which that mask joined the population.
    std::optional<int> baselineJoined{};
};

enum class Ending : std::uint8_t { Converged, GenerationLimit, TimeLimit, Stopped };

constexpr auto names(Ending /*tag*/) {
    return arrayOf<std::string_view>({"converged", "generation limit", "time limit", "stopped"});
}

struct Result {
    /// The filter with its settings and scores, ready to save.
    FilterFile file{};
    /// The last progress. Its best loss is the filter's, confirmed in FP32 on all pixels.
    Progress progress{};
    /// For a program: the others that the user might prefer, for their size.
    Front front{};
    /// The search loss of the filter that the run started from.
    double startLoss = 0;
    /// All the time that the Trainer worked: preparing, evolving and finishing.
    double totalSeconds = 0;
    Ending ending = Ending::Stopped;
    /// Sentences for the user: what was chosen for them, and what they should know.
    std::vector<std::string> notes{};
};

} // namespace evofilter
