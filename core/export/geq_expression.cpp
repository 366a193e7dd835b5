// A program in the expression language of ffmpeg's geq, which has ten variables and no functions.
//
// Variable 0 holds a value for a moment, 1 to 6 serve the loops over windows, and the rest keep
// terminals that occur more than once.
#include "core/export/geq_expression.h"

#include "core/base/error.h"
#include "core/export/layer.h"
#include "core/export/listing.h"
#include "core/image/colour.h"
#include "core/program/formula.h"

#include <fmt/format.h>

#include <algorithm>

namespace evofilter {
namespace {

constexpr int firstKept = 7;
constexpr std::size_t mostKept = 3;
/// ffmpeg's parser takes 100 levels, and the caller adds a few.
constexpr int mostNesting = 96;

int nestingOf(std::string_view text) {
    int deepest = 0;
    for (int depth = 0; const char letter : text)
        deepest = std::max(deepest, depth += (letter == '(') - (letter == ')'));
    return deepest;
}

/// An offset is the text of a term, such as "+1", or empty.
std::string offset(int steps) {
    return steps == 0 ? "" : fmt::format("{:+}", steps);
}

/// Folds a coordinate into the image once. geq itself repeats the edge.
std::string coordinate(char axis, std::string_view shift, Border border) {
    constexpr std::array patterns{"{1}-1-abs({1}-1-abs({0}))", "{1}-0.5-abs({1}-abs({0}+0.5))",
                                  "{0}", "mod({0},{1})", "{0}"};
    return fmt::format(fmt::runtime(shift.empty() ? "{0}" : patterns[static_cast<int>(border)]),
                       axis + std::string(shift), axis == 'X' ? 'W' : 'H');
}

/// Whether the last bits of a value can decide the output.
bool isTouchy(const Node& node) {
    return node.op == Op::Greater || node.op == Op::Select || node.op == Op::Divide ||
           node.op == Op::Sqrt;
}

class GeqWriter {
public:
    GeqWriter(const Filter& filter, int channel)
        : filter_(filter),
          layer_(unitLayer(filter)),
          channel_(channel),
          rounds_(std::ranges::any_of(filter.program, isTouchy)) {}

    std::string write() {
        const Program& program = filter_.program;
        for (const Node& node : program)
            if (node.op == Op::Input && std::ranges::count(program, node) > 1 &&
                std::ranges::count(kept_, node) == 0)
                kept_.push_back(node);
        std::ranges::stable_sort(kept_, std::greater(),
                                 [this](const Node& node) { return terminal(node).size(); });
        kept_.resize(std::min(kept_.size(), mostKept));
        std::string text;
        for (int variable = firstKept; const Node& node : kept_)
            text += fmt::format("st({},{});", variable++, terminal(node));
        return text + expression(program);
    }

private:
    /// geq computes in doubles. Adding and removing 2^29 times a value rounds it to FP32.
    [[nodiscard]] std::string single(const std::string& value) const {
        return rounds_ ? fmt::format("st(0,{})*536870913-ld(0)*536870912", value) : value;
    }

    [[nodiscard]] std::string number(double value) const {
        const auto rounded = static_cast<float>(value);
        const std::string text =
            rounds_ ? fmt::to_string(double{rounded}) : fmt::to_string(rounded);
        return text.starts_with('-') ? '(' + text + ')' : text;
    }

    [[nodiscard]] std::string sample(int channel, std::string_view dx, std::string_view dy) const {
        std::string text =
            fmt::format("{}({},{})", "rgb"[channel], coordinate('X', dx, filter_.border),
                        coordinate('Y', dy, filter_.border));
        if (filter_.border == Border::Zero)
            text += fmt::format("*between(X{},0,W-1)*between(Y{},0,H-1)", dx, dy);
        return text;
    }

    [[nodiscard]] std::string own(std::string_view dx, std::string_view dy) const {
        if (!readsLuma(filter_))
            return sample(channel_, dx, dy);
        return '(' +
               single(fmt::format("{}*{}+{}*{}+{}*{}", lumaWeights[0], sample(0, dx, dy),
                                  lumaWeights[1], sample(1, dx, dy), lumaWeights[2],
                                  sample(2, dx, dy))) +
               ')';
    }

