// The evolution of one mask: the loop of asking, scoring and telling.
#pragma once

#include "core/fitness/screening.h"
#include "core/search/encoding.h"
#include "core/search/search.h"
#include "core/training/settings.h"

#include <optional>

namespace evofilter {

/// A mask's parameters, as a Scorer takes them, and their mean loss in a mask's units.
struct Candidate {
    std::vector<float> parameters{};
    double loss = 0;
};

class Evolution {
public:
    Evolution(TrainingSet set, const Settings& settings, const Engine& engine,
              const std::stop_token& stop);

    /// Scores the current generation. Throws Cancelled when stopped, with nothing changed.
    void score(const std::stop_token& stop);
    /// Takes in those scores and breeds the next generation.
    void advance();

    [[nodiscard]] bool converged() const;
    [[nodiscard]] const Candidate& best() const { return best_; }
    [[nodiscard]] double meanLoss() const { return meanLoss_; }
    [[nodiscard]] double baselineLoss() const { return baseline_.loss; }
    [[nodiscard]] std::optional<int> baselineJoined() const { return baselineJoined_; }

    /// Scores the finalists in FP32 on all pixels and keeps the best. Returns the start's loss.
    double confirm(const Engine& engine, const std::stop_token& stop);

private:
    void startSearch(const Quadratic& moments, const LinearFit& fit);
    void offerBaseline();
    [[nodiscard]] Candidate scored(std::vector<float> parameters, const std::stop_token& stop);

    Settings settings_;
    TrainingSet set_;
    std::unique_ptr<Scorer> scorer_;
    Screening screening_;
    std::optional<LinearEncoding> encoding_;
    std::unique_ptr<Search> search_;

    Candidate start_;
    Candidate best_;
    Candidate baseline_;
    /// Of the generation that was last scored.
    Candidate winner_;
    /// The least-squares mask in the search's genes, while the mixed start still holds it back.
    std::vector<float> waitingBaseline_;
    float baselineStep_ = 0;
    std::optional<int> baselineJoined_;

    std::vector<float> candidates_;
    std::vector<double> losses_;
    double meanLoss_ = 0;
    int generation_ = 0;
    int lastGain_ = 0;
    double lossAtLastGain_ = 0;
};

} // namespace evofilter
