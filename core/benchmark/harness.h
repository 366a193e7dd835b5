// What the benchmarks share: random inputs, a clock, and the check of an error.
#pragma once

#include "core/benchmark/workload.h"

#include <opencv2/core/mat.hpp>

#include <functional>
#include <span>
#include <string_view>

namespace evofilter {

/// The workload's size and depth, from black to white. The same seed gives the same planes.
std::vector<cv::Mat> randomPlanes(const Workload& workload, int seed);

/// For each candidate its weights, then its bias. They scatter widely enough that a good share of
/// the outputs clip.
std::vector<float> randomCandidates(const Workload& workload);

double secondsOf(const std::function<void()>& work);

/// Repeats `work` for about `seconds`, and at least three times.
double medianSeconds(double seconds, const std::function<void()>& work);

/// The largest of the errors. Throws an Error that blames `culprit` unless all are in tolerance.
double largestError(std::span<const double> errors, std::string_view culprit);

} // namespace evofilter
