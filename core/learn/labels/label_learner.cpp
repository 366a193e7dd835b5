// Learns a classifier: finds the classes, fits channels to them, and evolves a mask for each class.
#include "core/learn/labels/label_learner.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/image/label_map.h"
#include "core/learn/labels/label_evolution.h"
#include "core/learn/labels/labelled_segments.h"
#include "core/learn/labels/learned_channels.h"
#include "core/pairs/soft_labels.h"

#include <fmt/format.h>
#include <opencv2/core.hpp>
#include <tbb/parallel_for_each.h>

namespace evofilter {
namespace {

/// With fewer samples, units would only learn them by heart.
constexpr int enoughForUnits = 500;

std::vector<Label> classesOf(std::span<const ImagePair> pairs, const Settings& settings,
                             const std::optional<Filter>& from, std::vector<std::string>& notes) {
    const std::vector<Image> maps = imagesOf(pairs, &ImagePair::target);
    std::vector<Label> labels = findLabels(maps, settings.unlabelled);
    if (!settings.asIs && labels.size() > 2)
        tbb::parallel_for_each(
            maps, [&](const Image& map) { requireExactLabels(map, settings.unlabelled); });
    if (const auto blank = settings.unlabelled;
        blank && std::ranges::none_of(maps, [&](const Image& map) {
            return cv::countNonZero(classNumbers(map, {&*blank, 1}) == 0) > 0;
        }))
        notes.push_back(fmt::format(
            "No pixel has the 'unlabelled' value {}. A map with a palette is read by its colours.",
            formatLabel(*blank)));
    for (const Label& label : labels)
        if (from && std::ranges::count(from->classes, label) == 0)
            throw Error("The filter to continue from has no class {}.", formatLabel(label));
    if (!from && labels.size() < 2)
        throw Error("Labels need at least two classes, and '{}' has {}.", maps.front().name,
                    labels.empty() ? "none" : "only " + formatLabel(labels.front()));
    return from ? from->classes : labels;
}

std::vector<float> parametersOf(const Filter& filter) {
    std::vector<float> parameters;
    double bias = 0;
    for (std::size_t mask = 0; mask < filter.masks.size(); ++mask) {
        std::ranges::copy(filter.masks[mask].weights, std::back_inserter(parameters));
        bias += filter.masks[mask].bias;
        if ((mask + 1) % filter.bands == 0)
            parameters.push_back(static_cast<float>(std::exchange(bias, 0)));
    }
    return parameters;
}

class LabelLearner final : public Learner {
public:
    LabelLearner(std::span<const ImagePair> pairs, Filter frame, const Settings& settings,
                 const Engine& engine, const std::optional<Filter>& from,
                 const std::stop_token& stop)
        : frame_(std::move(frame)), size_(from ? from->masks.front().size : settings.size) {
        frame_.classes = classesOf(pairs, settings, from, notes_);
        if (from)
            notes_.emplace_back("Continuing keeps the classifier's channels and hidden units.");
        noteClasses(settings);
        const int units = from ? 0 : settings.hidden;
        const LabelledPixels::Samples samples =
            frame_.channels->layout ? learnSegments(pairs, settings, units, engine, stop)
                                    : learnPixels(pairs, settings, units, engine, stop);
        evolution_.emplace(samples, settings, from ? parametersOf(*from) : std::vector<float>(),
                           engine, stop);
    }

    void step(const std::stop_token& stop) override { evolution_->step(stop); }
    [[nodiscard]] bool converged() const override { return evolution_->converged(); }
    void report(Progress& progress) const override { evolution_->report(progress); }

    [[nodiscard]] Filter best() const override {
        Filter filter = frame_;
        const float* next = evolution_->best().data();
        for (std::size_t number = 0; number < filter.classes.size(); ++number) {
            for (int channel = 0; channel < filter.bands; ++channel, next += size_.taps())
                filter.masks.push_back({size_, {next, next + size_.taps()}});
            filter.masks[number * filter.bands].bias = *next++;
        }
        return filter;
    }

    [[nodiscard]] Population population(std::size_t /*leaders*/) const override { return {}; }
    [[nodiscard]] std::vector<std::string> notes() const override { return notes_; }
    double confirm(const std::stop_token& /*abandon*/) override { return evolution_->confirm(); }

private:
    /// Both settle the channels, and return the samples that the masks evolve on.
    LabelledPixels::Samples learnPixels(std::span<const ImagePair> pairs, const Settings& settings,
                                        int units, const Engine& engine,
                                        const std::stop_token& stop) {
        const LabelledPixels pixels(pairs, frame_, settings.holdOut);
        const Recipe& recipe = *frame_.channels;
        takeChannels(suffice(pixels.trainingCount(), "pixels", units)
                         ? withLearnedChannels(recipe, pixels, units, settings.seed, engine, stop)
                         : recipe);
        return pixels.read(*frame_.channels, size_, engine, stop);
    }

    LabelledPixels::Samples learnSegments(std::span<const ImagePair> pairs,
                                          const Settings& settings, int units, const Engine& engine,
                                          const std::stop_token& stop) {
        const LabelledSegments photos(pairs, frame_, settings.holdOut, engine, stop);
        const Recipe& recipe = *frame_.channels;
        const LabelledSamples segments = photos.segments(recipe);
        takeChannels(suffice(segments.count(), "segments", units)
                         ? withLearnedChannels(recipe, segments, units, settings.seed, stop)
                         : recipe);
        return photos.superpixels(*frame_.channels);
    }

    /// Whether to fit hidden units to so many samples.
    bool suffice(int samples, std::string_view kind, int units) {
        if (units > 0 && samples < enoughForUnits)
            notes_.push_back(fmt::format(
                "With only {} labelled {}, the classifier has no hidden units.", samples, kind));
        return units > 0 && samples >= enoughForUnits;
    }

    void takeChannels(Recipe recipe) {
        frame_.bands = static_cast<int>(recipe.channels.size());
        frame_.channels = SharedRecipe(std::move(recipe));
        requireFewEnoughWeights(std::ssize(frame_.classes) * frame_.bands * size_.taps());
    }

    void noteClasses(const Settings& settings) {
        std::vector<std::string> names;
        std::ranges::transform(frame_.classes, std::back_inserter(names), formatLabel);
        const bool mayBeBlank = !settings.unlabelled && names.size() > 2 && names.front() == "0";
        notes_.push_back(fmt::format(
            "The labels have {} classes, with the values {} and {}.{}", names.size(),
            fmt::join(names.begin(), names.end() - 1, frame_.classes.back().isGrey() ? ", " : "; "),
            names.back(),
            mayBeBlank ? " If 0 marks pixels that have no label, set 'unlabelled' to 0." : ""));
    }

    /// All but the masks.
    Filter frame_;
    MaskSize size_;
    std::vector<std::string> notes_;
    std::optional<LabelEvolution> evolution_;
};

} // namespace

std::unique_ptr<Learner> makeLabelLearner(std::span<const ImagePair> pairs, const Filter& frame,
                                          const Settings& settings, const Engine& engine,
                                          const std::optional<Filter>& from,
                                          const std::stop_token& stop) {
    return std::make_unique<LabelLearner>(pairs, frame, settings, engine, from, stop);
}

} // namespace evofilter