    /// Runs `body`, in which {0} is each sample of the node's window in turn.
    [[nodiscard]] std::string loop(const Node& node, int counter, const std::string& body) const {
        const int side = inputTable[node.input].side;
        const std::string each =
            own(fmt::format("+mod(ld({}),{}){}", counter, side, offset(node.dx - side / 2)),
                fmt::format("+floor(ld({})/{}){}", counter, side, offset(node.dy - side / 2)));
        return fmt::format("st({0},0);while(lt(ld({0}),{1}),{2};st({0},ld({0})+1))", counter,
                           side * side, fmt::format(fmt::runtime(body), each));
    }

    /// Leaves a mask's sum in variable 1. `read` takes the offsets.
    [[nodiscard]] std::string addTaps(const Node& node, MaskSize size, const auto& weights,
                                      const auto& read) const {
        std::string steps;
        for (int tap = 0; tap < size.taps(); ++tap)
            if (weights[tap] != 0)
                steps += fmt::format(
                    "st(1,{});", single(fmt::format(
                                     "ld(1)+{}*{}", number(weights[tap]),
                                     read(offset(node.dx + tap % size.width - size.width / 2),
                                          offset(node.dy + tap / size.width - size.height / 2)))));
        return steps;
    }

    [[nodiscard]] std::string linear(const Node& node) const {
        const int output = channel_ % layer_.outputs;
        std::string steps =
            fmt::format("st(1,{});", number(layer_.biases[output] * filter_.source.scale));
        for (int input = 0; input < layer_.inputs; ++input)
            steps += addTaps(node, layer_.size, layer_.mask(output, input),
                             [&](std::string_view dx, std::string_view dy) {
                                 return sample(layer_.inputs == 1 ? channel_ : input, dx, dy);
                             });
        return '(' + steps + "ld(1))";
    }

    [[nodiscard]] std::string deviation(const Node& node, int count) const {
        const std::string sums = loop(node, 2,
                                      fmt::format("st(4,{});st(1,{});st(5,{})", single("{0}-ld(3)"),
                                                  single("ld(1)+ld(4)"), single("ld(5)+ld(4)^2")));
        return fmt::format("(st(3,{});st(1,0);st(5,0);{};st(1,{});st(5,{});{})",
                           own(offset(node.dx), offset(node.dy)), sums,
                           single(fmt::format("ld(1)/{}", count)),
                           single(fmt::format("ld(5)/{}", count)),
                           single(fmt::format("sqrt(abs({}))", single("ld(5)-ld(1)^2"))));
    }

    /// The largest sample that more than half of them reach. It lies from variable 1 to below 6,
    /// and only the samples between those are tried.
    [[nodiscard]] std::string median(const Node& node, int count) const {
        const std::string tryEach = fmt::format(
            "if(gt(st(3,{{0}}),ld(1))*lt(ld(3),ld(6)),st(4,0);{};st(if(gt(ld(4),{}),1,6),ld(3)))",
            loop(node, 5, "st(4,ld(4)+gte({0},ld(3)))"), count / 2);
        return fmt::format("(st(1,0);st(6,65536);{};ld(1))", loop(node, 2, tryEach));
    }

    /// In samples; a mean or a gradient still lacks its divisor.
    [[nodiscard]] std::string statistic(const Node& node) const {
        const Input& input = inputTable[node.input];
        const int count = input.side * input.side;
        const auto folded = [&](double start, const std::string& step) {
            return fmt::format("(st(1,{});{};ld(1))", start, loop(node, 2, step));
        };
        switch (input.statistic) {
        case Statistic::Value: return own(offset(node.dx), offset(node.dy));
        case Statistic::Linear: return linear(node);
        case Statistic::Mean: return folded(0, fmt::format("st(1,{})", single("ld(1)+{0}")));
        case Statistic::Min: return folded(nominalScale(Depth::UInt16), "st(1,min(ld(1),{0}))");
        case Statistic::Max: return folded(0, "st(1,max(ld(1),{0}))");
        case Statistic::Median: return median(node, count);
        case Statistic::Deviation: return deviation(node, count);
        case Statistic::GradientX:
        case Statistic::GradientY:
            return fmt::format(
                "(st(1,0);{}ld(1))",
                addTaps(node, {input.side, input.side}, windowWeights(input).weights,
                        [this](std::string_view dx, std::string_view dy) { return own(dx, dy); }));
        default: return sample(colourOf(input).value_or(0), offset(node.dx), offset(node.dy));
        }
    }

