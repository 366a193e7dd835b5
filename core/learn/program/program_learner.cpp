// Learns a program: settles what it may read, and hands those pixels to its evolution.
#include "core/learn/program/program_learner.h"

#include "core/cpu/cpu_engine.h"
#include "core/filter/bare_mask.h"
#include "core/learn/mask/mask_learner.h"
#include "core/learn/mask/structure.h"
#include "core/learn/measure.h"
#include "core/learn/program/program_evolution.h"
#include "core/learn/program/swatches.h"
#include "core/program/simplify.h"

namespace evofilter {
namespace {

const Program linearAlone{inputNode(inputIndex(Statistic::Linear))};

Filter leastSquaresFor(const LearnerInput& given, const std::stop_token& stop) {
    const Settings& settings = given.settings;
    const Settings fit{.model = ModelKind::Programs,
                       .size = settings.size,
                       .colour = settings.colour,
                       .border = settings.border,
                       .loss = Loss::Mse,
                       .holdOut = settings.holdOut};
    Filter filter =
        makeMaskLearner({given.pairs, given.data, given.ranges, fit, *makeCpuEngine(), {}}, stop)
            ->best();
    filter.border = settings.border.value_or(Border{});
    return filter;
}

/// Whether the input `linear` must stay the masks of the filter to continue from.
bool keepsMasks(const std::optional<Filter>& from) {
    return from &&
           (from->program.empty() || reachesOf(from->program)[linearAlone.front().input] >= 0);
}

/// That filter's masks, for these pairs.
Filter keptMasks(const LearnerInput& given) {
    Filter frame = fittedTo(*given.from, given.ranges.target);
    for (Mask& mask : frame.masks)
        mask.bias *= given.ranges.target.scale / frame.target.scale;
    frame.source = given.ranges.source;
    frame.target = given.ranges.target;
    frame.border = given.settings.border.value_or(Border{});
    frame.divisor = 0;
    frame.rounding = {};
    frame.program.clear();
    return frame;
}

/// What the vocabulary allows, and whatever the baseline and the start need.
Reaches inputsFor(const LearnerInput& given, const Program& start) {
    Reaches reaches = reachesOf(start);
    for (int index = 0; index < inputCount; ++index) {
        const Input& input = inputTable[index];
        const bool isColour = input.isPixel() && input.statistic != Statistic::Value;
        const int channels = given.data.derived() ? given.data.mixedBands() : 0;
        const bool wanted = given.settings.vocabulary.has(input) &&
                            (!isColour || (given.data.sourceChannels() == 3 && channels == 0)) &&
                            (input.statistic != Statistic::Channel || input.channel < channels);
        if (wanted || reaches[index] >= 0 || input.statistic == Statistic::Linear)
            reaches[index] = input.reach();
    }
    return reaches;
}

SwatchSet swatchesFor(const LearnerInput& given, const Filter& frame, const Reaches& inputs,
                      const std::stop_token& stop) {
    const MaskSize size = footprint(frame, inputs);
    const Model model = given.data.model({size}, frame.border, given.settings.loss);
    const int channels =
        std::max(given.data.targetChannels(), outputChannels(frame, given.data.sourceChannels()));
    std::vector<SwatchSource> sources;
    for (int channel = 0; channel < channels; ++channel) {
        const std::vector<Sheet> sheets = given.data.sheets(model, ColourModel::Shared, channel);
        for (std::size_t pair = 0; pair < sheets.size(); ++pair) {
            const Image& source = given.pairs[pair].source;
            sources.push_back(
                {sheets[pair], source, channel % outputChannels(frame, source.channels())});
        }
    }
    const cv::Size margin =
        given.settings.border ? cv::Size() : marginFor(size, given.data.largestSize());
    SwatchSet set = cutSwatches(frame, model, inputs, sources, margin, stop);
    requirePixels(set.all(), model.loss);
    return set;
}

double lossOfMasks(const LearnerInput& given, const Filter& frame, const std::stop_token& stop) {
    const SwatchSet set = swatchesFor(given, frame, reachesOf(linearAlone), stop);
    const auto scorer = given.engine.makeProgramScorer(set);
    scorer->load({&linearAlone, 1});
    double sum = 0;
    scorer->score({{Scaling()}}, set.all(), {&sum, 1}, stop);
    return sum / set.weight(set.all());
}

/// Constants below `negligible` become 0.
Program withRoundNumbers(Program program, int digits, double negligible) {
    for (Node& node : program)
        if (node.op == Op::Constant)
            node = constantNode(
                std::abs(node.value) < negligible ? 0 : roundToDigits(node.value, digits));
    return simplified(program);
}

class ProgramLearner final : public Learner {
public:
    ProgramLearner(const LearnerInput& given, const std::stop_token& stop)
        : pairs_(given.pairs),
          loss_(given.settings.loss),
          borderIsFree_(!given.settings.border),
          vocabulary_(given.settings.vocabulary),
          quantum_(given.data.quantum()),
          frame_(leastSquaresFor(given, stop)) {
        const Settings& settings = given.settings;
        Program start = given.from ? given.from->program : Program();
        if (keepsMasks(given.from)) {
            baselineLoss_ = lossOfMasks(given, frame_, stop);
            frame_ = keptMasks(given);
        }
        const Reaches inputs = inputsFor(given, start);
        SwatchSet set = swatchesFor(given, frame_, inputs, stop);
        const TreeGrower grower(settings.vocabulary, inputs,
                                frame_.source.depth == Depth::Float32 ? set.model.inputBound : 1);
        if (start.empty()) {
            SplitMix random(settings.seed);
            const bool fitted = given.from || (settings.start != Start::Random &&
                                               grower.canRead(linearAlone.front()));
            start = fitted ? linearAlone : Program{grower.input(random)};
        }
        evolution_.emplace(std::move(set), settings, start, grower, quantum_, given.engine, stop);
        if (!keepsMasks(given.from))
            baselineLoss_ = evolution_->lossOf(linearAlone, stop);
    }

