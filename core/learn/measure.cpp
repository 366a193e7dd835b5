// Measures a filter's scores on the very pixels that `apply` writes.
#include "core/learn/measure.h"

#include "core/apply/apply.h"
#include "core/apply/apply_channels.h"
#include "core/apply/channels.h"
#include "core/channels/recipe.h"
#include "core/cpu/cpu_engine.h"
#include "core/fitness/training_set.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/pairs/counted_labels.h"
#include "core/pairs/pixel_weights.h"

#include <opencv2/imgproc.hpp>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace evofilter {
namespace {

struct Totals {
    double weight = 0;
    double absolute = 0;
    double squared = 0;
    /// The sum of 1 - SSIM.
    double dissimilarity = 0;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();

    friend Totals operator+(const Totals& a, const Totals& b) {
        return {a.weight + b.weight,          a.absolute + b.absolute,
                a.squared + b.squared,        a.dissimilarity + b.dissimilarity,
                std::min(a.lowest, b.lowest), std::max(a.highest, b.highest)};
    }
};

/// The samples in the filter's target units; `scale` is the sample value of white.
cv::Mat inUnitsOf(const ValueRange& target, const cv::Mat& samples, double scale) {
    if (depthOf(samples) == target.depth)
        return samples;
    cv::Mat converted;
    samples.convertTo(converted, matType(target.depth), target.scale / scale);
    return converted;
}

struct Channel {
    cv::Mat got;
    cv::Mat wanted;
};

/// A strip of the output beside the target, both in the filter's target units.
std::vector<Channel> outputsOf(const Filter& filter, const ImagePair& pair, cv::Rect strip,
                               const std::stop_token& stop) {
    const Image output = applyFilter(filter, pair.source, strip, stop);
    const double outputScale = outputRange(filter, pair.source).scale;
    std::vector<Channel> channels(std::max(output.channels(), pair.target.channels()));
    for (int c = 0; c < std::ssize(channels); ++c)
        channels[c] = {inUnitsOf(filter.target, output.planes[c % output.channels()], outputScale),
                       inUnitsOf(filter.target,
                                 pair.target.planes[c % pair.target.channels()](strip),
                                 whiteOf(pair.target))};
    return channels;
}

Totals measureStrip(const Filter& filter, const ImagePair& pair, const cv::Mat& weights,
                    cv::Rect strip, const std::stop_token& stop) {
    const cv::Mat counted = weights.empty() ? cv::Mat() : weights(strip);
    Totals totals;
    for (const auto& [got, wanted] : outputsOf(filter, pair, strip, stop)) {
        Totals plane{.weight = 1.0 * (counted.empty() ? strip.area() : cv::countNonZero(counted)),
                     .absolute = cv::norm(got, wanted, cv::NORM_L1, counted),
                     .squared = cv::norm(got, wanted, cv::NORM_L2SQR, counted)};
        if (!filter.target.clips() && plane.weight > 0)
            cv::minMaxIdx(wanted, &plane.lowest, &plane.highest, nullptr, nullptr, counted);
        totals = totals + plane;
    }
    return totals;
}

/// An engine does the work: the output is the input of a mask that changes nothing.
Totals measureWindows(std::span<const Channel> channels, const cv::Mat& weights, double range,
                      const std::stop_token& stop) {
    const Plane counted{weights.empty() ? weights : cv::Mat(weights > 0), 255};
    std::vector<Sheet> sheets;
    for (const auto& [got, wanted] : channels)
        sheets.push_back({{{finiteSamples(got), range}}, {finiteSamples(wanted), range}, counted});
    const TrainingSet set = makeTrainingSet({.size = {1, 1}, .loss = Loss::Ssim}, std::move(sheets),
                                            {.margin = {ssimReach, ssimReach}});
    Totals totals{.weight = set.weight(set.allTiles())};
    constexpr std::array identity{1.0F, 0.0F};
    makeCpuEngine()->makeScorer(set)->score(identity, set.allTiles(), {&totals.dissimilarity, 1},
                                            stop);
    return totals;
}

/// For a measure that looks `reach` pixels around, strips overlap by twice that.
template <typename Measure>
Totals sumOverStrips(const Filter& filter, std::span<const ImagePair> pairs, int reach,
                     const Measure& measure) {
    // Derived channels need wide margins, which only taller strips repay.
    const int stripRows = filter.channels ? std::max(64, 4 * footprint(filter).height) : 64;
    Totals totals;
    for (const ImagePair& pair : pairs) {
        const cv::Mat weights = PixelWeights(pair).forMask(
            filter.channels ? MaskSize() : footprint(filter), filter.border, reach);
        const cv::Size size = pair.source.size();
        const auto addStrip = [&](const tbb::blocked_range<int>& rows, const Totals& before) {
            const cv::Rect strip(0, rows.begin(), size.width,
                                 rows.end() - rows.begin() + 2 * reach);
            return before + measure(pair, weights, strip);
        };
        totals = totals +
                 tbb::parallel_deterministic_reduce(
                     tbb::blocked_range<int>(0, std::max(size.height - 2 * reach, 0), stripRows),
                     Totals(), addStrip, std::plus());
    }
    return totals;
}

Confusion measureConfusion(const Filter& filter, std::span<const ImagePair> pairs,
                           const std::stop_token& stop) {
    Confusion confusion{
        std::vector(filter.classes.size(), std::vector<double>(filter.classes.size()))};
    for (const ImagePair& pair : pairs) {
        const CountedLabels labels(pair, filter.classes);
        // Blocks without labels are skipped, but for layout any block would need all of the photo.
        const cv::Rect whole({}, pair.source.size());
        for (const cv::Rect block :
             filter.channels->layout ? std::vector{whole} : blocksFor(*filter.channels, whole)) {
            const cv::Rect area = cv::boundingRect(labels.weights(block)) + block.tl();
            if (area.empty())
                continue;
            const cv::Mat1b answers = classify(filter, pair.source, area, stop);
            labels.forEach(area, [&](cv::Point place, int label, int /*weight*/) {
                ++confusion.counts[label][answers(place - area.tl())];
            });
        }
    }
    return confusion;
}

} // namespace

