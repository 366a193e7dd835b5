// Times an engine as the trainer calls it, and checks what it returns.
#include "core/benchmark/benchmark.h"

#include "core/benchmark/harness.h"
#include "core/cpu/cpu_engine.h"

#include <algorithm>

namespace evofilter {
namespace {

TrainingSet randomSet(const Workload& workload) {
    const std::vector<cv::Mat> sources = randomPlanes(workload, 1);
    const std::vector<cv::Mat> targets = randomPlanes(workload, 2);
    std::vector<Sheet> sheets(workload.channels);
    for (int channel = 0; channel < workload.channels; ++channel)
        sheets[channel] = sheetOf(sources[channel], targets[channel]);
    return makeTrainingSet(modelOf(workload), std::move(sheets),
                           {.margin = {workload.margin(), workload.margin()}});
}

} // namespace

Benchmark::Benchmark(const Workload& workload)
    : population_(workload.population),
      set_(randomSet(workload)),
      candidates_(randomCandidates(workload)) {}

std::span<const float> Benchmark::candidates(std::size_t first, std::size_t count) const {
    return std::span(candidates_).subspan(first * set_.parameters(), count * set_.parameters());
}

Timing Benchmark::time(const Engine& engine, double seconds, const std::stop_token& stop) const {
    const std::unique_ptr<Scorer> scorer = engine.makeScorer(set_);
    std::vector<double> sums(firstBatch(engine, population_));
    Timing timing = timeGeneration(population_, sums, std::max(seconds, 0.1), seconds, [&] {
        scorer->score(candidates(0, sums.size()), set_.allTiles(), sums, stop);
    });
    timing.error = largestError(errors(*scorer, sums, stop), engine.description());
    return timing;
}

/// The reference is too slow for everything. It checks candidates from all over the batch on one
/// tile, and the CPU engine checks the timed sums of those same candidates on all pixels.
std::vector<double> Benchmark::errors(Scorer& scorer, std::span<const double> timedSums,
                                      const std::stop_token& stop) const {
    const TileRange oneTile{0, 1};
    std::vector<double> tileSums(timedSums.size());
    scorer.score(candidates(0, tileSums.size()), oneTile, tileSums, stop);

    const std::unique_ptr<Scorer> reference = makeSequentialEngine()->makeScorer(set_);
    const std::unique_ptr<Scorer> cpu = makeCpuEngine()->makeScorer(set_);
    std::vector<double> found;
    const auto compare = [&](Scorer& judge, std::size_t candidate, TileRange tiles, double sum) {
        double expected = 0;
        judge.score(candidates(candidate, 1), tiles, {&expected, 1}, stop);
        found.push_back(lossError(sum, expected));
    };
    for (const std::size_t candidate : checkedCandidates(timedSums.size())) {
        compare(*reference, candidate, oneTile, tileSums[candidate]);
        compare(*cpu, candidate, set_.allTiles(), timedSums[candidate]);
    }
    return found;
}

} // namespace evofilter
