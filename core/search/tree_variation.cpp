// The ways in which a program's children differ from it.
#include "core/search/tree_variation.h"

#include "core/program/scaling.h"

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

Tree anySubtree(Tree tree, Dice& dice) {
    return subtreeAt(tree, dice.below(tree.size()));
}

/// Half of all nodes are terminals, so the larger of two.
Tree largerSubtree(Tree tree, Dice& dice) {
    const Tree first = anySubtree(tree, dice);
    const Tree second = anySubtree(tree, dice);
    return first.size() > second.size() ? first : second;
}

Program replaced(Tree tree, Tree part, Tree by) {
    Program program;
    program.reserve(tree.size() - part.size() + by.size());
    program.insert(program.end(), tree.data(), part.data());
    program.insert(program.end(), by.begin(), by.end());
    program.insert(program.end(), part.data() + part.size(), tree.data() + tree.size());
    return program;
}

/// By a quarter, so many times. Gradients follow up to their sign.
Program turned(Tree tree, int quarters) {
    Program program(tree.begin(), tree.end());
    for (Node& node : program) {
        for (int turn = 0; turn < quarters && node.op == Op::Input; ++turn) {
            const Input& input = inputTable[node.input];
            int index = node.input;
            if (input.statistic >= Statistic::GradientX)
                index = inputIndex(input.statistic == Statistic::GradientX ? Statistic::GradientY
                                                                           : Statistic::GradientX,
                                   input.side);
            node = inputNode(index, -node.dy, node.dx);
        }
    }
    return program;
}

class Mutation {
public:
    Mutation(Tree parent, Tree donor, const TreeGrower& grower, Dice& dice)
        : parent_(parent), donor_(donor), grower_(grower), dice_(dice) {}

    /// A subtree is grown anew.
    Program subtree() {
        const Tree part = anySubtree(parent_, dice_);
        return replaced(parent_, part, grower_.tree(3, false, dice_));
    }

    /// One node becomes another of its kind.
    Program point() {
        Program child(parent_.begin(), parent_.end());
        Node& node = child[dice_.below(child.size())];
        if (arity(node.op) == 0) {
            node = node.op == Op::Input && dice_.chance(0.4) ? akin(node) : grower_.terminal(dice_);
        } else {
            for (int tries = 0; tries < 8; ++tries)
                if (const Op op = anyOperator(); arity(op) == arity(node.op))
                    node.op = op;
        }
        return child;
    }

    /// A subtree gives way to a part of itself.
    Program hoist() {
        const Tree part = largerSubtree(parent_, dice_);
        const int operands = arity(part.back().op);
        return replaced(parent_, part,
                        operands > 0 && dice_.chance(0.7) ? operandsOf(part)[dice_.below(operands)]
                                                          : anySubtree(part, dice_));
    }

    /// A subtree becomes an operand of a new operator.
    Program insert() {
        const Tree part = anyPlace();
        const Op op = anyOperator();
        const int own = dice_.below(arity(op));
        std::array<Program, 3> operands;
        for (int i = 0; i < arity(op); ++i)
            operands[i] = i == own ? Program(part.begin(), part.end()) : material();
        return replaced(parent_, part, combine(op, operands[0], operands[1], operands[2]));
    }

    /// A subtree holds only where something passes a threshold.
    Program branch() {
        const Tree part = anyPlace();
        Program test = dice_.chance(0.4) ? Program{inputNode(0)} : material();
        if (dice_.chance(0.3))
            test = combine(Op::Abs, combine(Op::Subtract, test, material()));
        std::array threshold{grower_.threshold(dice_)};
        if (dice_.chance(0.3)) { // or leaves the band between two
            const double first = threshold[0].value;
            const double second = grower_.threshold(dice_).value;
            const std::array middle{constantNode(roundToDigits((first + second) / 2, 3))};
            test = combine(Op::Abs, combine(Op::Subtract, test, middle));
            threshold = {constantNode(roundToDigits(std::abs(first - second) / 2, 3))};
        }
        const Program other = dice_.chance(0.3) ? Program{inputNode(0)} : material();
        const bool above = dice_.chance(0.5);
        return replaced(parent_, part,
                        combine(Op::Select, combine(Op::Greater, test, threshold),
                                above ? part : Tree(other), above ? Tree(other) : part));
    }

    /// A subtree gains a small correction: a share of a difference.
    Program correct() {
        if (!grower_.vocabulary().scales())
            return insert();
        const Tree part = anyPlace();
        Program term = material();
        if (dice_.chance(0.7))
            term = combine(Op::Subtract, term, material());
        if (dice_.chance(0.3))
            term = combine(Op::Multiply, term, material());
        const std::array share{constantNode(roundToDigits(std::pow(0.02, dice_.uniform()), 1))};
        const Op sign = dice_.chance(0.5) ? Op::Add : Op::Subtract;
        return replaced(parent_, part, combine(sign, part, combine(Op::Multiply, share, term)));
    }

