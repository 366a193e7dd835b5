// Times the scoring of programs, and checks what it returns.
#include "core/benchmark/program_benchmark.h"

#include "core/base/error.h"
#include "core/benchmark/harness.h"
#include "core/benchmark/opencv_peer.h"
#include "core/cpu/cpu_engine.h"
#include "core/learn/program/swatches.h"
#include "core/numeric/split_mix.h"

namespace evofilter {
namespace {

constexpr int pixelInput = inputIndex(Statistic::Value);

/// Each operator splits its terminals at a random place. One terminal in five is a constant.
Program randomTree(int terminals, MaskSize neighbourhood, SplitMix& random) {
    if (terminals == 1) {
        if (random.chance(0.2))
            return {constantNode(random.uniform())};
        const int dx = random.below(neighbourhood.width) - neighbourhood.width / 2;
        return {inputNode(pixelInput, dx,
                          random.below(neighbourhood.height) - neighbourhood.height / 2)};
    }
    constexpr std::array operators{Op::Add, Op::Subtract, Op::Multiply, Op::Min, Op::Max};
    const int onLeft = 1 + random.below(terminals - 1);
    const Program left = randomTree(onLeft, neighbourhood, random);
    const Program right = randomTree(terminals - onLeft, neighbourhood, random);
    return combine(random.pick(operators), left, right);
}

/// Of 43 and 45 nodes in turn.
ProgramBatch randomTrees(const Workload& workload) {
    ProgramBatch batch{.scalings = std::vector<Scaling>(workload.population)};
    batch.programs.reserve(workload.population);
    SplitMix random(1);
    for (int tree = 0; tree < workload.population; ++tree)
        batch.programs.push_back(randomTree(22 + tree % 2, workload.mask, random));
    return batch;
}

SwatchSet swatchesOf(const Workload& workload, const std::vector<cv::Mat>& sources,
                     const std::vector<cv::Mat>& targets, const std::stop_token& stop) {
    const ValueRange range = nominalRange(workload.depth);
    std::vector<SwatchSource> channels;
    channels.reserve(workload.channels);
    for (int channel = 0; channel < workload.channels; ++channel)
        channels.push_back({sheetOf(sources[channel], targets[channel]), {sources}, channel});
    Reaches reaches = reachesOf({});
    reaches[pixelInput] = std::max(workload.mask.width, workload.mask.height) / 2;
    SwatchSet set = cutSwatches({.masks = {{.weights = {1}}}, .source = range, .target = range},
                                modelOf(workload), reaches, channels, {}, stop);
    if (const double pixels = set.weight(set.all()); pixels < workload.pixels())
        throw Error("Programs are scored on at most {:.0f} pixels, and this image has {:.0f}.",
                    pixels, workload.pixels());
    return set;
}

void score(ProgramScorer& scorer, const ProgramBatch& batch, std::size_t first, TileRange swatches,
           std::span<double> sums, const std::stop_token& stop) {
    scorer.load(std::span(batch.programs).subspan(first, sums.size()));
    scorer.score(std::span(batch.scalings).subspan(first, sums.size()), swatches, sums, stop);
}

/// The sums are those of the batch's first programs.
void addErrors(std::vector<double>& errors, const Engine& judge, const SwatchSet& set,
               const ProgramBatch& batch, TileRange swatches, std::span<const double> sums,
               const std::stop_token& stop) {
    const std::unique_ptr<ProgramScorer> scorer = judge.makeProgramScorer(set);
    for (const std::size_t program : checkedCandidates(sums.size())) {
        double expected = 0;
        score(*scorer, batch, program, swatches, {&expected, 1}, stop);
        errors.push_back(lossError(sums[program], expected));
    }
}

/// Fills in the nodes and the error of a timing, from the sums that it left.
Timing completed(Timing timing, const SwatchSet& set, const ProgramBatch& batch,
                 std::span<const double> sums, std::string_view culprit,
                 const std::stop_token& stop) {
    for (const Program& program : std::span(batch.programs).first(sums.size()))
        timing.nodes += static_cast<double>(program.size());
    timing.nodes *=
        set.weight(set.all()) * static_cast<double>(batch.programs.size()) / timing.timedCandidates;
    std::vector errors{timing.error};
    addErrors(errors, *makeCpuEngine(), set, batch, set.all(), sums, stop);
    timing.error = largestError(errors, culprit);
    return timing;
}

/// Three batches fit in the time, since there are many contenders and most are slow.
double longestBatch(double seconds) {
    return std::max(seconds / 3, 0.05);
}

} // namespace

Timing timePrograms(const Engine& engine, const SwatchSet& set, const ProgramBatch& batch,
                    double seconds, const std::stop_token& stop) {
    const std::unique_ptr<ProgramScorer> scorer = engine.makeProgramScorer(set);
    const int population = static_cast<int>(batch.programs.size());
    std::vector<double> sums(firstBatch(engine, population));
    Timing timing = timeGeneration(population, sums, longestBatch(seconds), seconds,
                                   [&] { score(*scorer, batch, 0, set.all(), sums, stop); });

    // The reference is too slow for more than one swatch.
    std::vector<double> swatchSums(sums.size());
    score(*scorer, batch, 0, {0, 1}, swatchSums, stop);
    std::vector<double> errors;
    addErrors(errors, *makeSequentialEngine(), set, batch, {0, 1}, swatchSums, stop);
    timing.error = largestError(errors, engine.description());
    return completed(timing, set, batch, sums, engine.description(), stop);
}

ProgramBenchmark::ProgramBenchmark(const Workload& workload, const std::stop_token& stop)
    : workload_(workload),
      sources_(randomPlanes(workload, 1)),
      targets_(randomPlanes(workload, 2)),
      set_(swatchesOf(workload, sources_, targets_, stop)),
      batch_(randomTrees(workload)) {}

Timing ProgramBenchmark::time(const Engine& engine, double seconds,
                              const std::stop_token& stop) const {
    return timePrograms(engine, set_, batch_, seconds, stop);
}

Timing ProgramBenchmark::timeOpenCv(double seconds, const std::stop_token& stop) const {
    OpenCvPeer peer(sources_, targets_, set_.model.output);
    std::vector<double> sums(1);
    const Timing timing =
        timeGeneration(workload_.population, sums, longestBatch(seconds), seconds, [&] {
            peer.score(std::span(batch_.programs).first(sums.size()), sums, stop);
        });
    return completed(timing, set_, batch_, sums, "OpenCV", stop);
}

} // namespace evofilter
