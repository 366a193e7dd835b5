// Tries every mask size up to a limit at once, with one colour model.
#include "core/learn/mask/size_trial.h"

#include "core/cpu/cpu_engine.h"
#include "core/fitness/moments.h"
#include "core/fitness/resized.h"

#include <tbb/parallel_for.h>

#include <numeric>

namespace evofilter {
namespace {

/// How far behind the best a size may be, in the mean absolute error: 1% of the squared one.
constexpr double tolerance = 0.005;
constexpr int blockRows = 4;
constexpr int mostHeldOutBlocks = 192;
constexpr int mostFittedBlocks = 4096;

/// The fits of all sizes, as candidates of the model's size. With the parameters ordered from the
/// smallest mask outwards, one factorisation serves them all.
std::vector<Eigen::VectorXd> fitSizes(const Quadratic& error, const Model& model,
                                      std::span<const MaskSize> sizes) {
    const auto firstSizeWith = [&](int parameter) {
        const int x = std::abs(parameter % model.size.width - model.size.width / 2);
        const int y =
            std::abs(parameter % model.size.taps() / model.size.width - model.size.height / 2);
        return std::ranges::count_if(sizes, [&](MaskSize size) {
            return parameter < model.taps() && (2 * x > size.width || 2 * y > size.height);
        });
    };
    std::vector<int> order(model.parameters());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, firstSizeWith);
    std::vector<int> lengths;
    for (const MaskSize size : sizes)
        lengths.push_back(model.inputs * size.taps() + 1);

    std::vector<Eigen::VectorXd> fits =
        fitPrefixes({error.gram(order, order), error.cross(order)}, lengths);
    for (Eigen::VectorXd& fit : fits)
        fit(order) = Eigen::VectorXd(fit);
    return fits;
}

/// One Quadratic for the channels together.
Moments pooled(std::span<const Moments> channels) {
    Moments sum = channels.front();
    for (const Moments& next : channels.subspan(1)) {
        sum.samples += next.samples;
        const double share = static_cast<double>(next.samples) / std::max(sum.samples, 1);
        sum.gram += share * (next.gram - sum.gram);
        sum.cross += share * (next.cross - sum.cross);
        sum.targetPower += share * (next.targetPower - sum.targetPower);
    }
    return sum;
}

} // namespace

std::optional<SizeTrial> SizeTrials::smallestGood(std::span<const MaskSize> sizes) {
    const Model model = data_.model({sizes.back(), colour_}, Border::Reflect101, Loss::Mae);
    const int channels = data_.targetChannels();
    const int sharing = sharesOneMask(colour_) ? channels : 1;

    std::vector<TrainingSet> sets(channels);
    for (int c = 0; c < channels; ++c)
        sets[c] = makeTrainingSet(model, data_.sheets(model, colour_, c), {blockRows, margin_});
    const int blocks = sets.front().allTiles().count;
    const TileRange heldOut{0, std::min(blocks / 4, mostHeldOutBlocks)};
    const TileRange fitted{heldOut.count, std::min(blocks - heldOut.count, mostFittedBlocks)};
    if (heldOut.count == 0 || sharing * sets.front().weight(fitted) < 3 * model.parameters())
        return std::nullopt;

    std::vector<Moments> moments(channels);
    tbb::parallel_for(0, channels, [&](int c) {
        Outliers outliers;
        if (!pilots_.empty())
            outliers = {resized(pilots_[c].candidate, pilots_[c].size, model.size),
                        pilots_[c].loss};
        const int wanted = std::max(12 * model.parameters(), 12'000) / sharing;
        moments[c] = measureMoments(sets[c], fitted, wanted, stop_, outliers);
    });
    if (sharing > 1)
        moments = {pooled(moments)};
    std::vector<std::vector<Eigen::VectorXd>> allFits(moments.size());
    tbb::parallel_for(0, channels / sharing,
                      [&](int m) { allFits[m] = fitSizes(moments[m], model, sizes); });

    pilots_.clear();
    std::vector<double> losses(sizes.size());
    std::vector<double> errors(sizes.size());
    for (int c = 0; c < channels; ++c) {
        const Moments& own = moments[c / sharing];
        const std::vector<Eigen::VectorXd>& fits = allFits[c / sharing];
        std::vector<float> candidates;
        for (const Eigen::VectorXd& fit : fits)
            candidates.insert(candidates.end(), fit.begin(), fit.end());
        std::vector<double> sums(sizes.size());
        makeCpuEngine()->makeScorer(sets[c])->score(candidates, heldOut, sums, stop_);

        // Fitting n weights to N samples adds n / N to the squared error, and training will have
        // more. Only half of that is allowed for, since too large a mask is the worse mistake.
        const double finalSamples =
            std::min<double>(samplesForFit, sharing * sets[c].weight(sets[c].allTiles()));
        for (std::size_t s = 0; s < sizes.size(); ++s) {
            const double weights = model.inputs * sizes[s].taps();
            const double excess = (1 + weights / own.samples) / (1 + weights / finalSamples);
            losses[s] += sums[s] / sets[c].weight(heldOut) / std::pow(excess, 0.25) / channels;
            errors[s] += own.error(fits[s]) / channels;
        }
        pilots_.push_back({model.size,
                           {fits.back().begin(), fits.back().end()},
                           std::max(sums.back() / sets[c].weight(heldOut), data_.quantum() / 4)});
    }

    // Rounding leaves a quarter of a level on average, and a mean square of a twelfth.
    const double quantum = data_.quantum();
    const auto isExact = [&](std::size_t s) {
        return losses[s] <= 0.27 * quantum && errors[s] <= 0.09 * quantum * quantum;
    };
    // A larger mask can also win by luck, the more easily the fewer pixels there are.
    const double luck =
        2 * std::sqrt(model.parameters() / sets.front().weight(heldOut) / moments.front().samples);
    const double lowest = std::ranges::min(losses);
    const double unnoticed = quantum / (model.clips() ? 1000 : 4);
    std::size_t s = 0;
    while (s + 1 < sizes.size() &&
           losses[s] > lowest * (1 + luck + tolerance * (isExact(s) ? 4 : 1)) + unnoticed)
        ++s;
    return SizeTrial{{sizes[s], colour_}, losses[s], isExact(s)};
}

} // namespace evofilter
