// Times whole generations of programs through the Trainer.
#include "core/benchmark/generations_benchmark.h"

#include "core/base/error.h"
#include "core/benchmark/program_benchmark.h"
#include "core/examples/scene.h"
#include "core/fitness/engine_wrapper.h"
#include "core/training/trainer.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

/// What the Trainer has had scored. Fitting the scalings counts for nothing.
struct Tally {
    const SwatchSet* set = nullptr;
    double nodes = 0;
    /// If there is one, it takes a copy of the largest batch.
    std::optional<ProgramBatch> largest{};
};

class CountingScorer final : public ProgramScorer {
public:
    CountingScorer(std::unique_ptr<ProgramScorer> scorer, Tally& tally)
        : scorer_(std::move(scorer)), tally_(tally) {}

    void load(std::span<const Program> programs) override {
        scorer_->load(programs);
        loadedNodes_ = 0;
        for (const Program& program : programs)
            loadedNodes_ += static_cast<double>(program.size());
        if (tally_.largest)
            loaded_.assign(programs.begin(), programs.end());
    }

    void measure(TileRange swatches, std::span<double> sums, const std::stop_token& stop) override {
        scorer_->measure(swatches, sums, stop);
    }

    void score(std::span<const Scaling> scalings, TileRange swatches, std::span<double> sums,
               const std::stop_token& stop) override {
        scorer_->score(scalings, swatches, sums, stop);
        tally_.nodes += loadedNodes_ * tally_.set->weight(swatches);
        if (tally_.largest && loaded_.size() > tally_.largest->programs.size())
            tally_.largest = {loaded_, {scalings.begin(), scalings.end()}};
    }

private:
    std::unique_ptr<ProgramScorer> scorer_;
    Tally& tally_;
    double loadedNodes_ = 0;
    std::vector<Program> loaded_;
};

class CountingEngine final : public EngineWrapper {
public:
    CountingEngine(const Engine& engine, Tally& tally) : EngineWrapper(&engine), tally_(tally) {}

    [[nodiscard]] std::unique_ptr<ProgramScorer>
    makeProgramScorer(const SwatchSet& set) const override {
        tally_.set = &set;
        return std::make_unique<CountingScorer>(EngineWrapper::makeProgramScorer(set), tally_);
    }

private:
    Tally& tally_;
};

/// The examples' scene, repeated to fill the image, and a fifth of its samples black or white.
ImagePair speckledScene(const Workload& workload) {
    static const cv::Mat scene = drawScene();
    const cv::Size size = workload.image;
    const double white = nominalScale(workload.depth);
    cv::RNG generator(1);
    ImagePair pair;
    for (int channel = 0; channel < workload.channels; ++channel) {
        cv::Mat clean;
        cv::extractChannel(scene, clean, channel);
        cv::copyMakeBorder(clean, clean, 0, size.height, 0, size.width, cv::BORDER_WRAP);
        clean({{}, size})
            .convertTo(pair.target.planes.emplace_back(), matType(workload.depth), white / 255);
        cv::Mat lots(size, CV_8U);
        generator.fill(lots, cv::RNG::UNIFORM, 0, 10);
        pair.source.planes.push_back(
            pair.target.planes.back().clone().setTo(0, lots == 0).setTo(white, lots == 1));
    }
    return pair;
}

Settings settingsFor(const Workload& workload) {
    Settings settings = defaultsFor(ModelKind::Programs);
    settings.size = workload.mask;
    settings.colour = ColourModel::Shared;
    settings.border = Border::Reflect101;
    settings.loss = workload.loss;
    settings.holdOut = 0;
    settings.ga.population = workload.population;
    settings.generations = std::numeric_limits<int>::max();
    settings.patience = 0;
    settings.earlyRejection = Switch::Off;
    return settings;
}

} // namespace

Timing timeGenerations(const Workload& workload, const Engine& engine, double seconds,
                       const std::stop_token& stop) {
    Tally tally;
    Trainer trainer({speckledScene(workload)}, settingsFor(workload), CountingEngine(engine, tally),
                    stop);
    const Progress& now = trainer.progress();
    const auto evolve = [&](double duration) {
        const double until = now.seconds + duration;
        while (trainer.step(stop) && now.seconds < until) {
        }
        throwIfStopped(stop);
    };

    evolve(seconds);
    const Progress before = now;
    tally.nodes = 0;
    evolve(seconds);
    const int generations = now.generation - before.generation;
    Timing timing{.seconds = (now.seconds - before.seconds) / generations,
                  .timedCandidates = workload.population,
                  .nodes = tally.nodes / generations};

    tally.largest = ProgramBatch{};
    evolve(0);
    const Timing alone = timePrograms(engine, *tally.set, *tally.largest, seconds / 2, stop);
    timing.error = alone.error;
    timing.kernelNodesPerSecond = alone.nodesPerSecond();
    return timing;
}

} // namespace evofilter
