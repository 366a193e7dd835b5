// Chooses the size, the colour model and the border rule that the settings leave to the data.
#include "core/learn/mask/structure.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/learn/mask/size_trial.h"
#include "core/learn/measure.h"

namespace evofilter {
namespace {

/// Sizes are tried in rounds that end at these sides, since the cost grows with the fourth power.
constexpr std::array roundSides{7, 17, 31};
/// A richer colour model must lower the loss to this share.
constexpr double clearlyBetter = 0.98;

/// From the simplest.
std::vector<ColourModel> colourModelsFor(const TrainingData& data, const Settings& settings) {
    using enum ColourModel;
    if (data.derived())
        return {Mixing};
    if (data.sourceChannels() > data.targetChannels()) {
        if (settings.colour.value_or(Mixing) != Mixing)
            throw Error("The source is in colour and the target is grey, which takes the colour "
                        "model 'mixing', not '{}'.",
                        nameOf(*settings.colour));
        return {Mixing};
    }
    if (data.targetChannels() == 1)
        return {Shared};
    if (settings.colour)
        return {*settings.colour};
    if (data.sourceChannels() == 1 || settings.constraints.divisor > 0)
        return {Shared, PerChannel};
    if (settings.model == ModelKind::Programs)
        return {Shared, PerChannel, Mixing};
    if (settings.constraints != Constraints{})
        return {Shared, Luma, PerChannel};
    return {Shared, Luma, PerChannel, Mixing};
}

std::vector<MaskSize> squaresUpTo(int side) {
    std::vector<MaskSize> sizes;
    for (int each = 1; each <= side; each += 2)
        sizes.push_back({each, each});
    return sizes;
}

/// The first pass only finds the outliers for the next, and the second refines that.
void findOutliers(SizeTrials& trials, MaskSize size) {
    const MaskSize small{std::min(size.width, roundSides.front()),
                         std::min(size.height, roundSides.front())};
    for (int pass = 0; pass < 2; ++pass)
        trials.smallestGood({&small, 1});
}

/// Goes on to larger masks while the largest so far was the best, and at least up to `leastSide`.
SizeTrial searchSizes(SizeTrials& trials, int leastSide, int mostSide) {
    findOutliers(trials, {mostSide, mostSide});
    std::optional<SizeTrial> best;
    for (const int end : roundSides) {
        // With few pixels, a round ends at the largest size that they can support.
        int side = std::min(end, mostSide);
        const int tried = best ? best->structure.size.width : -1;
        std::optional<SizeTrial> trial;
        while (side > tried && !(trial = trials.smallestGood(squaresUpTo(side))))
            side -= 2;
        if (!trial)
            break;
        best = trial;
        const bool inside = trial->structure.size.width < side;
        if (side < end || (inside && (trial->exact || side >= leastSide)))
            break;
    }
    return best.value_or(SizeTrial{});
}

} // namespace

cv::Size marginFor(MaskSize size, cv::Size image) {
    return {std::min(size.width / 2, image.width / 4), std::min(size.height / 2, image.height / 4)};
}

Structure chooseStructure(TrainingData& data, const Settings& settings,
                          const std::stop_token& stop) {
    const std::vector<ColourModel> models = colourModelsFor(data, settings);
    const bool sizeIsFree = settings.size == autoSize;
    if (!sizeIsFree && models.size() == 1)
        return {settings.size, models.front()};

    const int largest = roundSides.back();
    const cv::Size margin =
        marginFor(sizeIsFree ? MaskSize{largest, largest} : settings.size, data.largestSize());
    SizeTrial best{{sizeIsFree ? MaskSize{} : settings.size, models.front()}};
    for (const ColourModel colour : models) {
        // Mixing has three times the weights, so it is held to smaller masks unless it was asked
        // for.
        const bool first = colour == models.front();
        const int mostSide = colour == ColourModel::Mixing && !first ? roundSides[1] : largest;
        SizeTrials trials(data, colour, margin, stop);
        SizeTrial trial;
        if (sizeIsFree) {
            // The first model looks far, for taps beyond a gap. The others start from what it
            // found.
            const bool looksFar = first && colour != ColourModel::Mixing;
            trial = searchSizes(trials, looksFar ? largest : best.structure.size.width, mostSide);
        } else if (settings.size.taps() <= mostSide * mostSide) {
            findOutliers(trials, settings.size);
            trial = trials.smallestGood({&settings.size, 1}).value_or(SizeTrial{});
        }
        if (trial.loss < clearlyBetter * best.loss)
            best = trial;
        if (best.exact)
            break;
    }
    return best.structure;
}

Border chooseBorder(const Filter& filter, std::span<const ImagePair> pairs,
                    const std::stop_token& stop) {
    constexpr double clearlyCloser = 0.9;
    Border best = Border::Reflect101;
    double toBeat = std::numeric_limits<double>::infinity();
    const std::vector<double> errors = errorsAtEdges(filter, pairs, stop);
    for (std::size_t rule = 0; rule < errors.size(); ++rule) {
        if (const double error = errors[rule]; error < toBeat) {
            best = static_cast<Border>(rule);
            toBeat = best == Border::Reflect101 ? clearlyCloser * error : error;
        }
    }
    return best;
}

} // namespace evofilter