    void step(const std::stop_token& stop) override { evolution_->step(stop); }
    [[nodiscard]] bool converged() const override { return evolution_->converged(); }

    void report(Progress& progress) const override {
        progress.bestLoss = shown(evolution_->best().loss);
        progress.meanLoss = shown(evolution_->meanLoss());
        progress.baselineLoss = shown(baselineLoss_);
        if (const auto loss = evolution_->heldOutLoss())
            progress.heldOutLoss = shown(*loss);
    }

    [[nodiscard]] Filter best() const override {
        Filter filter = frame_;
        filter.program = evolution_->best().program;
        return filter;
    }

    [[nodiscard]] Population population(std::size_t /*leaders*/) const override {
        Population population{.front = evolution_->front()};
        for (FrontPoint& point : population.front)
            point.loss = shown(point.loss);
        return population;
    }

    [[nodiscard]] std::vector<std::string> notes() const override { return {}; }

    double confirm(const std::stop_token& abandon) override {
        const double startLoss = evolution_->confirm(*makeCpuEngine(), abandon);
        if (borderIsFree_)
            frame_.border = chooseBorder(best(), pairs_, abandon);
        if (evolution_->nearlyExact())
            preferRoundNumbers(abandon);
        return shown(startLoss);
    }

private:
    /// The search loss is not rounded, so it leans a little off the numbers that made a target.
    /// The rounded output shows whether those are right.
    void preferRoundNumbers(const std::stop_token& abandon) {
        Filter filter = best();
        const Program found = filter.program;
        double least = measureScores(filter, pairs_, abandon).rmse;
        for (int digits = 3; digits > 0 && least > 0; --digits) {
            const Program rounded = withRoundNumbers(found, digits, quantum_ / 2);
            if (std::exchange(filter.program, rounded) == rounded || !vocabulary_.fits(rounded))
                continue;
            if (const double error = measureScores(filter, pairs_, abandon).rmse; error <= least) {
                least = error;
                evolution_->prefer(rounded, *makeCpuEngine(), abandon);
            }
        }
    }

    [[nodiscard]] double shown(double loss) const {
        return inTargetUnits(loss_, loss, frame_.target.scale);
    }

    std::span<const ImagePair> pairs_;
    Loss loss_;
    bool borderIsFree_;
    Vocabulary vocabulary_;
    double quantum_;
    /// All but the program.
    Filter frame_;
    std::optional<ProgramEvolution> evolution_;
    double baselineLoss_ = 0;
};

} // namespace

std::unique_ptr<Learner> makeProgramLearner(const LearnerInput& given,
                                            const std::stop_token& stop) {
    return std::make_unique<ProgramLearner>(given, stop);
}

} // namespace evofilter
