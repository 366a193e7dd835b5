// What a Trainer drives: the evolution of one kind of filter.
#pragma once

#include "core/fitness/engine.h"
#include "core/learn/population.h"
#include "core/learn/progress.h"
#include "core/learn/training_data.h"
#include "core/settings/settings.h"

namespace evofilter {

/// The sources, or the targets.
inline std::vector<Image> imagesOf(std::span<const ImagePair> pairs, Image ImagePair::* role) {
    std::vector<Image> images(pairs.size());
    std::ranges::transform(pairs, images.begin(), role);
    return images;
}

/// What a Learner is made from. It keeps no reference to any of it but the pairs.
struct LearnerInput {
    std::span<const ImagePair> pairs;
    TrainingData& data;
    const PairRanges& ranges;
    const Settings& settings;
    const Engine& engine;
    /// The filter to continue from, if any.
    const std::optional<Filter>& from;
};

/// Losses are in the target's sample values.
class Learner {
public:
    virtual ~Learner() = default;

    /// Scores a generation and breeds the next. Throws Cancelled when stopped, with nothing
    /// changed.
    virtual void step(const std::stop_token& stop) = 0;
    [[nodiscard]] virtual bool converged() const = 0;
    /// Fills in the losses.
    virtual void report(Progress& progress) const = 0;

    [[nodiscard]] virtual Filter best() const = 0;
    [[nodiscard]] virtual Population population(std::size_t leaders) const = 0;
    /// What has been chosen for the user.
    [[nodiscard]] virtual std::vector<std::string> notes() const = 0;

    /// Settles the winner in FP32 on all pixels, without the engine. Returns the start's loss.
    virtual double confirm(const std::stop_token& abandon) = 0;
};

} // namespace evofilter
