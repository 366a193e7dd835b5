// What the benchmarks share: random inputs, a clock, and the check of an error.
#include "core/benchmark/harness.h"

#include "core/base/error.h"
#include "core/image/image.h"
#include "core/numeric/bulk_random.h"

#include <opencv2/core.hpp>

#include <algorithm>
#include <chrono>

namespace evofilter {

std::vector<cv::Mat> randomPlanes(const Workload& workload, int seed) {
    cv::RNG generator(seed);
    std::vector<cv::Mat> planes(workload.channels);
    for (cv::Mat& plane : planes) {
        plane.create(workload.image, matType(workload.depth));
        generator.fill(plane, cv::RNG::UNIFORM, 0, nominalScale(workload.depth));
    }
    return planes;
}

std::vector<float> randomCandidates(const Workload& workload) {
    const int parameters = workload.mask.taps() + 1;
    std::vector<float> candidates(static_cast<std::size_t>(workload.population) * parameters);
    BulkRandom(1).fillNormal(candidates);
    const auto count = static_cast<float>(parameters);
    for (float& parameter : candidates)
        parameter = 1 / count + parameter / std::sqrt(count);
    return candidates;
}

Model modelOf(const Workload& workload) {
    const ValueRange range = nominalRange(workload.depth);
    return {.size = workload.mask,
            .loss = workload.loss,
            .low = static_cast<float>(range.low / range.scale),
            .high = static_cast<float>(range.high / range.scale)};
}

Sheet sheetOf(const cv::Mat& source, const cv::Mat& target) {
    const double scale = nominalScale(depthOf(source));
    return {.inputs = {{source, scale}}, .target = {target, scale}};
}

double secondsOf(const std::function<void()>& work) {
    const auto started = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

double medianSeconds(double seconds, const std::function<void()>& work) {
    std::vector<double> times;
    for (double spent = 0; spent < seconds || times.size() < 3; spent += times.back())
        times.push_back(secondsOf(work));
    const auto median = times.begin() + std::ssize(times) / 2;
    std::ranges::nth_element(times, median);
    return *median;
}

int firstBatch(const Engine& engine, int population) {
    return engine.name() == "cpu" ? 1 : population;
}

Timing timeGeneration(int population, std::vector<double>& sums, double longestBatch,
                      double seconds, const std::function<void()>& score) {
    for (double taken = secondsOf(score); std::ssize(sums) < population; taken = secondsOf(score)) {
        const double room = static_cast<double>(sums.size()) * longestBatch / taken;
        if (room < std::min<double>(population, 2.0 * static_cast<double>(sums.size())))
            break;
        sums.resize(static_cast<std::size_t>(std::min<double>(population, room)));
    }
    const int timed = static_cast<int>(sums.size());
    return {.seconds = medianSeconds(seconds, score) * population / timed,
            .timedCandidates = timed};
}

std::vector<std::size_t> checkedCandidates(std::size_t batch) {
    std::vector<std::size_t> candidates(std::min<std::size_t>(batch, 8));
    for (std::size_t check = 1; check < candidates.size(); ++check)
        candidates[check] = check * (batch - 1) / (candidates.size() - 1);
    return candidates;
}

/// On an image of a few pixels a loss can be all but 0, so it counts as at least white.
double lossError(double sum, double expected) {
    return std::abs(sum - expected) / std::max(expected, 1.0);
}

double largestError(std::span<const double> errors, std::string_view culprit) {
    for (const double error : errors)
        if (std::isnan(error) || error > Timing::tolerance)
            throw Error("{} gave a result that is {:.2g} away from the reference.", culprit, error);
    return std::ranges::max(errors);
}

} // namespace evofilter
