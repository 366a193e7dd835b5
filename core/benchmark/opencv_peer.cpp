// Scores trees with whole-image OpenCV operations.
#include "core/benchmark/opencv_peer.h"

#include "core/base/error.h"
#include "core/image/image.h"

#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

constexpr int padding = inputTable.front().reach();

cv::Mat inUnits(const cv::Mat& samples) {
    cv::Mat values;
    samples.convertTo(values, CV_32F, 1 / nominalScale(depthOf(samples)));
    return values;
}

/// An image, or if that is empty a constant.
struct Operand {
    cv::Mat image{};
    double constant = 0;

    [[nodiscard]] cv::_InputArray array() const {
        return image.empty() ? cv::_InputArray(constant) : cv::_InputArray(image);
    }
};

void operate(Op op, cv::InputArray a, cv::InputArray b, cv::OutputArray out) {
    switch (op) {
    case Op::Add: return cv::add(a, b, out);
    case Op::Subtract: return cv::subtract(a, b, out);
    case Op::Multiply: return cv::multiply(a, b, out);
    case Op::Min: return cv::min(a, b, out);
    default: return cv::max(a, b, out);
    }
}

struct Evaluator {
    const cv::Mat& padded;
    cv::Size size;
    std::vector<cv::Mat>& scratch;

    /// Leaves the scratch images before `free` alone, and its result in that one if it needs one.
    Operand evaluate(Tree tree, std::size_t free) const {
        const Node& root = tree.back();
        if (root.op == Op::Constant)
            return {.constant = root.value};
        if (root.op == Op::Input)
            return {padded({{padding + root.dx, padding + root.dy}, size})};
        const auto operands = operandsOf(tree);
        const Operand left = evaluate(operands[0], free);
        const bool taken = !left.image.empty() && left.image.u != padded.u;
        const Operand right = evaluate(operands[1], taken ? free + 1 : free);
        Operand result;
        if (left.image.empty() && right.image.empty()) {
            cv::Mat folded(1, 1, CV_64F, &result.constant);
            operate(root.op, left.array(), right.array(), folded);
        } else {
            result.image = image(free);
            operate(root.op, left.array(), right.array(), result.image);
        }
        return result;
    }

    [[nodiscard]] cv::Mat image(std::size_t index) const {
        while (scratch.size() <= index)
            scratch.emplace_back(size, CV_32F);
        return scratch[index];
    }
};

} // namespace

OpenCvPeer::OpenCvPeer(std::span<const cv::Mat> sources, std::span<const cv::Mat> targets,
                       const Model& model)
    : model_(model), channels_(sources.size()) {
    for (std::size_t c = 0; c < sources.size(); ++c) {
        cv::copyMakeBorder(inUnits(sources[c]), channels_[c].padded, padding, padding, padding,
                           padding, cv::BORDER_REFLECT_101);
        channels_[c].target = inUnits(targets[c]);
    }
}

double OpenCvPeer::lossOf(Tree tree, const Channel& channel) {
    const Evaluator evaluator{channel.padded, channel.target.size(), scratch_.local()};
    cv::Mat output = evaluator.image(0);
    auto [values, constant] = evaluator.evaluate(tree, 0);
    if (values.empty())
        values = output.setTo(constant);
    if (model_.clips()) {
        operate(Op::Max, values, double{model_.low}, output);
        operate(Op::Min, output, double{model_.high}, output);
        values = output;
    }
    return cv::norm(values, channel.target,
                    model_.loss == Loss::Mae ? cv::NORM_L1 : cv::NORM_L2SQR);
}

void OpenCvPeer::score(std::span<const Program> trees, std::span<double> sums,
                       const std::stop_token& stop) {
    tbb::parallel_for(std::size_t{0}, trees.size(), [&](std::size_t tree) {
        sums[tree] = 0;
        for (const Channel& channel : channels_)
            if (!stop.stop_requested())
                sums[tree] += lossOf(trees[tree], channel);
    });
    throwIfStopped(stop);
}

} // namespace evofilter
