// A program in the expression language of ffmpeg's geq, which has ten variables and no functions.
//
// Variable 0 holds a value for a moment, 1 to 6 serve the loops over windows, and the rest keep
// terminals that occur more than once, or parts of a tree that is too deep for one expression.
#include "core/export/geq_expression.h"

#include "core/base/error.h"
#include "core/export/listing.h"
#include "core/export/weight_table.h"
#include "core/image/colour.h"
#include "core/program/formula.h"

#include <fmt/format.h>

#include <algorithm>

namespace evofilter {
namespace {

constexpr int firstKept = 7;
constexpr int freeVariables = 3;
/// Of ffmpeg's 100 levels, this leaves enough for one more operator and for what surrounds it.
constexpr int mostLevels = 76;

/// At least the height of the parse tree of the expression at the start of `text`, which it
/// removes.
int takeLevels(std::string_view& text, std::size_t precedence = 0) {
    constexpr std::array<std::string_view, 5> operators{",", ";", "+-", "*/", "^"};
    if (precedence == operators.size()) {
        text.remove_prefix(std::min(text.size(), text.find_first_of(",;+-*/^()")));
        if (!text.starts_with('('))
            return 0;
        text.remove_prefix(1);
        const int inside = takeLevels(text);
        text.remove_prefix(1);
        return inside + 1;
    }
    int levels = takeLevels(text, precedence + 1);
    while (text.substr(0, 1).find_first_of(operators[precedence]) == 0) {
        text.remove_prefix(1);
        levels = std::max(levels, takeLevels(text, precedence + 1)) + (precedence > 0 ? 1 : 0);
    }
    return levels;
}

bool isTooDeep(std::string_view text) {
    return takeLevels(text) > mostLevels;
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
          table_(unitTable(filter)),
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
        // Kept terminals only save time, so they give way to parts that need their variables.
        kept_.resize(std::min<std::size_t>(kept_.size(), freeVariables));
        for (;; kept_.pop_back()) {
            steps_.clear();
            next_ = end_ = firstKept;
            for (const Node& node : kept_)
                store(terminal(node));
            std::string value = expression(program);
            steps_.push_back(std::move(value));
            if (end_ <= firstKept + freeVariables)
                return geqChain(steps_, ";");
            if (kept_.empty())
                throw Error("This program has more deep branches than ffmpeg has variables.");
        }
    }

private:
    /// Computes `value` ahead into the next variable, and returns what reads it.
    std::string store(const std::string& value) {
        steps_.push_back(fmt::format("st({},{})", next_, value));
        end_ = std::max(end_, next_ + 1);
        return fmt::format("ld({})", next_++);
    }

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

    /// A mask on each of some inputs. `read` takes the input and the offsets.
    [[nodiscard]] std::string weightedSum(const Node& node, double start, MaskSize size,
                                          const auto& weights, const auto& read) const {
        std::vector<std::string> steps{fmt::format("st(1,{})", number(start))};
        for (int index = 0; index < std::ssize(weights); ++index) {
            if (weights[index] == 0)
                continue;
            const int tap = index % size.taps();
            const std::string value =
                read(index / size.taps(), offset(node.dx + tap % size.width - size.width / 2),
                     offset(node.dy + tap / size.width - size.height / 2));
            steps.push_back(fmt::format(
                "st(1,{})", single(fmt::format("ld(1)+{}*{}", number(weights[index]), value))));
        }
        return '(' + geqChain(steps, ";") + ')';
    }

    [[nodiscard]] std::string linear(const Node& node) const {
        const int output = channel_ % table_.outputs;
        return weightedSum(
            node, table_.biases[output] * filter_.source.scale, table_.size,
            std::span(table_.mask(output, 0).data(), table_.inputs * table_.size.taps()),
            [this](int input, std::string_view dx, std::string_view dy) {
                return sample(table_.inputs == 1 ? channel_ : input, dx, dy);
            });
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
            return weightedSum(
                node, 0, {input.side, input.side}, windowWeights(input).weights,
                [this](int, std::string_view dx, std::string_view dy) { return own(dx, dy); });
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
                for (const std::vector<double>& numbers : {table_.weights, table_.biases})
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

    std::string expression(Tree tree) {
        const Node& root = tree.back();
        if (root.op == Op::Constant)
            return number(root.value);
        if (const auto kept = std::ranges::find(kept_, root); kept != kept_.end())
            return fmt::format("ld({})", firstKept + (kept - kept_.begin()));
        if (root.op == Op::Input)
            return terminal(root);
        const int first = next_;
        std::vector<std::string> operands;
        for (const Tree each : operandsOf(tree))
            operands.push_back(each.empty() ? "" : expression(each));
        std::string text = operation(tree, operands[0], operands[1], operands[2]);
        // Storing a part that reads several variables frees all but one.
        if (next_ <= first + 1 && !isTooDeep(text))
            return text;
        next_ = first;
        return store(text);
    }

    [[nodiscard]] std::string operation(Tree tree, const std::string& a, const std::string& b,
                                        const std::string& c) const {
        const Node& root = tree.back();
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
    WeightTable table_;
    int channel_;
    bool rounds_;
    std::vector<Node> kept_;
    std::vector<std::string> steps_;
    /// The first variable that is free now, and the first that was never needed.
    int next_ = firstKept;
    int end_ = firstKept;
};

} // namespace

std::string geqChain(const std::vector<std::string>& parts, std::string_view separator) {
    constexpr std::ptrdiff_t group = 8;
    if (std::ssize(parts) <= group)
        return fmt::to_string(fmt::join(parts, separator));
    std::vector<std::string> groups;
    for (auto first = parts.begin(), last = first; first < parts.end(); first = last) {
        last += std::min(group, parts.end() - first);
        groups.push_back(fmt::format("({})", fmt::join(first, last, separator)));
    }
    return geqChain(groups, separator);
}

std::string geqExpression(const Filter& filter, int channel) {
    return GeqWriter(filter, channel).write();
}

} // namespace evofilter
