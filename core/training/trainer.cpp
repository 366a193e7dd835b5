// One run of evolution, a generation at a time.
#include "core/training/trainer.h"

#include "core/base/error.h"
#include "core/cpu/cpu_engine.h"
#include "core/training/evolution.h"
#include "core/training/measure.h"
#include "core/training/pixel_weights.h"
#include "core/training/ranges.h"
#include "core/training/setting_table.h"

#include <chrono>

namespace evofilter {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

Plane planeOf(const cv::Mat& samples, const ValueRange& range) {
    const Depth depth = depthOf(samples);
    return {finiteSamples(samples), depth == range.depth ? range.scale : nominalScale(depth)};
}

TrainingSet trainingSetOf(std::span<const ImagePair> pairs, const Filter& filter, MaskSize size,
                          int tileRows) {
    std::vector<Sheet> sheets;
    for (const ImagePair& pair : pairs) {
        const auto& [source, target] = pair;
        const Plane weight{pixelWeights(pair, size, filter.border), 255};
        for (int channel = 0; channel < std::max(source.channels(), target.channels()); ++channel)
            sheets.push_back(
                {.inputs = {planeOf(source.planes[channel % source.channels()], filter.source)},
                 .target = planeOf(target.planes[channel % target.channels()], filter.target),
                 .weight = weight});
    }
    const Model model{.size = size,
                      .border = filter.border,
                      .low = static_cast<float>(filter.target.low / filter.target.scale),
                      .high = static_cast<float>(filter.target.high / filter.target.scale)};
    TrainingSet set = makeTrainingSet(model, std::move(sheets), tileRows);
    if (set.tiles.empty())
        throw Error("No pixel of {} and {} can be trained on: each is transparent or not a number, "
                    "or has such a pixel under the mask.",
                    pairs.front().source.name, pairs.front().target.name);
    return set;
}

} // namespace

struct Trainer::Run {
    std::vector<ImagePair> pairs;
    Settings settings;
    std::vector<std::string> notes{};
    /// All but the masks.
    Filter frame{};
    std::unique_ptr<Evolution> evolution{};
    Progress progress{};
    double preparingSeconds = 0;

    [[nodiscard]] double shown(double loss) const {
        return inTargetUnits(Loss::Mae, loss, frame.target.scale);
    }

    void updateProgress() {
        progress.bestLoss = shown(evolution->best().loss);
        progress.meanLoss = shown(evolution->meanLoss());
        progress.baselineLoss = shown(evolution->baselineLoss());
        progress.baselineJoined = evolution->baselineJoined();
    }

    [[nodiscard]] std::optional<Ending> ending() const {
        if (evolution->converged())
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
    if (source != target)
        throw Error("The source {} is {} x {} pixels, but the target {} is {} x {}. They must have "
                    "the same size.",
                    pair.source.name, source.width, source.height, pair.target.name, target.width,
                    target.height);
}

Trainer::Trainer(std::vector<ImagePair> pairs, const Settings& settings, const Engine& engine,
                 const std::stop_token& stop)
    : run_(std::make_unique<Run>(Run{std::move(pairs), settings})) {
    const auto started = Clock::now();
    validate(settings);
    std::ranges::for_each(run_->pairs, requireTrainable);
    const PairRanges ranges = findRanges(run_->pairs, settings.range, run_->notes);
    run_->frame = {.border = settings.border, .source = ranges.source, .target = ranges.target};
    run_->evolution = std::make_unique<Evolution>(
        trainingSetOf(run_->pairs, run_->frame, settings.size,
                      settings.earlyRejection == Switch::On ? engine.grain().tileRows
                                                            : Tile::maxHeight),
        settings, engine, stop);
    run_->updateProgress();
    run_->preparingSeconds = secondsSince(started);
}

Trainer::~Trainer() = default;

bool Trainer::step(const std::stop_token& stop) {
    if (run_->ending() || stop.stop_requested())
        return false;
    const auto started = Clock::now();
    try {
        run_->evolution->score(stop);
    } catch (const Cancelled&) {
        return false;
    }
    run_->evolution->advance();
    run_->updateProgress();
    ++run_->progress.generation;
    run_->progress.seconds += secondsSince(started);
    return true;
}

const Progress& Trainer::progress() const {
    return run_->progress;
}

Filter Trainer::best() const {
    const std::vector<float>& parameters = run_->evolution->best().parameters;
    Filter filter = run_->frame;
    filter.masks.push_back({.size = run_->settings.size,
                            .weights = {parameters.begin(), parameters.end() - 1},
                            .bias = parameters.back() * filter.target.scale});
    return filter;
}

Result Trainer::finish(const std::stop_token& abandon) {
    const auto started = Clock::now();
    const Ending ending = run_->ending().value_or(Ending::Stopped);
    const double startLoss = run_->evolution->confirm(*makeCpuEngine(), abandon);
    run_->updateProgress();
    const Filter filter = best();
    return {.file = {.filter = filter,
                     .settings = settingValues(run_->settings),
                     .scores = measureScores(filter, run_->pairs, abandon)},
            .progress = run_->progress,
            .startLoss = run_->shown(startLoss),
            .totalSeconds = run_->preparingSeconds + run_->progress.seconds + secondsSince(started),
            .ending = ending,
            .notes = run_->notes};
}

} // namespace evofilter
