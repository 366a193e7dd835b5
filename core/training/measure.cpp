// Measures a filter's scores on the very pixels that `apply` writes.
#include "core/training/measure.h"

#include "core/cpu/apply.h"
#include "core/image/plane.h"
#include "core/training/pixel_weights.h"

#include <opencv2/core.hpp>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace evofilter {
namespace {

struct Totals {
    double weight = 0;
    double absolute = 0;
    double squared = 0;
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();

    friend Totals operator+(const Totals& a, const Totals& b) {
        return {a.weight + b.weight, a.absolute + b.absolute, a.squared + b.squared,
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

Totals measureStrip(const Filter& filter, const ImagePair& pair, const cv::Mat& weights,
                    cv::Rect strip, const std::stop_token& stop) {
    const Image output = applyFilter(filter, pair.source, strip, stop);
    const double outputScale = outputRange(filter, pair.source.depth()).scale;
    const cv::Mat counted = weights.empty() ? cv::Mat() : weights(strip);
    Totals totals;
    for (int channel = 0; channel < std::max(output.channels(), pair.target.channels());
         ++channel) {
        const cv::Mat got =
            inUnitsOf(filter.target, output.planes[channel % output.channels()], outputScale);
        const cv::Mat wanted =
            inUnitsOf(filter.target, pair.target.planes[channel % pair.target.channels()](strip),
                      nominalScale(pair.target.depth()));
        Totals plane{.weight = 1.0 * (counted.empty() ? strip.area() : cv::countNonZero(counted)),
                     .absolute = cv::norm(got, wanted, cv::NORM_L1, counted),
                     .squared = cv::norm(got, wanted, cv::NORM_L2SQR, counted)};
        if (!filter.target.clips() && plane.weight > 0)
            cv::minMaxIdx(wanted, &plane.lowest, &plane.highest, nullptr, nullptr, counted);
        totals = totals + plane;
    }
    return totals;
}

} // namespace

double errorAtEdges(const Filter& filter, std::span<const ImagePair> pairs,
                    const std::stop_token& stop) {
    constexpr std::size_t enoughPairs = 4;
    Totals totals;
    for (const ImagePair& pair : pairs.first(std::min(pairs.size(), enoughPairs))) {
        const MaskSize mask = filter.masks.front().size;
        const cv::Mat weights = PixelWeights(pair).forMask(mask, Border::Wrap);
        const auto [width, height] = pair.source.size();
        const int x = std::min(mask.width / 2, width);
        const int y = std::min(mask.height / 2, height);
        for (const cv::Rect edge : {cv::Rect(0, 0, width, y), cv::Rect(0, height - y, width, y),
                                    cv::Rect(0, 0, x, height), cv::Rect(width - x, 0, x, height)})
            if (!edge.empty())
                totals = totals + measureStrip(filter, pair, weights, edge, stop);
    }
    return totals.absolute;
}

Scores measureScores(const Filter& filter, std::span<const ImagePair> pairs,
                     const std::stop_token& stop) {
    constexpr int stripRows = 64;
    Totals totals;
    for (const ImagePair& pair : pairs) {
        const cv::Mat weights =
            PixelWeights(pair).forMask(filter.masks.front().size, filter.border);
        const cv::Size size = pair.source.size();
        const auto addStrip = [&](const tbb::blocked_range<int>& rows, const Totals& before) {
            const cv::Rect strip(0, rows.begin(), size.width, rows.end() - rows.begin());
            return before + measureStrip(filter, pair, weights, strip, stop);
        };
        totals = totals + tbb::parallel_deterministic_reduce(
                              tbb::blocked_range<int>(0, size.height, stripRows), Totals(),
                              addStrip, std::plus());
    }
    const double rmse = std::sqrt(totals.squared / totals.weight);
    const double span = totals.highest > totals.lowest ? totals.highest - totals.lowest : 1;
    const double peak = filter.target.clips() ? filter.target.high : span;
    return {
        .mae = totals.absolute / totals.weight, .rmse = rmse, .psnr = 20 * std::log10(peak / rmse)};
}

} // namespace evofilter
