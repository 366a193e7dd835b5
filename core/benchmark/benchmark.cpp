// Times an engine as the trainer calls it, and checks what it returns.
#include "core/benchmark/benchmark.h"

#include "core/base/error.h"
#include "core/cpu/cpu_engine.h"
#include "core/image/image.h"
#include "core/numeric/random.h"

#include <opencv2/core.hpp>

#include <chrono>

namespace evofilter {
namespace {

TrainingSet randomSet(const Workload& workload) {
    cv::RNG generator(1);
    const ValueRange range = nominalRange(workload.depth);
    const auto randomPlane = [&] {
        Plane plane{cv::Mat(workload.image, matType(workload.depth)), range.scale};
        generator.fill(plane.samples, cv::RNG::UNIFORM, 0, range.scale);
        return plane;
    };
    std::vector<Sheet> sheets(workload.channels);
    for (Sheet& sheet : sheets)
        sheet = {.inputs = {randomPlane()}, .target = randomPlane()};
    return makeTrainingSet({.size = workload.mask,
                            .low = static_cast<float>(range.low / range.scale),
                            .high = static_cast<float>(range.high / range.scale)},
                           std::move(sheets));
}

/// Scattered widely enough that a good share of the outputs clip.
std::vector<float> randomCandidates(int population, const Model& model) {
    std::vector<float> candidates(static_cast<std::size_t>(population) * model.parameters());
    Random(1).fillNormal(candidates);
    const auto count = static_cast<float>(model.parameters());
    for (float& parameter : candidates)
        parameter = 1 / count + parameter / std::sqrt(count);
    return candidates;
}

double secondsOf(const auto& work) {
    const auto started = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

} // namespace

Benchmark::Benchmark(const Workload& workload)
    : population_(workload.population),
      set_(randomSet(workload)),
      candidates_(randomCandidates(population_, set_.model)) {}

std::span<const float> Benchmark::candidates(std::size_t first, std::size_t count) const {
    return std::span(candidates_).subspan(first * set_.parameters(), count * set_.parameters());
}

Timing Benchmark::time(const Engine& engine, double seconds, const std::stop_token& stop) const {
    const std::unique_ptr<Scorer> scorer = engine.makeScorer(set_);
    std::vector<double> sums(1);
    const auto generation = [&] {
        scorer->score(candidates(0, sums.size()), set_.allTiles(), sums, stop);
    };

    // Warms up, while growing the batch as far as the time allows.
    constexpr double longestWarmUp = 0.25;
    generation();
    while (secondsOf(generation) < longestWarmUp && std::ssize(sums) < population_)
        sums.resize(std::min<std::size_t>(population_, 4 * sums.size()));

    std::vector<double> times;
    for (double spent = 0; spent < seconds || times.size() < 3; spent += times.back())
        times.push_back(secondsOf(generation));
    const auto median = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, median);

    const Timing timing{.seconds = *median * population_ / static_cast<double>(sums.size()),
                        .timedCandidates = static_cast<int>(sums.size()),
                        .error = error(*scorer, sums, stop)};
    if (!(timing.error <= tolerance))
        throw Error("{} returned a loss that is {:.2g} away from the reference.",
                    engine.description(), timing.error);
    return timing;
}

/// The reference is too slow for everything. It checks candidates from all over the batch on one
/// tile, and the CPU engine checks the timed sums of those same candidates on all pixels.
double Benchmark::error(Scorer& scorer, std::span<const double> timedSums,
                        const std::stop_token& stop) const {
    const TileRange oneTile{0, 1};
    std::vector<double> tileSums(timedSums.size());
    scorer.score(candidates(0, tileSums.size()), oneTile, tileSums, stop);

    const std::unique_ptr<Scorer> reference = makeSequentialEngine()->makeScorer(set_);
    const std::unique_ptr<Scorer> cpu = makeCpuEngine()->makeScorer(set_);
    double largest = 0;
    const auto compare = [&](Scorer& judge, std::size_t candidate, TileRange tiles, double sum) {
        double expected = 0;
        judge.score(candidates(candidate, 1), tiles, {&expected, 1}, stop);
        const double difference = std::abs(sum / expected - 1);
        largest = difference > largest || std::isnan(difference) ? difference : largest;
    };
    constexpr std::size_t checks = 8;
    for (std::size_t check = 0; check < checks; ++check) {
        const std::size_t candidate = check * (timedSums.size() - 1) / (checks - 1);
        compare(*reference, candidate, oneTile, tileSums[candidate]);
        compare(*cpu, candidate, set_.allTiles(), timedSums[candidate]);
    }
    return largest;
}

} // namespace evofilter
