// What the benchmarks share: random inputs, a clock, and the check of an error.
#pragma once

#include "core/benchmark/workload.h"
#include "core/fitness/training_set.h"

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

/// For images of the workload's depth.
Model modelOf(const Workload& workload);
Sheet sheetOf(const cv::Mat& source, const cv::Mat& target);

double secondsOf(const std::function<void()>& work);

/// Repeats `work` for about `seconds`, and at least three times.
double medianSeconds(double seconds, const std::function<void()>& work);

/// How many candidates timeGeneration starts with. Only a CPU's time grows in step with them, so a
/// GPU always scores them all.
int firstBatch(const Engine& engine, int population);

/// Times `score`, which writes `sums` for so many of the first candidates. While warming up, that
/// batch grows as long as it takes less than `longestBatch`. Leaves the error at 0.
Timing timeGeneration(int population, std::vector<double>& sums, double longestBatch,
                      double seconds, const std::function<void()>& score);

/// A few from all over a batch.
std::vector<std::size_t> checkedCandidates(std::size_t batch);

double lossError(double sum, double expected);

/// The largest of the errors. Throws an Error that blames `culprit` unless all are in tolerance.
double largestError(std::span<const double> errors, std::string_view culprit);

} // namespace evofilter
