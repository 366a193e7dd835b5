// Times an engine as the trainer calls it, and checks what it returns.
#include "core/benchmark/benchmark.h"

#include "core/benchmark/harness.h"
#include "core/cpu/cpu_engine.h"

#include <algorithm>

namespace evofilter {
namespace {

TrainingSet randomSet(const Workload& workload) {
    const ValueRange range = nominalRange(workload.depth);
    const std::vector<cv::Mat> sources = randomPlanes(workload, 1);
    const std::vector<cv::Mat> targets = randomPlanes(workload, 2);
    std::vector<Sheet> sheets(workload.channels);
    for (int channel = 0; channel < workload.channels; ++channel)
        sheets[channel] = {.inputs = {{sources[channel], range.scale}},
                           .target = {targets[channel], range.scale}};
    return makeTrainingSet({.size = workload.mask,
                            .loss = workload.loss,
                            .low = static_cast<float>(range.low / range.scale),
                            .high = static_cast<float>(range.high / range.scale)},
                           std::move(sheets), {.margin = {workload.margin(), workload.margin()}});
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
    // Only a CPU's time grows in step with the candidates, so a GPU always scores them all.
    std::vector<double> sums(engine.name() == "cpu" ? 1 : population_);
    const auto generation = [&] {
        scorer->score(candidates(0, sums.size()), set_.allTiles(), sums, stop);
    };

    // Warms up, while growing the batch as far as the time allows.
    const double longestBatch = std::max(seconds, 0.1);
    for (double taken = secondsOf(generation); std::ssize(sums) < population_;
         taken = secondsOf(generation)) {
        const double room = static_cast<double>(sums.size()) * longestBatch / taken;
        if (room < std::min<double>(population_, 2.0 * static_cast<double>(sums.size())))
            break;
        sums.resize(static_cast<std::size_t>(std::min<double>(population_, room)));
    }

    const double batchSeconds = medianSeconds(seconds, generation);
    return {.seconds = batchSeconds * population_ / static_cast<double>(sums.size()),
            .timedCandidates = static_cast<int>(sums.size()),
            .error = largestError(errors(*scorer, sums, stop), engine.description())};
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
        // On an image of a few pixels a loss can be all but 0, so it counts as at least white.
        found.push_back(std::abs(sum - expected) / std::max(expected, 1.0));
    };
    const std::size_t checks = std::clamp<std::size_t>(timedSums.size(), 2, 8);
    for (std::size_t check = 0; check < checks; ++check) {
        const std::size_t candidate = check * (timedSums.size() - 1) / (checks - 1);
        compare(*reference, candidate, oneTile, tileSums[candidate]);
        compare(*cpu, candidate, set_.allTiles(), timedSums[candidate]);
    }
    return found;
}

} // namespace evofilter
