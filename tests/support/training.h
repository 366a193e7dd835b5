// Runs a Trainer on the CPU to its end.
#pragma once

#include "core/cpu/cpu_engine.h"
#include "core/training/trainer.h"

namespace evofilter::test {

inline Result train(std::vector<ImagePair> pairs, const Settings& settings = {}) {
    Trainer trainer(std::move(pairs), settings, *makeCpuEngine());
    while (trainer.step()) {
    }
    return trainer.finish();
}

inline const Mask& maskOf(const Result& result) {
    return result.file.filter.masks.front();
}

inline Scores scoresOf(const Result& result) {
    return result.file.scores.value_or(Scores{});
}

/// Whether one of the notes for the user holds these words.
inline bool mentions(const Result& result, std::string_view words) {
    return std::ranges::any_of(result.notes, [&](const std::string& note) {
        return note.find(words) != std::string::npos;
    });
}

} // namespace evofilter::test
