// Times applyFilter, and checks what it returns.
#include "core/benchmark/apply_benchmark.h"

#include "core/apply/apply.h"
#include "core/benchmark/harness.h"

#include <algorithm>

namespace evofilter {
namespace {

Filter randomFilter(const Workload& workload) {
    const std::vector<float> candidate = randomCandidates({.mask = workload.mask, .population = 1});
    const ValueRange range = nominalRange(workload.depth);
    return {.masks = {{.size = workload.mask,
                       .weights = {candidate.begin(), candidate.end() - 1},
                       .bias = candidate.back() * range.scale}},
            .source = range,
            .target = range};
}

double sampleAt(const cv::Mat& plane, int x, int y) {
    return withSampleType(depthOf(plane),
                          [&](auto zero) -> double { return plane.at<decltype(zero)>(y, x); });
}

double referenceAt(const Filter& filter, const cv::Mat& plane, int x, int y) {
    const Mask& mask = filter.masks.front();
    const auto [width, height] = mask.size;
    double sum = mask.bias;
    for (int j = 0; j < height; ++j)
        for (int i = 0; i < width; ++i)
            sum += mask.at(i, j) *
                   sampleAt(plane, borderIndex(x + i - width / 2, plane.cols, filter.border),
                            borderIndex(y + j - height / 2, plane.rows, filter.border));
    return std::clamp(sum, filter.target.low, filter.target.high);
}

} // namespace

ApplyBenchmark::ApplyBenchmark(const Workload& workload)
    : input_{.planes = randomPlanes(workload, 1)}, filter_(randomFilter(workload)) {}

Timing ApplyBenchmark::time(double seconds, const std::stop_token& stop) const {
    Image output;
    const auto apply = [&] { output = applyFilter(filter_, input_, stop); };
    apply();
    return {.seconds = medianSeconds(seconds, apply),
            .timedCandidates = 1,
            .error = largestError(errors(output), "Applying a filter")};
}

/// On a lattice that takes in the edges and the corners. Rounding to an integer is no error.
std::vector<double> ApplyBenchmark::errors(const Image& output) const {
    constexpr std::int64_t steps = 23;
    const double rounding = input_.depth() == Depth::Float32 ? 0 : 0.5;
    std::vector<double> found;
    for (int channel = 0; channel < input_.channels(); ++channel) {
        for (int row = 0; row <= steps; ++row) {
            for (int column = 0; column <= steps; ++column) {
                const auto x = static_cast<int>((input_.size().width - 1LL) * column / steps);
                const auto y = static_cast<int>((input_.size().height - 1LL) * row / steps);
                const double difference = sampleAt(output.planes[channel], x, y) -
                                          referenceAt(filter_, input_.planes[channel], x, y);
                found.push_back(std::max(std::abs(difference) - rounding, 0.0) /
                                filter_.target.scale);
            }
        }
    }
    return found;
}

} // namespace evofilter
