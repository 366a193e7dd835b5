// Times each of some contenders on every combination of some image sizes, masks and populations.
#include "core/benchmark/sweep.h"

#include "core/base/error.h"
#include "core/base/threads.h"
#include "core/benchmark/apply_benchmark.h"
#include "core/benchmark/benchmark.h"

namespace evofilter {
namespace {

using Timer = std::function<Timing(const Engine&)>;

/// Makes the workload's inputs, which all contenders share.
Timer timerFor(const Sweep& sweep, const Workload& workload, const std::stop_token& stop) {
    if (sweep.task == Task::Apply)
        return [&, benchmark = ApplyBenchmark(workload)](const Engine& /*engine*/) {
            return benchmark.time(sweep.seconds, stop);
        };
    return [&, benchmark = Benchmark(workload)](const Engine& engine) {
        return benchmark.time(engine, sweep.seconds, stop);
    };
}

} // namespace

std::vector<Workload> Sweep::workloads() const {
    const std::vector<int> counts = task == Task::Apply ? std::vector{1} : populations;
    std::vector<Workload> all;
    for (const Depth depth : depths)
        for (const int channelCount : channels)
            for (const cv::Size image : images)
                for (const MaskSize mask : masks)
                    for (const int population : counts)
                        all.push_back({image, mask, population, channelCount, depth, loss});
    return all;
}

void runSweep(const Sweep& sweep, const Lineup& lineup,
              const std::function<void(const Measurement&)>& report, const std::stop_token& stop) {
    for (const Workload& workload : sweep.workloads()) {
        throwIfStopped(stop);
        const Timer time = timerFor(sweep, workload, stop);
        std::optional<double> baseline;
        for (const Contender& contender : lineup.contenders) {
            const ThreadLimit limit(contender.threads.value_or(0));
            Measurement result{workload, contender, time(*contender.engine)};
            if (contender.method == Method::Sequential)
                baseline = result.timing.seconds;
            if (baseline)
                result.speedUp = *baseline / result.timing.seconds;
            report(result);
        }
    }
}

} // namespace evofilter
