// One run of evolution, a generation at a time.
#include "core/training/trainer.h"

#include "core/apply/channels.h"
#include "core/apply/conform.h"
#include "core/base/error.h"
#include "core/filter/bare_mask.h"
#include "core/image/metadata.h"
#include "core/learn/channel_choice.h"
#include "core/learn/continuation.h"
#include "core/learn/labels/label_learner.h"
#include "core/learn/mask/mask_learner.h"
#include "core/learn/measure.h"
#include "core/learn/notes.h"
#include "core/learn/program/program_learner.h"
#include "core/pairs/pair_preparation.h"
#include "core/settings/setting_table.h"

#include <chrono>

namespace evofilter {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

} // namespace

struct Trainer::Run {
    std::vector<ImagePair> pairs;
    /// As the user gave them.
    Settings settings;
    std::vector<std::string> notes{};
    /// The source's range and traits, and the channels.
    Filter frame{};
    /// For masks and programs on derived channels: the pairs that the learner sees.
    std::vector<ImagePair> derived{};
    std::unique_ptr<Learner> learner{};
    Progress progress{};
    double preparingSeconds = 0;

    void prepare(const Engine& engine, std::optional<Filter> from, const std::stop_token& stop) {
        const Settings given = inEffect(settings);
        if (from)
            from = inRowOrder(fittedTo(*from, rangeOf(pairs.front().source)),
                              metadataOf(pairs.front().source).rows);
        Settings active = from ? settingsToContinue(given, *from) : given;
        validate(active);
        const bool labels = active.model == ModelKind::Labels;
        const SourceTraits trainedOn = settlePairs(active, from);
        PairRanges ranges = labels ? labelRanges(pairs) : findRanges(pairs, active.range, notes);
        frame = {.source = ranges.source,
                 .target = ranges.target,
                 .colour = ColourModel::Mixing,
                 .trainedOn = trainedOn};
        frame.channels = from ? from->channels
                              : chooseChannels(imagesOf(pairs, &ImagePair::source), ranges.source,
                                               active, engine, notes, stop);
        if (from && from->channels)
            frame.source = from->source;
        else if (!frame.channels)
            for (const ImagePair& pair : pairs)
                requireGreyOrColour(pair.source, "the source of a filter without derived channels");
        if (frame.channels) {
            active = settingsForChannels(active);
            for (ImagePair& pair : pairs)
                pair.source = asReadBy(*frame.channels, pair.source);
        }

        if (labels) {
            learner = makeLabelLearner(pairs, frame, active, engine, from, stop);
        } else if (frame.channels) {
            derived = pairsOfChannels(pairs, frame, engine, stop);
            ranges.source = {};
            learn(derived, ranges, active, engine,
                  from ? std::optional(onItsChannels(*from)) : from, stop);
        } else {
            learn(pairs, ranges, active, engine, from, stop);
        }
        std::ranges::move(learner->notes(), std::back_inserter(notes));
        learner->report(progress);
    }

    /// Returns what the filter is to remember of its sources. Channels that are kept were fitted to
    /// the bands and the scale of earlier ones.
    SourceTraits settlePairs(const Settings& active, const std::optional<Filter>& from) {
        for (ImagePair& pair : pairs) {
            if (active.model == ModelKind::Labels)
                requireGreyOrColour(pair.target, "a label map");
            if (from && from->channels)
                pair.source = conformed(*from, pair.source, {.asIs = active.asIs});
        }
        SourceTraits trainedOn = harmonise(pairs, active);
        if (from && from->channels &&
            (!from->trainedOn.levels.empty() || from->source.depth != pairs.front().source.depth()))
            trainedOn = from->trainedOn;
        pairs = pagePairs(pairs);
        std::ranges::for_each(pairs, requireTrainable);
        return trainedOn;
    }

    void learn(std::span<const ImagePair> images, const PairRanges& ranges, const Settings& active,
               const Engine& engine, const std::optional<Filter>& from,
               const std::stop_token& stop) {
        if (active.constraints.divisor > 0)
            requireWholeLevels(ranges);
        TrainingData data(images, ranges, active.linearLight, !derived.empty());
        const LearnerInput given{images, data, ranges, active, engine, from};
        learner = active.model == ModelKind::Programs ? makeProgramLearner(given, stop)
                                                      : makeMaskLearner(given, stop);
    }

