// Times an engine as the trainer calls it, from weights on the host to losses on the host.
#pragma once

#include "core/fitness/training_set.h"

namespace evofilter {

/// Clamped mean absolute error on random pixels, with every candidate scored on every pixel.
struct Workload {
    cv::Size image{512, 512};
    MaskSize mask{5, 5};
    int population = 256;
    /// The channels share one mask.
    int channels = 1;
    Depth depth = Depth::UInt8;

    /// Candidates x pixels, where each channel of a pixel counts.
    [[nodiscard]] double evaluations() const {
        return static_cast<double>(population) * image.area() * channels;
    }
    bool operator==(const Workload&) const = default;
};

struct Timing {
    /// The median time of one generation.
    double seconds = 0;
    /// Fewer than the population where one generation would take many seconds; the time is then
    /// scaled up.
    int timedCandidates = 0;
    /// The largest relative difference of a loss from the reference.
    double error = 0;
};

/// Makes a workload's images and candidates once, to time several engines on.
class Benchmark {
public:
    /// An engine whose error is larger than this is wrong.
    static constexpr double tolerance = 1e-3;

    explicit Benchmark(const Workload& workload);

    /// Repeats a generation for about `seconds`. Throws an Error if the engine is wrong, and
    /// Cancelled when stopped.
    [[nodiscard]] Timing time(const Engine& engine, double seconds = 0.3,
                              const std::stop_token& stop = {}) const;

private:
    [[nodiscard]] double error(Scorer& scorer, std::span<const double> timedSums,
                               const std::stop_token& stop) const;
    [[nodiscard]] std::span<const float> candidates(std::size_t first, std::size_t count) const;

    int population_;
    TrainingSet set_;
    std::vector<float> candidates_;
};

} // namespace evofilter
