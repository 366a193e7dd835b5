// The evolution of a program: the loop of asking, scoring and telling, and the front it leaves.
#pragma once

#include "core/fitness/screening.h"
#include "core/fitness/swatch_set.h"
#include "core/learn/stall.h"
#include "core/search/genetic_programming.h"
#include "core/settings/settings.h"

#include <unordered_set>

namespace evofilter {

/// Losses are means, in a mask's units.
class ProgramEvolution {
public:
    /// `start` must not be empty. `quantum` is one level of the target.
    ProgramEvolution(SwatchSet set, const Settings& settings, const Program& start,
                     const TreeGrower& grower, double quantum, const Engine& engine,
                     const std::stop_token& stop);
    /// Its scorer points into it, so it stays where it is made.
    ProgramEvolution(const ProgramEvolution&) = delete;
    ProgramEvolution& operator=(const ProgramEvolution&) = delete;

    /// Throws Cancelled when stopped, with nothing changed.
    void step(const std::stop_token& stop);
    /// Scores the front again on all swatches, and returns the start's loss there.
    double confirm(const Engine& engine, const std::stop_token& stop);
    /// After that, makes a program the best and the end of the front.
    void prefer(const Program& program, const Engine& engine, const std::stop_token& stop);
    /// On the swatches that the front is judged on.
    [[nodiscard]] double lossOf(const Program& program, const std::stop_token& stop);

    /// Whether the best program leaves no more than the rounding of the target.
    [[nodiscard]] bool nearlyExact() const;
    [[nodiscard]] bool converged() const;
    [[nodiscard]] const Front& front() const { return front_; }
    [[nodiscard]] const FrontPoint& best() const { return best_; }
    [[nodiscard]] double meanLoss() const { return meanLoss_; }
    [[nodiscard]] std::optional<double> heldOutLoss() const { return heldOutLoss_; }

private:
    struct Scored {
        std::vector<Scaling> scalings;
        std::vector<double> losses;
    };

    [[nodiscard]] std::vector<double> lossesOn(ProgramScorer& scorer, TileRange swatches,
                                               std::span<const Program> programs,
                                               const std::stop_token& stop) const;
    void takeMeans(std::span<double> sums, TileRange swatches) const;
    [[nodiscard]] std::vector<Scaling> fitLoaded(std::size_t programs, TileRange swatches,
                                                 Scaling (*fit)(ScalingSums),
                                                 const std::stop_token& stop);
    [[nodiscard]] Scored scoreGeneration(const std::stop_token& stop);
    [[nodiscard]] std::vector<Program> challengers(const Scored& generation,
                                                   const std::stop_token& stop);
    [[nodiscard]] Front frontWith(std::span<const Program> challengers,
                                  const std::stop_token& stop);
    [[nodiscard]] std::optional<double> heldOutLossOf(const Program& program,
                                                      const std::stop_token& stop);
    void noteProgress();

    SwatchSet set_;
    std::unique_ptr<ProgramScorer> scorer_;
    Vocabulary vocabulary_;
    int patience_;
    /// The loss that rounding the target alone leaves.
    double roundingLoss_;
    TileRange heldOut_;
    Screening screening_;
    /// The most swatches that a generation is scored on.
    int largestSample_;
    GeneticProgramming search_;

    Program start_;
    Front front_;
    FrontPoint best_;
    /// Hashes of the programs that have challenged the front lately.
    std::unordered_set<std::size_t> tried_;
    std::optional<double> heldOutLoss_;
    double meanLoss_ = 0;
    Stall stall_;
};

} // namespace evofilter
