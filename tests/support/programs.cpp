// Programs for tests, and OpenCV as the judge of what a program does.
#include "tests/support/programs.h"

#include "core/program/formula.h"
#include "tests/support/pictures.h"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

constexpr int padding = 8;

cv::Mat1d eachWindow(const cv::Mat1d& samples, int side, const auto& statistic) {
    cv::Mat1d out(samples.size(), 0);
    for (int y = 0; y + side <= samples.rows; ++y)
        for (int x = 0; x + side <= samples.cols; ++x)
            out(y + side / 2, x + side / 2) = statistic(samples({x, y, side, side}).clone());
    return out;
}

cv::Mat1d statisticOf(const cv::Mat1d& samples, const Input& input, const Filter& filter) {
    const cv::Mat box = cv::Mat::ones(input.side, input.side, CV_8U);
    const double toSlope = std::pow(0.5, 2 * input.side - 3);
    cv::Mat1d out;
    switch (input.statistic) {
    case Statistic::Linear: return correlated(samples, filter.masks.front());
    case Statistic::Mean: cv::blur(samples, out, box.size()); return out;
    case Statistic::Min: cv::erode(samples, out, box); return out;
    case Statistic::Max: cv::dilate(samples, out, box); return out;
    case Statistic::GradientX: cv::Sobel(samples, out, -1, 1, 0, input.side, toSlope); return out;
    case Statistic::GradientY: cv::Sobel(samples, out, -1, 0, 1, input.side, toSlope); return out;
    case Statistic::Median:
        return eachWindow(samples, input.side, [](const cv::Mat1d& window) {
            std::vector<double> values = window.reshape(1, 1);
            std::ranges::sort(values);
            return values[values.size() / 2];
        });
    case Statistic::Deviation:
        return eachWindow(samples, input.side, [](const cv::Mat1d& window) {
            return cv::norm(window - cv::mean(window)[0]) / window.rows;
        });
    default: return samples;
    }
}

cv::Mat1d inputOf(const Node& node, const Filter& filter, const Image& source, int channel) {
    const Input& input = inputTable[node.input];
    if (input.isPixel() && input.statistic != Statistic::Value)
        channel = static_cast<int>(input.statistic) - static_cast<int>(Statistic::Red);
    cv::Mat1d padded;
    cv::copyMakeBorder(cv::Mat1d(source.planes[channel % source.channels()]), padded, padding,
                       padding, padding, padding, openCvBorder(filter.border));
    const cv::Rect area({padding + node.dx, padding + node.dy}, source.size());
    return statisticOf(padded, input, filter)(area) / filter.source.scale;
}

double operate(Op op, double a, double b, double c) {
    const auto limited = [](double value) { return std::clamp(value, -1e18, 1e18); };
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return limited(a * b);
    case Op::Divide: return std::abs(b) < 1e-6 ? 0 : limited(a / b);
    case Op::Min: return std::min(a, b);
    case Op::Max: return std::max(a, b);
    case Op::Greater: return a > b ? 1 : 0;
    case Op::Abs: return std::abs(a);
    case Op::Sqrt: return std::sqrt(std::abs(a));
    default: return a > 0 ? b : c;
    }
}

/// A full tree, which takes the most slots for its size.
std::string balanced(int depth, int& leaf) {
    if (depth == 0) {
        ++leaf;
        return fmt::format("p[{},{}]", leaf % 7 - 3, leaf / 7 % 7 - 3);
    }
    const std::string left = balanced(depth - 1, leaf);
    return fmt::format(fmt::runtime(depth % 2 == 0 ? "max({}, {})" : "({} - {})"), left,
                       balanced(depth - 1, leaf));
}

} // namespace

Filter programFilter(std::string_view formula, Depth depth, Border border) {
    const ValueRange range = nominalRange(depth);
    return {.masks = {randomMask({5, 3}, 3, 0.9, 0.02 * range.scale)},
            .border = border,
            .source = range,
            .target = range,
            .program = parseFormula(formula)};
}

cv::Mat1d interpreted(const Filter& filter, const Image& source, int channel) {
    std::vector<cv::Mat1d> stack;
    for (const Node& node : filter.program) {
        cv::Mat1d out(source.size(), node.value);
        if (node.op == Op::Input)
            out = inputOf(node, filter, source, channel);
        if (const int operands = arity(node.op); operands > 0) {
            const std::span own = std::span(stack).last(operands);
            for (int i = 0; i < static_cast<int>(out.total()); ++i)
                out(i) = operate(node.op, own[0](i), own[1 % operands](i), own.back()(i));
            stack.resize(stack.size() - operands);
        }
        stack.push_back(out);
    }
    return stack.back();
}

std::vector<std::string> assortedFormulas() {
    int leaf = 0;
    std::vector<std::string> formulas{
        "0.25",
        "p[3,-3] - p[-3,3] + 0.5",
        "1 - abs(p - 2 * mean3)",
        "0.1 / (p + 0.2) + p / 3 + p / (p - p)",
        "(p + 1) / (max(p[1,0], 0.3) * 4) - min(0.4, dev3)",
        "sqrt(dx3 * dx3 + dy3 * dy3) + sqrt(-0.04)",
        "(p > median3) * 0.5 + (0.501 > max3 * p) * 0.25 + (p * 1 > p) + (p > 0.701) / 8",
        "select(p - 0.501, min5, max5)",
        "select(p > p[1,0], 0.2, 0.7)",
        "select(dx3 * 0, p * p + p * 0.5, 1 - p)",
        "select(1, abs(p) * abs(p[1,1]), p) * select(-1, p, abs(p) * abs(p[1,1]) + abs(p))",
        "min(1, 1e18 * 1e18 * p * 1e18 - 1e18 * 1e18 + p / 0.00001 / 0.00001 * 0)",
        balanced(7, leaf)};
    for (const Input& input : imageInputs)
        formulas.push_back(fmt::format("{0}[1,-1] + 0.25 - {0} / 4", input.name));
    return formulas;
}

} // namespace evofilter::test
