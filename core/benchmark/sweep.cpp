// Times each of some contenders on every combination of some image sizes, masks and populations.
#include "core/benchmark/sweep.h"

#include "core/base/error.h"
#include "core/base/threads.h"
#include "core/benchmark/apply_benchmark.h"
#include "core/benchmark/benchmark.h"
#include "core/benchmark/generations_benchmark.h"
#include "core/benchmark/program_benchmark.h"

#include <map>

namespace evofilter {
namespace {

using Timer = std::function<Timing(const Contender&)>;

/// Makes the workload's inputs, which all contenders share.
Timer timerFor(const Sweep& sweep, const Workload& workload, const std::stop_token& stop) {
    if (sweep.task == Task::Apply)
        return [&, benchmark = ApplyBenchmark(workload)](const Contender& /*contender*/) {
            return benchmark.time(sweep.seconds, stop);
        };
    if (workload.model == ModelKind::Masks)
        return [&, benchmark = Benchmark(workload)](const Contender& contender) {
            return benchmark.time(*contender.engine, sweep.seconds, stop);
        };
    return [&, benchmark = ProgramBenchmark(workload, stop)](const Contender& contender) {
        if (contender.trial == Trial::OpenCv)
            return benchmark.timeOpenCv(sweep.seconds, stop);
        return contender.trial == Trial::Generations
                   ? timeGenerations(workload, *contender.engine, sweep.seconds, stop)
                   : benchmark.time(*contender.engine, sweep.seconds, stop);
    };
}

/// Programs differ in size, so their nodes are compared.
double speedUp(const Timing& timing, const Timing& other) {
    return timing.nodes > 0 ? timing.nodesPerSecond() / other.nodesPerSecond()
                            : other.seconds / timing.seconds;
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
                        all.push_back({image, mask, population, channelCount, depth, loss, model});
    return all;
}

void runSweep(const Sweep& sweep, const Lineup& lineup,
              const std::function<void(const Measurement&)>& report, const std::stop_token& stop) {
    for (const Workload& workload : sweep.workloads()) {
        throwIfStopped(stop);
        const Timer time = timerFor(sweep, workload, stop);
        std::optional<Timing> baseline;
        std::map<std::optional<int>, Timing> peers;
        for (const Contender& contender : lineup.contenders) {
            const ThreadLimit limit(contender.threads.value_or(0));
            Measurement result{workload, contender, time(contender)};
            if (contender.method == Method::Sequential)
                baseline = result.timing;
            if (baseline)
                result.speedUp = speedUp(result.timing, *baseline);
            if (contender.trial == Trial::OpenCv)
                peers[contender.threads] = result.timing;
            if (peers.contains(contender.threads) && contender.trial != Trial::Generations)
                result.overOpenCv = speedUp(result.timing, peers[contender.threads]);
            report(result);
        }
    }
}

} // namespace evofilter