    [[nodiscard]] std::string terminal(const Node& node) const {
        const Input& input = inputTable[node.input];
        const bool weighted =
            input.statistic == Statistic::Mean || input.statistic >= Statistic::GradientX;
        const int divisor = weighted ? windowWeights(input).divisor : 1;
        return single(statistic(node) + '/' + number(filter_.source.scale * divisor));
    }

    /// On the magnitude of a value; a rough one.
    [[nodiscard]] double bound(Tree tree) const {
        const Node& root = tree.back();
        if (root.op == Op::Constant)
            return std::abs(root.value);
        if (root.op == Op::Input) {
            double gain = 1;
            if (inputTable[root.input].statistic == Statistic::Linear)
                for (const std::vector<double>& numbers : {layer_.weights, layer_.biases})
                    for (const double each : numbers)
                        gain += std::abs(each);
            return gain * std::max(1.0, nominalScale(filter_.source.depth) / filter_.source.scale);
        }
        const auto [a, b, c] = operandsOf(tree);
        const auto of = [this](Tree each) { return each.empty() ? 1 : bound(each); };
        if (root.op == Op::Divide)
            return of(a) / smallestDivisor;
        return root.op == Op::Multiply ? of(a) * of(b) : of(a) + of(b) + of(c);
    }

    [[nodiscard]] std::string limited(Tree tree, const std::string& value) const {
        return bound(tree) < largestValue
                   ? value
                   : fmt::format("min(max({0},-{1}),{1})", value, number(largestValue));
    }

    [[nodiscard]] std::string expression(Tree tree) const {
        const Node& root = tree.back();
        if (root.op == Op::Constant)
            return number(root.value);
        if (const auto kept = std::ranges::find(kept_, root); kept != kept_.end())
            return fmt::format("ld({})", firstKept + (kept - kept_.begin()));
        if (root.op == Op::Input)
            return terminal(root);
        std::array<std::string, 3> texts;
        std::ranges::transform(operandsOf(tree), texts.begin(),
                               [this](Tree each) { return each.empty() ? "" : expression(each); });
        const auto& [a, b, c] = texts;
        switch (root.op) {
        case Op::Add:
        case Op::Subtract: return single(fmt::format("{}{}({})", a, formatNode(root), b));
        case Op::Multiply: return limited(tree, single(fmt::format("({})*({})", a, b)));
        case Op::Divide: // dividing by infinity gives 0
            return limited(tree, single(fmt::format("({})/if(lt(abs(st(0,{})),{}),1/0,ld(0))", a, b,
                                                    number(smallestDivisor))));
        case Op::Greater: return fmt::format("gt({},{})", a, b);
        case Op::Abs: return fmt::format("abs({})", a);
        case Op::Sqrt: return single(fmt::format("sqrt(abs({}))", a));
        case Op::Select: return fmt::format("if(gt({},0),{},{})", a, b, c);
        default: return fmt::format("{}({},{})", formatNode(root), a, b);
        }
    }

    const Filter& filter_;
    Layer layer_;
    int channel_;
    bool rounds_;
    std::vector<Node> kept_;
};

} // namespace

std::string geqExpression(const Filter& filter, int channel) {
    std::string text = GeqWriter(filter, channel).write();
    if (nestingOf(text) > mostNesting)
        throw Error("This program is nested more deeply than ffmpeg can parse.");
    return text;
}

} // namespace evofilter
