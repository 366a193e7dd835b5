// A program as a short list of assignments.
#include "core/export/listing.h"

#include "core/program/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

namespace evofilter {
namespace {

/// Such as `p_l1_d2` for p[-1,2]: one to the left and two down.
std::string variableFor(const Node& node) {
    std::string name(inputTable[node.input].name);
    if (node.dx != 0)
        name += fmt::format("_{}{}", node.dx < 0 ? 'l' : 'r', std::abs(node.dx));
    if (node.dy != 0)
        name += fmt::format("_{}{}", node.dy < 0 ? 'u' : 'd', std::abs(node.dy));
    return name;
}

class Lister {
public:
    explicit Lister(const Spelling& spelling) : spelling_(spelling) {}

    std::string list(Tree tree, const std::function<std::string(const Node&)>& read) {
        for (const Node& each : tree)
            if (each.op == Op::Input && std::find(tree.data(), &each, each) == &each)
                assign(variableFor(each), read(each));
        assign("value", expression(tree));
        return lines_;
    }

private:
    static constexpr std::size_t longestOperand = 34;

    void assign(std::string_view name, std::string_view value) {
        lines_ += fmt::format(fmt::runtime(spelling_.assignment), name, value);
    }

    /// `tight` is for a place where a sum needs brackets.
    std::string operand(Tree tree, bool tight = false) {
        std::string text = expression(tree);
        if (text.size() > longestOperand) {
            const auto [part, isNew] = parts_.emplace(text, fmt::format("t{}", parts_.size() + 1));
            if (isNew)
                assign(part->second, text);
            return part->second;
        }
        const Op op = tree.back().op;
        return tight && (op == Op::Add || op == Op::Subtract) ? '(' + text + ')' : text;
    }

    std::string call(std::string_view function, Tree tree) {
        std::vector<std::string> arguments;
        for (const Tree each : operandsOf(tree))
            if (!each.empty())
                arguments.push_back(operand(each));
        return fmt::format("{}({})", function, fmt::join(arguments, ", "));
    }

    std::string infix(Tree tree) {
        const auto operands = operandsOf(tree);
        const std::string left = operand(operands[0], tree.back().op == Op::Multiply);
        return fmt::format("{} {} {}", left, formatNode(tree.back()), operand(operands[1], true));
    }

    std::string expression(Tree tree) {
        const Node& root = tree.back();
        switch (root.op) {
        case Op::Constant:
            return fmt::format(fmt::runtime(spelling_.constant), floatLiteral(root.value));
        case Op::Input: return variableFor(root);
        case Op::Add:
        case Op::Subtract: return infix(tree);
        case Op::Multiply: return fmt::format("limited({})", infix(tree));
        case Op::Divide: return call("divided", tree);
        case Op::Min: return call(spelling_.min, tree);
        case Op::Max: return call(spelling_.max, tree);
        case Op::Greater: return call("above", tree);
        case Op::Abs: return call(spelling_.abs, tree);
        case Op::Sqrt: return call("root", tree);
        case Op::Select: break;
        }
        return call("choose", tree);
    }

    const Spelling& spelling_;
    std::string lines_;
    /// Their names, by their text.
    std::map<std::string, std::string> parts_;
};

} // namespace

std::string formatListing(Tree tree, const Spelling& spelling,
                          const std::function<std::string(const Node&)>& read) {
    return Lister(spelling).list(tree, read);
}

std::string floatLiteral(double value) {
    const std::string text = fmt::to_string(static_cast<float>(value));
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string formulaComment(Tree tree, std::string_view prefix) {
    constexpr std::size_t width = 88;
    const std::string formula = formatFormula(tree);
    std::string lines;
    for (std::size_t start = 0, end = 0; start < formula.size(); start = end + 1) {
        end = start + width < formula.size() ? formula.rfind(' ', start + width) : formula.size();
        if (end < start || end == std::string::npos)
            end = std::min(formula.find(' ', start), formula.size());
        lines += fmt::format("{}{}\n", prefix, formula.substr(start, end - start));
    }
    return lines;
}

std::string definitionsFor(std::string_view code, std::span<const Definition> definitions) {
    std::string text(code);
    for (const Definition& each : std::views::reverse(definitions))
        if (text.find(each.name + '(') != std::string::npos)
            text.insert(0, each.text);
    return text.substr(0, text.size() - code.size());
}

} // namespace evofilter
