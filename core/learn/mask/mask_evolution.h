// The evolution of the masks of one output: the loop of asking, scoring and telling.
#pragma once

#include "core/constraints/penalty.h"
#include "core/constraints/plan.h"
#include "core/fitness/screening.h"
#include "core/learn/population.h"
#include "core/learn/stall.h"
#include "core/settings/settings.h"

#include <optional>

namespace evofilter {

/// Parameters as a Scorer takes them, and their mean loss with the penalty, in a mask's units.
struct Candidate {
    std::vector<float> parameters{};
    double loss = 0;
};

/// What a MaskEvolution must know beyond its set and the settings.
struct MaskProblem {
    /// The target's sample value for a mask's 1, and one level in a mask's units.
    double targetScale = 1;
    double quantum = 0;
    /// Parameters to continue from, if any.
    std::vector<double> from{};
    /// The source's sample value for a mask's 1.
    double sourceScale = 1;
};

class MaskEvolution {
public:
    MaskEvolution(TrainingSet set, const Settings& settings, const MaskProblem& problem,
                  const Engine& engine, const std::stop_token& stop);
    /// Its scorer points into it, so it stays where it is made.
    MaskEvolution(const MaskEvolution&) = delete;
    MaskEvolution& operator=(const MaskEvolution&) = delete;

    /// Scores the current generation. Throws Cancelled when stopped, with nothing changed.
    void score(const std::stop_token& stop);
    /// Takes in those scores and breeds the next generation.
    void advance();
    /// Scores the best candidate and the start in FP32 on all pixels, and keeps the better.
    /// Returns the start's loss.
    double confirm(const Engine& engine, const std::stop_token& stop);

    [[nodiscard]] bool converged() const;
    [[nodiscard]] std::vector<Mask> bestMasks() const {
        return masksOf(best_.parameters, request_);
    }
    [[nodiscard]] std::vector<Mask> baselineMasks() const {
        return masksOf(baseline_.parameters, request_);
    }
    [[nodiscard]] Population population(std::size_t leaders) const;
    [[nodiscard]] double bestLoss() const { return best_.loss; }
    [[nodiscard]] double meanLoss() const { return meanLoss_; }
    [[nodiscard]] double baselineLoss() const { return baseline_.loss; }
    [[nodiscard]] std::optional<double> heldOutLoss() const { return heldOutLoss_; }
    [[nodiscard]] std::optional<int> baselineJoined() const { return baselineJoined_; }
    [[nodiscard]] double ridge() const { return ridge_; }

private:
    void offerBaseline();
    [[nodiscard]] std::span<const float> candidate(std::size_t index) const;
    [[nodiscard]] double diversity() const;
    /// What a generation costs; 0 while the run is still behind the baseline.
    [[nodiscard]] double polishingSeconds() const;
    [[nodiscard]] double realGain() const;
    [[nodiscard]] double penaltyOf(std::span<const float> candidate) const;
    [[nodiscard]] double lossOn(TileRange tiles, std::span<const float> candidate,
                                const std::stop_token& stop);
    [[nodiscard]] std::optional<double> heldOutLossOf(const Candidate& candidate,
                                                      const std::stop_token& stop);

    int patience_;
    double speed_;
    TrainingSet set_;
    std::unique_ptr<Scorer> scorer_;
    TileRange heldOut_;
    Screening screening_;
    double ridge_ = 0;
    Penalty penalty_;
    /// Turns a penalty, which is a squared error, into the units of the loss.
    double penaltyScale_ = 0;
    SearchRequest request_;
    SearchPlan plan_;

    Candidate start_;
    Candidate baseline_;
    Candidate best_;
    /// Of the generation that was last scored.
    Candidate winner_;
    std::optional<double> heldOutLoss_;
    std::optional<double> winnersHeldOutLoss_;
    std::optional<double> baselinesHeldOutLoss_;
    /// Whether the mixed start still holds the least-squares mask back.
    bool baselineWaits_ = false;
    std::optional<int> baselineJoined_;

    std::vector<float> candidates_;
    std::vector<double> losses_;
    /// Whether those losses are the losses of those candidates.
    bool scored_ = false;
    double meanLoss_ = 0;
    Stall stall_;
};

} // namespace evofilter