std::vector<double> errorsAtEdges(Filter filter, std::span<const ImagePair> pairs,
                                  const std::stop_token& stop) {
    constexpr std::size_t enoughPairs = 4;
    const MaskSize mask = footprint(filter);
    std::vector<double> errors(names(Border{}).size());
    for (const ImagePair& pair : pairs.first(std::min(pairs.size(), enoughPairs))) {
        const cv::Mat weights = PixelWeights(pair).forMask(mask, Border::Wrap);
        const auto [width, height] = pair.source.size();
        const int x = std::min(mask.width / 2, width);
        const int y = std::min(mask.height / 2, height);
        for (const cv::Rect edge : {cv::Rect(0, 0, width, y), cv::Rect(0, height - y, width, y),
                                    cv::Rect(0, 0, x, height), cv::Rect(width - x, 0, x, height)}) {
            for (std::size_t rule = 0; rule < errors.size() && !edge.empty(); ++rule) {
                filter.border = static_cast<Border>(rule);
                errors[rule] += measureStrip(filter, pair, weights, edge, stop).absolute;
            }
        }
    }
    return errors;
}

Scores measureScores(const Filter& filter, std::span<const ImagePair> pairs,
                     const std::stop_token& stop, Loss loss) {
    if (!filter.classes.empty())
        return {.confusion = measureConfusion(filter, pairs, stop)};
    const Totals totals = sumOverStrips(
        filter, pairs, 0, [&](const ImagePair& pair, const cv::Mat& weights, cv::Rect strip) {
            return measureStrip(filter, pair, weights, strip, stop);
        });
    const double rmse = std::sqrt(totals.squared / totals.weight);
    const double span = totals.highest > totals.lowest ? totals.highest - totals.lowest : 1;
    const double peak = filter.target.clips() ? filter.target.high : span;
    Scores scores{
        .mae = totals.absolute / totals.weight, .rmse = rmse, .psnr = 20 * std::log10(peak / rmse)};
    if (loss == Loss::Ssim) {
        const double range = filter.target.clips() ? peak - filter.target.low : span;
        const Totals windows = sumOverStrips(
            filter, pairs, ssimReach,
            [&](const ImagePair& pair, const cv::Mat& weights, cv::Rect strip) {
                return measureWindows(outputsOf(filter, pair, strip, stop),
                                      weights.empty() ? weights : weights(strip), range, stop);
            });
        if (windows.weight > 0)
            scores.ssim = 1 - windows.dissimilarity / windows.weight;
    }
    return scores;
}

} // namespace evofilter
