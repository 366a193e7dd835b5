// What programs are measured against on the CPU: a whole-image OpenCV operation for each node.
#pragma once

#include "core/fitness/problem.h"
#include "core/program/program.h"

#include <opencv2/core/mat.hpp>
#include <tbb/enumerable_thread_specific.h>

#include <stop_token>

namespace evofilter {

/// For trees of + - * min and max over neighbours and constants, and the losses MAE and MSE.
/// Neighbours are views of one padded float image, constants are scalars, and each thread works in
/// place on a few images of its own.
class OpenCvPeer {
public:
    OpenCvPeer(std::span<const cv::Mat> sources, std::span<const cv::Mat> targets,
               const Model& model);

    /// Writes each clamped tree's loss, summed over the pixels. Threads take whole trees.
    void score(std::span<const Program> trees, std::span<double> sums, const std::stop_token& stop);

private:
    struct Channel {
        cv::Mat padded;
        cv::Mat target;
    };

    [[nodiscard]] double lossOf(Tree tree, const Channel& channel);

    Model model_;
    std::vector<Channel> channels_;
    tbb::enumerable_thread_specific<std::vector<cv::Mat>> scratch_;
};

} // namespace evofilter
