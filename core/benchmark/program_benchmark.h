// Times an engine as the trainer calls it, from programs on the host to losses on the host.
#pragma once

#include "core/benchmark/workload.h"
#include "core/fitness/swatch_set.h"

namespace evofilter {

/// Programs, and how each one's output is scaled.
struct ProgramBatch {
    std::vector<Program> programs{};
    std::vector<Scaling> scalings{};
};

/// Repeats loading and scoring the batch on all swatches for about `seconds`. Throws an Error if
/// the engine is wrong, and Cancelled when stopped.
Timing timePrograms(const Engine& engine, const SwatchSet& set, const ProgramBatch& batch,
                    double seconds, const std::stop_token& stop);

/// Makes a workload's images and random trees once, to time several engines on.
class ProgramBenchmark {
public:
    ProgramBenchmark(const Workload& workload, const std::stop_token& stop);

    /// Both are like timePrograms.
    [[nodiscard]] Timing time(const Engine& engine, double seconds,
                              const std::stop_token& stop) const;
    [[nodiscard]] Timing timeOpenCv(double seconds, const std::stop_token& stop) const;

private:
    Workload workload_;
    std::vector<cv::Mat> sources_;
    std::vector<cv::Mat> targets_;
    SwatchSet set_;
    ProgramBatch batch_;
};

} // namespace evofilter
