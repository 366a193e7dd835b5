// One run of evolution, a generation at a time.
#include "core/training/trainer.h"

#include "core/base/error.h"
#include "core/image/metadata.h"
#include "core/training/continuation.h"
#include "core/training/learner.h"
#include "core/training/measure.h"
#include "core/training/notes.h"
#include "core/training/setting_table.h"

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
    std::unique_ptr<Learner> learner{};
    Progress progress{};
    double preparingSeconds = 0;

    void prepare(const Engine& engine, const std::optional<Filter>& from,
                 const std::stop_token& stop) {
        const Settings given = inEffect(settings);
        const Settings active = from ? settingsToContinue(given, *from) : given;
        validate(active);
        const PairRanges ranges = findRanges(pairs, active.range, notes);
        if (active.constraints.divisor > 0)
            requireWholeLevels(ranges);
        TrainingData data(pairs, ranges, active.linearLight);
        const Lesson lesson{pairs, data, ranges, active, engine, from};
        learner = active.model == ModelKind::Programs ? makeProgramLearner(lesson, stop)
                                                      : makeMaskLearner(lesson, stop);
        std::ranges::move(learner->notes(), std::back_inserter(notes));
        learner->report(progress);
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
    requireGreyOrColour(pair.source, "a source");
    requireGreyOrColour(pair.target, "a target");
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
    return run_->learner->best();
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
