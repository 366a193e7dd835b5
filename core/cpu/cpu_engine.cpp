// The engine that scores candidates with the CPU's vector units, on all its threads.
#include "core/cpu/cpu_engine.h"

#include "core/cpu/band_moments.h"
#include "core/cpu/cue_sums.h"
#include "core/cpu/derive.h"
#include "core/cpu/label_scorer.h"
#include "core/cpu/program_scorer.h"
#include "core/cpu/shared_sums.h"
#include "core/cpu/ssim_tile.h"
#include "core/cpu/tile_scorer.h"
#include "core/fitness/training_set.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>

namespace evofilter {
namespace {

/// `Staged` is a thread's copy of a tile, in the form that the loss needs.
template <typename Staged>
class CpuScorer final : public Scorer {
public:
    explicit CpuScorer(const TrainingSet& set) : set_(set), views_(set), staged_(set.model) {}

    void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
               const std::stop_token& stop) override {
        constexpr int group = SharedSums::group;
        const auto addTile = [&](int index, int first, int end, std::span<double> partial) {
            Staged& staged = staged_.local();
            const Tile& tile = set_.tiles[index];
            staged.load(set_.model, views_.sheets[tile.sheet], tile);
            for (int c = first; c < end && !stop.stop_requested(); c += group)
                scoreTile(set_.model, staged, &candidates[std::size_t{1} * c * set_.parameters()],
                          partial.subspan(c, std::min(group, end - c)));
        };
        sums_.sum(tiles, static_cast<int>(sums.size()), sums, stop, addTile);
    }

private:
    const TrainingSet& set_;
    SheetViews views_;
    tbb::enumerable_thread_specific<Staged> staged_;
    SharedSums sums_;
};

class CpuEngine final : public Engine {
public:
    [[nodiscard]] std::string name() const override { return "cpu"; }

    [[nodiscard]] std::string description() const override {
        const auto threads =
            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
        return fmt::format("CPU ({}, {} thread{})", instructionSet(), threads,
                           threads == 1 ? "" : "s");
    }

    [[nodiscard]] std::unique_ptr<Scorer> makeScorer(const TrainingSet& set) const override {
        if (set.model.loss == Loss::Ssim)
            return std::make_unique<CpuScorer<SsimTile>>(set);
        return std::make_unique<CpuScorer<StagedTile>>(set);
    }

    [[nodiscard]] std::unique_ptr<ProgramScorer>
    makeProgramScorer(const SwatchSet& set) const override {
        return makeVectorProgramScorer(set);
    }

    [[nodiscard]] std::unique_ptr<Scorer> makeLabelScorer(const LabelSet& set) const override {
        return makeCpuLabelScorer(set);
    }

    [[nodiscard]] std::vector<std::int64_t> sumCues(const CueInputs& inputs) const override {
        return sumCuesOnCpu(inputs);
    }

    [[nodiscard]] std::vector<cv::Mat> derive(const Recipe& recipe, std::span<const Plane> bands,
                                              const std::stop_token& stop) const override {
        return deriveOnCpu(recipe, bands, stop);
    }

    [[nodiscard]] BandMoments bandMoments(const Image& cube,
                                          const std::stop_token& stop) const override {
        return bandMomentsOnCpu(cube, stop);
    }
};

} // namespace

std::unique_ptr<Engine> makeCpuEngine() {
    return std::make_unique<CpuEngine>();
}

} // namespace evofilter
