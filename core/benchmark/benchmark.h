// Times an engine as the trainer calls it, from weights on the host to losses on the host.
#pragma once

#include "core/benchmark/workload.h"
#include "core/fitness/training_set.h"

namespace evofilter {

/// Makes a workload's images and candidates once, to time several engines on.
class Benchmark {
public:
    explicit Benchmark(const Workload& workload);

    /// Repeats a generation for about `seconds`. Throws an Error if the engine is wrong, and
    /// Cancelled when stopped.
    [[nodiscard]] Timing time(const Engine& engine, double seconds = 0.3,
                              const std::stop_token& stop = {}) const;

private:
    [[nodiscard]] std::vector<double> errors(Scorer& scorer, std::span<const double> timedSums,
                                             const std::stop_token& stop) const;
    [[nodiscard]] std::span<const float> candidates(std::size_t first, std::size_t count) const;

    int population_;
    TrainingSet set_;
    std::vector<float> candidates_;
};

} // namespace evofilter
