// Learns masks: chooses their structure, and evolves those of each output.
#include "core/learn/mask/mask_learner.h"

#include "core/cpu/cpu_engine.h"
#include "core/learn/continuation.h"
#include "core/learn/mask/mask_evolution.h"
#include "core/learn/mask/structure.h"
#include "core/learn/notes.h"

#include <deque>

namespace evofilter {
namespace {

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
    requirePixels(set.allTiles(), settings.loss);
    return set;
}

/// Outputs that have masks of their own evolve side by side, each with its own population.
class MaskLearner final : public Learner {
public:
    MaskLearner(const LearnerInput& given, const std::stop_token& stop)
        : loss_(given.settings.loss) {
        const auto& [pairs, data, ranges, settings, engine, from] = given;
        const Structure structure = chooseStructure(data, settings, stop);
        frame_ = {.source = ranges.source,
                  .target = ranges.target,
                  .colour = structure.colour,
                  .linearLight = settings.linearLight,
                  .divisor = settings.constraints.divisor,
                  .rounding = settings.constraints.divisor > 0 ? settings.rounding : Rounding{},
                  .bands = data.mixedBands()};

        const int count = sharesOneMask(structure.colour) ? 1 : data.targetChannels();
        requireFewEnoughWeights(count * data.model(structure, {}, {}).taps());
        for (int output = 0; output < count; ++output) {
            const MaskProblem problem{ranges.target.scale, data.quantum(),
                                      from ? parametersOf(*from, structure, output)
                                           : std::vector<double>(),
                                      ranges.source.scale};
            outputs_.emplace_back(setFor(data, structure, output, settings, engine), settings,
                                  problem, engine, stop);
        }

        Filter baseline = filterOf(&MaskEvolution::baselineMasks);
        frame_.border = settings.border ? *settings.border : chooseBorder(baseline, pairs, stop);
        baseline.border = frame_.border;
        notes_ =
            notesOnChoices(settings, baseline,
                           !data.derived() && data.targetChannels() + data.sourceChannels() > 2,
                           mean(&MaskEvolution::ridge));
    }

    void step(const std::stop_token& stop) override {
        for (MaskEvolution& output : outputs_)
            if (!output.converged())
                output.score(stop);
        for (MaskEvolution& output : outputs_)
            if (!output.converged())
                output.advance();
    }

    [[nodiscard]] bool converged() const override {
        return std::ranges::all_of(outputs_, &MaskEvolution::converged);
    }

    void report(Progress& progress) const override {
        progress.bestLoss = shown(mean(&MaskEvolution::bestLoss));
        progress.meanLoss = shown(mean(&MaskEvolution::meanLoss));
        progress.baselineLoss = shown(mean(&MaskEvolution::baselineLoss));
        if (outputs_.front().heldOutLoss())
            progress.heldOutLoss = shown(
                mean([](const MaskEvolution& output) { return output.heldOutLoss().value_or(0); }));
        for (const MaskEvolution& output : outputs_)
            progress.baselineJoined = std::max(progress.baselineJoined, output.baselineJoined());
    }

    [[nodiscard]] Filter best() const override { return filterOf(&MaskEvolution::bestMasks); }

    [[nodiscard]] Population population(std::size_t leaders) const override {
        Population population = outputs_.front().population(leaders);
        for (Population::Leader& leader : population.leaders)
            leader.loss = shown(leader.loss);
        return population;
    }

    [[nodiscard]] std::vector<std::string> notes() const override { return notes_; }

    double confirm(const std::stop_token& abandon) override {
        double startLoss = 0;
        for (MaskEvolution& output : outputs_)
            startLoss += output.confirm(*makeCpuEngine(), abandon);
        return shown(startLoss / static_cast<double>(outputs_.size()));
    }

private:
    [[nodiscard]] Filter filterOf(std::vector<Mask> (MaskEvolution::*masks)() const) const {
        Filter filter = frame_;
        for (const MaskEvolution& output : outputs_)
            std::ranges::move((output.*masks)(), std::back_inserter(filter.masks));
        return filter;
    }

    [[nodiscard]] double mean(auto value) const {
        double sum = 0;
        for (const MaskEvolution& output : outputs_)
            sum += std::invoke(value, output);
        return sum / static_cast<double>(outputs_.size());
    }

    [[nodiscard]] double shown(double loss) const {
        return inTargetUnits(loss_, loss, frame_.target.scale);
    }

    Loss loss_;
    /// All but the masks.
    Filter frame_;
    std::deque<MaskEvolution> outputs_;
    std::vector<std::string> notes_;
};

} // namespace

std::unique_ptr<Learner> makeMaskLearner(const LearnerInput& given, const std::stop_token& stop) {
    return std::make_unique<MaskLearner>(given, stop);
}

} // namespace evofilter