    [[nodiscard]] std::optional<Ending> ending() const {
        if (learner->converged())
            return Ending::Converged;
        if (progress.generation >= settings.generations)
            return Ending::GenerationLimit;
        if (settings.seconds > 0 && progress.seconds >= settings.seconds)
            return Ending::TimeLimit;
        return std::nullopt;
    }
};

void requireTrainable(const ImagePair& pair) {
    const cv::Size source = pair.source.size();
    const cv::Size target = pair.target.size();
    if (source.empty() || target.empty())
        throw Error("Training needs both a source and a target image.");
    if (pair.source.channels() != pair.target.channels())
        requireGreyOrColour(pair.target, "a target, unless its source has as many bands");
    if (pair.source.pages() != pair.target.pages())
        throw Error(
            "The source {} has {} page{}, but the target {} has {}. Stacks train page by page. "
            "To train on one, put such as [page=1] after the stack's name.",
            pair.source.name, pair.source.pages(), pair.source.pages() == 1 ? "" : "s",
            pair.target.name, pair.target.pages());
    if (source != target)
        throw Error("The source {} is {} x {} pixels, but the target {} is {} x {}. They must have "
                    "the same size.",
                    pair.source.name, source.width, source.height, pair.target.name, target.width,
                    target.height);
    if (!pair.weight.empty() && pair.weight.size() != source)
        throw Error(
            "The weight image is {} x {} pixels, but the source {} is {} x {}. They must have "
            "the same size.",
            pair.weight.cols, pair.weight.rows, pair.source.name, source.width, source.height);
}

Trainer::Trainer(std::vector<ImagePair> pairs, const Settings& settings, const Engine& engine,
                 const std::stop_token& stop, const std::optional<Filter>& from)
    : run_(std::make_unique<Run>(std::move(pairs), settings)) {
    const auto started = Clock::now();
    if (run_->pairs.empty())
        requireTrainable({});
    std::ranges::for_each(run_->pairs, requireTrainable);
    run_->prepare(engine, from, stop);
    run_->preparingSeconds = secondsSince(started);
}

Trainer::~Trainer() = default;

bool Trainer::step(const std::stop_token& stop) {
    if (run_->ending() || stop.stop_requested())
        return false;
    const auto started = Clock::now();
    try {
        run_->learner->step(stop);
    } catch (const Cancelled&) {
        return false;
    }
    run_->learner->report(run_->progress);
    ++run_->progress.generation;
    run_->progress.seconds += secondsSince(started);
    return true;
}

const Progress& Trainer::progress() const {
    return run_->progress;
}

const std::vector<std::string>& Trainer::notes() const {
    return run_->notes;
}

Filter Trainer::best() const {
    Filter filter = run_->learner->best();
    if (!run_->derived.empty()) {
        filter.source = run_->frame.source;
        filter.channels = run_->frame.channels;
    }
    filter.trainedOn = run_->frame.trainedOn;
    return filter;
}

Population Trainer::population(std::size_t leaders) const {
    return run_->learner->population(leaders);
}

Result Trainer::finish(const std::stop_token& abandon) {
    const auto started = Clock::now();
    Result result{.ending = run_->ending().value_or(Ending::Stopped), .notes = run_->notes};
    result.startLoss = run_->learner->confirm(abandon);
    result.front = population(0).front;
    run_->learner->report(run_->progress);
    result.progress = run_->progress;
    result.file = {.filter = best(), .settings = settingValues(run_->settings)};
    result.file.scores =
        measureScores(result.file.filter, run_->pairs, abandon, run_->settings.loss);
    std::ranges::move(notesOnResult(result, run_->settings, run_->pairs),
                      std::back_inserter(result.notes));
    result.totalSeconds = run_->preparingSeconds + run_->progress.seconds + secondsSince(started);
    return result;
}

} // namespace evofilter
