// One run of evolution, a generation at a time.
#include "core/training/trainer.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/cpu/cpu_engine.h"
#include "core/training/continuation.h"
#include "core/training/evolution.h"
#include "core/training/measure.h"
#include "core/training/notes.h"
#include "core/training/setting_table.h"
#include "core/training/structure.h"

#include <chrono>
#include <deque>

namespace evofilter {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The pixels of one output, or of all the channels that share a mask.
TrainingSet setFor(TrainingData& data, const Structure& structure, int output,
                   const Settings& settings, const Engine& engine) {
    const Model model = data.model(structure, settings.border.value_or(Border{}), settings.loss);
    std::vector<Sheet> sheets = data.sheets(model, structure.colour, output);
    for (int c = 1; c < data.targetChannels() && sharesOneMask(structure.colour); ++c)
        std::ranges::move(data.sheets(model, structure.colour, c), std::back_inserter(sheets));

    Tiling tiling;
    if (settings.earlyRejection == Switch::On)
        tiling.rows = engine.grain().tileRows;
    if (!settings.border)
        tiling.margin = marginFor(structure.size, data.largestSize());
    if (settings.loss == Loss::Ssim)
        tiling.margin += cv::Size(ssimReach, ssimReach);
    TrainingSet set = makeTrainingSet(model, std::move(sheets), tiling);
    if (set.tiles.empty() && settings.loss == Loss::Ssim)
        throw Error(
            "No pixel can be trained on: SSIM needs a whole 11 x 11 window of known pixels, "
            "and room for the mask around it.");
    if (set.tiles.empty())
        throw Error(
            "No pixel can be trained on: each has no weight, is transparent or not a number, "
            "or has such a pixel under the mask.");
    return set;
}

} // namespace

/// Outputs that have masks of their own evolve side by side, each with its own population.
struct Trainer::Run {
    std::vector<ImagePair> pairs;
    /// As the user gave them.
    Settings settings;
    std::vector<std::string> notes{};
    /// All but the masks.
    Filter frame{};
    std::deque<Evolution> outputs{};
    Progress progress{};
    double preparingSeconds = 0;

    void prepare(const Engine& engine, const std::optional<Filter>& from,
                 const std::stop_token& stop) {
        const Settings active = from ? settingsToContinue(settings, *from) : settings;
        validate(active);
        const PairRanges ranges = findRanges(pairs, active.range, notes);
        if (active.constraints.divisor > 0)
            requireWholeLevels(ranges);
        TrainingData data(pairs, ranges, active.linearLight);
        const Structure structure = chooseStructure(data, active, stop);
        frame = {.source = ranges.source,
                 .target = ranges.target,
                 .colour = structure.colour,
                 .linearLight = active.linearLight,
                 .divisor = active.constraints.divisor,
                 .rounding = active.constraints.divisor > 0 ? active.rounding : Rounding{}};

        const int count = sharesOneMask(structure.colour) ? 1 : data.targetChannels();
        const int weights = count * data.model(structure, {}, {}).taps();
        if (weights > limits::filterWeights)
            throw UsageError("That filter would have {} weights, and the limit is {}. Choose a "
                             "smaller mask or a simpler colour model.",
                             weights, limits::filterWeights);
        for (int output = 0; output < count; ++output) {
            const Circumstances circumstances{ranges.target.scale, data.quantum(),
                                              from ? parametersOf(*from, structure, output)
                                                   : std::vector<double>(),
                                              ranges.source.scale};
            outputs.emplace_back(setFor(data, structure, output, active, engine), active,
                                 circumstances, engine, stop);
        }

        Filter baseline = filterOf(&Evolution::baselineMasks);
        frame.border = active.border ? *active.border : chooseBorder(baseline, pairs, stop);
        baseline.border = frame.border;
        std::ranges::move(notesOnChoices(active, baseline,
                                         data.targetChannels() + data.sourceChannels() > 2,
                                         mean(&Evolution::ridge)),
                          std::back_inserter(notes));
        updateProgress();
    }

    [[nodiscard]] Filter filterOf(std::vector<Mask> (Evolution::*masks)() const) const {
        Filter filter = frame;
        for (const Evolution& output : outputs)
            std::ranges::move((output.*masks)(), std::back_inserter(filter.masks));
        return filter;
    }

    [[nodiscard]] double mean(auto value) const {
        double sum = 0;
        for (const Evolution& output : outputs)
            sum += std::invoke(value, output);
        return sum / static_cast<double>(outputs.size());
    }

    [[nodiscard]] double shown(double loss) const {
        return inTargetUnits(settings.loss, loss, frame.target.scale);
    }

    void updateProgress() {
        progress.bestLoss = shown(mean(&Evolution::bestLoss));
        progress.meanLoss = shown(mean(&Evolution::meanLoss));
        progress.baselineLoss = shown(mean(&Evolution::baselineLoss));
        if (outputs.front().heldOutLoss())
            progress.heldOutLoss = shown(
                mean([](const Evolution& output) { return output.heldOutLoss().value_or(0); }));
        for (const Evolution& output : outputs)
            progress.baselineJoined = std::max(progress.baselineJoined, output.baselineJoined());
    }

    [[nodiscard]] std::optional<Ending> ending() const {
        if (std::ranges::all_of(outputs, &Evolution::converged))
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
        for (Evolution& output : run_->outputs)
            if (!output.converged())
                output.score(stop);
    } catch (const Cancelled&) {
        return false;
    }
    for (Evolution& output : run_->outputs)
        if (!output.converged())
            output.advance();
    run_->updateProgress();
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
    return run_->filterOf(&Evolution::bestMasks);
}

Population Trainer::population(std::size_t leaders) const {
    Population population = run_->outputs.front().population(leaders);
    for (Population::Leader& leader : population.leaders)
        leader.loss = run_->shown(leader.loss);
    return population;
}

Result Trainer::finish(const std::stop_token& abandon) {
    const auto started = Clock::now();
    Result result{.ending = run_->ending().value_or(Ending::Stopped), .notes = run_->notes};
    for (Evolution& output : run_->outputs)
        result.startLoss += run_->shown(output.confirm(*makeCpuEngine(), abandon)) /
                            static_cast<double>(run_->outputs.size());
    run_->updateProgress();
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
