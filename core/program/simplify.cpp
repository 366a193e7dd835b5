// Shortens a program by the rules of arithmetic.
#include "core/program/simplify.h"

#include "core/program/interpreter.h"

#include <algorithm>
#include <optional>

namespace evofilter {
namespace {

bool isConstant(Tree tree) {
    return tree.back().op == Op::Constant;
}

bool is(Tree tree, float value) {
    return isConstant(tree) && tree.back().value == value;
}

bool isNeverNegative(Tree tree) {
    const Node& root = tree.back();
    return root.op == Op::Abs || root.op == Op::Sqrt || root.op == Op::Greater ||
           (root.op == Op::Input && inputTable[root.input].statistic == Statistic::Deviation);
}

/// Of an operator on constants. The interpreter does it, so the two cannot disagree.
Node folded(Tree tree) {
    std::array<Instruction, 8> code;
    const float value = scalar::interpret(code.data(), compile(tree, {}, 0, code.data()), nullptr);
    return constantNode(roundToDigits(std::clamp(value, -largestValue, largestValue), 6));
}

constexpr std::array zero{constantNode(0)};

/// A part of the tree, or zero, that equals all of it.
std::optional<Tree> shortcut(Op op, Tree a, Tree b, Tree c) {
    const auto when = [](bool holds, Tree tree) {
        return holds ? std::optional(tree) : std::nullopt;
    };
    switch (op) {
    case Op::Add: return is(a, 0) ? b : when(is(b, 0), a);
    case Op::Subtract: return std::ranges::equal(a, b) ? zero : when(is(b, 0), a);
    case Op::Multiply: return is(a, 1) || is(b, 0) ? b : when(is(b, 1) || is(a, 0), a);
    case Op::Divide: return is(b, 0) ? b : when(is(b, 1) || is(a, 0), a);
    case Op::Min:
    case Op::Max: return when(std::ranges::equal(a, b), a);
    case Op::Greater: return when(std::ranges::equal(a, b), zero);
    case Op::Abs: return when(isNeverNegative(a), a);
    case Op::Select:
        return isConstant(a) && a.back().value <= 0
                   ? c
                   : when(isConstant(a) || std::ranges::equal(b, c), b);
    default: return std::nullopt;
    }
}

/// For an operator whose operands can be regrouped: the constant one and the other.
std::optional<std::pair<Node, Tree>> constantAndRest(Tree tree, Op op) {
    if (tree.back().op != op)
        return std::nullopt;
    const auto [a, b, none] = operandsOf(tree);
    if (isConstant(a))
        return std::pair(a.back(), b);
    return isConstant(b) ? std::optional(std::pair(b.back(), a)) : std::nullopt;
}

/// One rule at the root of a tree whose operands are simple already.
std::optional<Program> rewritten(Tree tree) {
    const Op op = tree.back().op;
    const auto [a, b, c] = operandsOf(tree);
    if (std::ranges::all_of(tree.first(tree.size() - 1),
                            [](const Node& node) { return node.op == Op::Constant; }))
        return Program{folded(tree)};
    if (const auto part = shortcut(op, a, b, c))
        return Program(part->begin(), part->end());
    if ((op == Op::Add || op == Op::Subtract) && isConstant(b) && b.back().value < 0)
        return combine(op == Op::Add ? Op::Subtract : Op::Add, a,
                       {{constantNode(-b.back().value)}});
    if (op == Op::Sqrt && a.back().op == Op::Abs)
        return combine(op, a.first(a.size() - 1));
    if (op == Op::Select && a.back().op == Op::Greater && is(operandsOf(a)[1], 0))
        return combine(op, operandsOf(a)[0], b, c);
    if (op == Op::Add || op == Op::Multiply || op == Op::Min || op == Op::Max) {
        const auto outer = constantAndRest(tree, op);
        if (const auto inner = outer ? constantAndRest(outer->second, op) : std::nullopt) {
            const std::array both{folded({{outer->first, inner->first, {op}}})};
            return op == Op::Multiply ? combine(op, both, inner->second)
                                      : combine(op, inner->second, both);
        }
    }
    return std::nullopt;
}

} // namespace

Program simplified(Tree tree) {
    Program program;
    program.reserve(tree.size());
    for (const Node& node : tree) {
        program.push_back(node);
        while (arity(program.back().op) > 0) {
            const Tree last = subtreeAt(program, program.size() - 1);
            const std::optional<Program> shorter = rewritten(last);
            if (!shorter)
                break;
            program.resize(program.size() - last.size());
            program.insert(program.end(), shorter->begin(), shorter->end());
        }
    }
    return program;
}

} // namespace evofilter
