// What the benchmarks share: random inputs, a clock, and the check of an error.
#include "core/benchmark/harness.h"

#include "core/base/error.h"
#include "core/image/image.h"
#include "core/numeric/random.h"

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
    Random(1).fillNormal(candidates);
    const auto count = static_cast<float>(parameters);
    for (float& parameter : candidates)
        parameter = 1 / count + parameter / std::sqrt(count);
    return candidates;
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

double largestError(std::span<const double> errors, std::string_view culprit) {
    for (const double error : errors)
        if (std::isnan(error) || error > Timing::tolerance)
            throw Error("{} gave a result that is {:.2g} away from the reference.", culprit, error);
    return std::ranges::max(errors);
}

} // namespace evofilter