    /// Constants move by steps from a tenth of a percent to a factor of two.
    Program tune() {
        Program child(parent_.begin(), parent_.end());
        const auto constants = std::ranges::count(child, Op::Constant, &Node::op);
        if (constants == 0)
            return point();
        const int certain = dice_.below(constants);
        const double step = std::pow(0.002, dice_.uniform() * dice_.uniform());
        int seen = 0;
        for (Node& node : child) {
            if (node.op != Op::Constant || (seen++ != certain && !dice_.chance(0.5 / constants)))
                continue;
            const double change = step * (2 * dice_.uniform() - 1);
            const double value = node.value == 0 ? change / 10 : node.value * std::exp2(change);
            node = constantNode(roundToDigits(value, 1 + static_cast<int>(1.5 - std::log10(step))));
        }
        return child;
    }

    /// A subtree is joined with itself, or with turned copies: images have no favoured direction.
    Program echo() {
        const Tree part = anyPlace();
        if (dice_.chance(0.15)) { // the length of a vector, which no turn changes
            const Program square = combine(Op::Multiply, part, part);
            return replaced(parent_, part,
                            combine(Op::Sqrt, combine(Op::Add, square, turned(square, 1))));
        }
        return replaced(parent_, part, withTurns(part, dice_.below(4), dice_.chance(0.5)));
    }

    /// Filters are applied one after another: a terminal becomes another program's output at its
    /// place, or a subtree becomes that output at the four neighbours.
    Program compose() {
        const bool allAround = dice_.chance(0.5);
        const Tree place = anySubtree(parent_, dice_);
        const Node at = allAround ? inputNode(0, 1, dice_.chance(0.2) ? 1 : 0) : place.front();
        Program moved(donor_.begin(), donor_.end());
        for (Node& node : moved)
            if (const Node there = inputNode(node.input, node.dx + at.dx, node.dy + at.dy);
                node.op == Op::Input && grower_.canRead(there))
                node = there;
        return allAround ? replaced(parent_, place, withTurns(moved, 1, true))
                         : replaced(parent_, place.first(1), moved);
    }

private:
    Op anyOperator() { return dice_.pick(grower_.operators()); }

    Tree anyPlace() { return dice_.chance(0.25) ? parent_ : anySubtree(parent_, dice_); }

    /// The mean of a tree and its turned copy, or another operator on the two. If they are a
    /// quarter apart, `fourfold` takes in all four directions.
    Program withTurns(Tree tree, int quarters, bool fourfold) {
        const Op drawn = anyOperator();
        const Op op = arity(drawn) != 2 || (grower_.vocabulary().has(Op::Add) && dice_.chance(0.4))
                          ? Op::Add
                          : drawn;
        fourfold = fourfold && quarters % 2 == 1;
        Program joined = combine(op, tree, turned(tree, quarters));
        if (fourfold)
            joined = combine(op, joined, turned(joined, 2));
        if (op == Op::Add && grower_.vocabulary().scales() && dice_.chance(0.8))
            return withScaling(joined, {fourfold ? 0.25F : 0.5F});
        return joined;
    }

    /// Something new, or something that has proved useful.
    Program material() {
        if (dice_.chance(0.7))
            return grower_.tree(dice_.chance(0.6) ? 1 : 2, true, dice_);
        const Tree part = anySubtree(dice_.chance(0.5) ? parent_ : donor_, dice_);
        return {part.begin(), part.end()};
    }

    /// A step aside, or the same statistic of another window.
    Node akin(const Node& node) {
        const Input& input = inputTable[node.input];
        Node other = node;
        if (input.side > 1 && dice_.chance(0.7))
            other.input = inputIndex(input.statistic, 3 + 2 * dice_.below(3));
        else
            (dice_.chance(0.5) ? other.dx : other.dy) += dice_.below(2) * 2 - 1;
        return grower_.canRead(other) ? other : node;
    }

    Tree parent_;
    Tree donor_;
    const TreeGrower& grower_;
    Dice& dice_;
};

} // namespace

Program crossover(Tree parent, Tree donor, Dice& dice) {
    const Tree part = anySubtree(parent, dice);
    return replaced(parent, part, largerSubtree(donor, dice));
}

Program mutate(Tree parent, Tree donor, const TreeGrower& grower, Dice& dice) {
    constexpr auto sharesOf100 = std::to_array<std::pair<int, Program (Mutation::*)()>>({
        {5, &Mutation::subtree},
        {17, &Mutation::point},
        {12, &Mutation::hoist},
        {17, &Mutation::insert},
        {8, &Mutation::branch},
        {9, &Mutation::correct},
        {15, &Mutation::tune},
        {9, &Mutation::echo},
        {8, &Mutation::compose},
    });
    const auto* kind = sharesOf100.begin();
    for (int roll = dice.below(100); roll >= kind->first; ++kind)
        roll -= kind->first;
    Mutation mutation(parent, donor, grower, dice);
    return (mutation.*kind->second)();
}

} // namespace evofilter
