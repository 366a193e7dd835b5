// The engine that scores candidates with the CPU's vector units, on all its threads.
#include "core/cpu/cpu_engine.h"

#include "core/base/error.h"
#include "core/cpu/ssim_tile.h"
#include "core/cpu/tile_scorer.h"
#include "core/fitness/training_set.h"

#include <tbb/blocked_range2d.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

/// `Staged` is a thread's copy of a tile, in the form that the loss needs.
template <typename Staged>
class CpuScorer final : public Scorer {
public:
    explicit CpuScorer(const TrainingSet& set) : set_(set), views_(set), staged_(set.model) {}

    /// Tiles are dealt into shares whose number does not depend on the threads. Each share is
    /// summed in order, and then the shares are, so any schedule gives the same bits.
    void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
               const std::stop_token& stop) override {
        const int count = static_cast<int>(sums.size());
        const int shares = std::min({tiles.count, maxShares, std::max(1, maxPartialSums / count)});
        partial_.assign(static_cast<std::size_t>(shares) * count, 0);

        const tbb::blocked_range2d<int> work(0, shares, 1, 0, (count + group - 1) / group, 1);
        tbb::parallel_for(work, [&](const tbb::blocked_range2d<int>& part) {
            Staged& staged = staged_.local();
            for (int share = part.rows().begin(); share < part.rows().end(); ++share) {
                for (int t = share; t < tiles.count && !stop.stop_requested(); t += shares) {
                    const Tile& tile = set_.tiles[tiles.first + t];
                    staged.load(set_.model, views_.sheets[tile.sheet], tile);
                    for (int g = part.cols().begin(); g < part.cols().end(); ++g)
                        if (!stop.stop_requested())
                            scoreGroup(staged, candidates, g * group, count, share);
                }
            }
        });
        throwIfStopped(stop);

        std::ranges::fill(sums, 0);
        for (int share = 0; share < shares; ++share)
            for (int c = 0; c < count; ++c)
                sums[c] += partial_[share * count + c];
    }

private:
    static constexpr int maxShares = 256;
    static constexpr int maxPartialSums = 1 << 20;
    /// The fewest candidates that repay staging a tile.
    static constexpr int group = 48;

    void scoreGroup(const Staged& staged, std::span<const float> candidates, int first, int count,
                    int share) {
        scoreTile(
            set_.model, staged, &candidates[std::size_t{1} * first * set_.parameters()],
            std::span(partial_).subspan(share * count + first, std::min(group, count - first)));
    }

    const TrainingSet& set_;
    SheetViews views_;
    tbb::enumerable_thread_specific<Staged> staged_;
    std::vector<double> partial_;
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
};

} // namespace

std::unique_ptr<Engine> makeCpuEngine() {
    return std::make_unique<CpuEngine>();
}

} // namespace evofilter
