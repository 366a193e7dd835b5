// Times each of some contenders on every combination of some image sizes, masks and populations.
#pragma once

#include "core/base/array_of.h"
#include "core/benchmark/contenders.h"
#include "core/benchmark/workload.h"

namespace evofilter {

/// Scoring one generation, or applying one filter.
enum class Task : std::uint8_t { Score, Apply };

constexpr auto names(Task /*tag*/) {
    return arrayOf<std::string_view>({"score", "apply"});
}

struct Sweep {
    Task task = Task::Score;
    std::vector<cv::Size> images{{512, 512}};
    std::vector<MaskSize> masks{{5, 5}};
    /// Of no account when applying.
    std::vector<int> populations{256};
    std::vector<int> channels{1};
    std::vector<Depth> depths{Depth::UInt8};
    Loss loss = Loss::Mae;
    ModelKind model = ModelKind::Masks;
    /// How long to repeat each measurement.
    double seconds = 0.2;

    [[nodiscard]] std::vector<Workload> workloads() const;
};

struct Measurement {
    Workload workload{};
    Contender contender{};
    Timing timing{};
    /// Over the sequential baseline, if that was timed.
    std::optional<double> speedUp{};
    /// Over OpenCV, if that was timed on as many threads.
    std::optional<double> overOpenCv{};

    [[nodiscard]] bool scaled() const { return timing.timedCandidates < workload.population; }
    [[nodiscard]] double evaluationsPerSecond() const {
        return workload.evaluations() / timing.seconds;
    }
};

/// Reports each measurement as it is made. To apply, only the contenders' threads count. Throws an
/// Error at the first wrong result, and Cancelled when stopped.
void runSweep(const Sweep& sweep, const Lineup& lineup,
              const std::function<void(const Measurement&)>& report,
              const std::stop_token& stop = {});

} // namespace evofilter
