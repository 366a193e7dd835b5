// The evolution of a classifier's masks: the loop of asking, scoring and telling.
#pragma once

#include "core/fitness/label_set.h"
#include "core/learn/labels/labelled_pixels.h"
#include "core/learn/progress.h"
#include "core/learn/stall.h"
#include "core/search/encoding.h"
#include "core/search/search.h"

namespace evofilter {

/// Parameters are those of a LabelModel. The baseline is the logistic fit.
class LabelEvolution {
public:
    /// `from` holds the parameters to continue from, if any.
    LabelEvolution(const LabelledPixels::Samples& samples, const Settings& settings,
                   const std::vector<float>& from, const Engine& engine,
                   const std::stop_token& stop);
    /// Its scorer points into it, so it stays where it is made.
    LabelEvolution(const LabelEvolution&) = delete;
    LabelEvolution& operator=(const LabelEvolution&) = delete;

    /// Throws Cancelled when stopped, with nothing changed.
    void step(const std::stop_token& stop);
    /// Lets the baseline join if it is still held back. Returns the start's loss.
    double confirm();

    [[nodiscard]] bool converged() const;
    [[nodiscard]] std::span<const float> best() const { return best_.parameters; }
    void report(Progress& progress) const;

private:
    struct Scored {
        std::vector<float> parameters{};
        double loss = 0;
        std::optional<double> heldOutLoss{};
    };
    /// Some tiles, and the weight of each class in them.
    struct Part {
        TileRange tiles{};
        std::vector<double> labelled{};
    };

    Part addTiles(const LabelledSamples& samples);
    [[nodiscard]] std::vector<double> lossesOn(const Part& part, std::span<const float> candidates,
                                               const std::stop_token& stop);
    [[nodiscard]] Scored scored(std::span<const float> parameters, const std::stop_token& stop);
    void offerBaseline();

    int patience_;
    LabelSet set_;
    Part training_;
    Part heldOut_;
    std::unique_ptr<Scorer> scorer_;
    double ridge_ = 0;
    std::unique_ptr<Encoding> encoding_;
    std::unique_ptr<Search> search_;

    Scored baseline_;
    Scored best_;
    std::vector<float> baselineGenes_;
    /// Whether the mixed start still holds the baseline back.
    bool baselineWaits_ = false;
    std::optional<int> baselineJoined_;
    double startLoss_ = 0;
    double meanLoss_ = 0;
    Stall stall_;
};

} // namespace evofilter
