// The ways in which a program's children differ from it.
#include "core/search/tree_variation.h"

#include "core/program/scaling.h"

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

Tree anySubtree(Tree tree, SplitMix& random) {
    return subtreeAt(tree, random.below(tree.size()));
}

/// Half of all nodes are terminals, so the larger of two.
Tree largerSubtree(Tree tree, SplitMix& random) {
    const Tree first = anySubtree(tree, random);
    const Tree second = anySubtree(tree, random);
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
    Mutation(Tree parent, Tree donor, const TreeGrower& grower, SplitMix& random)
        : parent_(parent), donor_(donor), grower_(grower), random_(random) {}

    /// A subtree is grown anew.
    Program subtree() {
        const Tree part = anySubtree(parent_, random_);
        return replaced(parent_, part, grower_.tree(3, false, random_));
    }

    /// One node becomes another of its kind.
    Program point() {
        Program child(parent_.begin(), parent_.end());
        Node& node = child[random_.below(child.size())];
        if (arity(node.op) == 0) {
            node = node.op == Op::Input && random_.chance(0.4) ? akin(node)
                                                               : grower_.terminal(random_);
        } else {
            for (int tries = 0; tries < 8; ++tries)
                if (const Op op = anyOperator(); arity(op) == arity(node.op))
                    node.op = op;
        }
        return child;
    }

    /// A subtree gives way to a part of itself.
    Program hoist() {
        const Tree part = largerSubtree(parent_, random_);
        const int operands = arity(part.back().op);
        return replaced(parent_, part,
                        operands > 0 && random_.chance(0.7)
                            ? operandsOf(part)[random_.below(operands)]
                            : anySubtree(part, random_));
    }

    /// A subtree becomes an operand of a new operator.
    Program insert() {
        const Tree part = anyPlace();
        const Op op = anyOperator();
        const int own = random_.below(arity(op));
        std::array<Program, 3> operands;
        for (int i = 0; i < arity(op); ++i)
            operands[i] = i == own ? Program(part.begin(), part.end()) : material();
        return replaced(parent_, part, combine(op, operands[0], operands[1], operands[2]));
    }

    /// A subtree holds only where something passes a threshold.
    Program branch() {
        const Tree part = anyPlace();
        Program test = random_.chance(0.4) ? Program{inputNode(0)} : material();
        if (random_.chance(0.3))
            test = combine(Op::Abs, combine(Op::Subtract, test, material()));
        std::array threshold{grower_.threshold(random_)};
        if (random_.chance(0.3)) { // or leaves the band between two
            const double first = threshold[0].value;
            const double second = grower_.threshold(random_).value;
            const std::array middle{constantNode(roundToDigits((first + second) / 2, 3))};
            test = combine(Op::Abs, combine(Op::Subtract, test, middle));
            threshold = {constantNode(roundToDigits(std::abs(first - second) / 2, 3))};
        }
        const Program other = random_.chance(0.3) ? Program{inputNode(0)} : material();
        const bool above = random_.chance(0.5);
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
        if (random_.chance(0.7))
            term = combine(Op::Subtract, term, material());
        if (random_.chance(0.3))
            term = combine(Op::Multiply, term, material());
        const std::array share{constantNode(roundToDigits(std::pow(0.02, random_.uniform()), 1))};
        const Op sign = random_.chance(0.5) ? Op::Add : Op::Subtract;
        return replaced(parent_, part, combine(sign, part, combine(Op::Multiply, share, term)));
    }

    /// Constants move by steps from a tenth of a percent to a factor of two.
    Program tune() {
        Program child(parent_.begin(), parent_.end());
        const auto constants = std::ranges::count(child, Op::Constant, &Node::op);
        if (constants == 0)
            return point();
        const int certain = random_.below(constants);
        const double step = std::pow(0.002, random_.uniform() * random_.uniform());
        int seen = 0;
        for (Node& node : child) {
            if (node.op != Op::Constant || (seen++ != certain && !random_.chance(0.5 / constants)))
                continue;
            const double change = step * (2 * random_.uniform() - 1);
            const double value = node.value == 0 ? change / 10 : node.value * std::exp2(change);
            node = constantNode(roundToDigits(value, 1 + static_cast<int>(1.5 - std::log10(step))));
        }
        return child;
    }

    /// A subtree is joined with itself, or with turned copies: images have no favoured direction.
    Program echo() {
        const Tree part = anyPlace();
        if (random_.chance(0.15)) { // the length of a vector, which no turn changes
            const Program square = combine(Op::Multiply, part, part);
            return replaced(parent_, part,
                            combine(Op::Sqrt, combine(Op::Add, square, turned(square, 1))));
        }
        return replaced(parent_, part, withTurns(part, random_.below(4), random_.chance(0.5)));
    }

    /// Filters are applied one after another: a terminal becomes another program's output at its
    /// place, or a subtree becomes that output at the four neighbours.
    Program compose() {
        const bool allAround = random_.chance(0.5);
        const Tree place = anySubtree(parent_, random_);
        const Node at = allAround ? inputNode(0, 1, random_.chance(0.2) ? 1 : 0) : place.front();
        Program moved(donor_.begin(), donor_.end());
        for (Node& node : moved)
            if (const Node there = inputNode(node.input, node.dx + at.dx, node.dy + at.dy);
                node.op == Op::Input && grower_.canRead(there))
                node = there;
        return allAround ? replaced(parent_, place, withTurns(moved, 1, true))
                         : replaced(parent_, place.first(1), moved);
    }

private:
    Op anyOperator() { return random_.pick(grower_.operators()); }

    Tree anyPlace() { return random_.chance(0.25) ? parent_ : anySubtree(parent_, random_); }

    /// The mean of a tree and its turned copy, or another operator on the two. If they are a
    /// quarter apart, `fourfold` takes in all four directions.
    Program withTurns(Tree tree, int quarters, bool fourfold) {
        const Op drawn = anyOperator();
        const Op op =
            arity(drawn) != 2 || (grower_.vocabulary().has(Op::Add) && random_.chance(0.4))
                ? Op::Add
                : drawn;
        fourfold = fourfold && quarters % 2 == 1;
        Program joined = combine(op, tree, turned(tree, quarters));
        if (fourfold)
            joined = combine(op, joined, turned(joined, 2));
        if (op == Op::Add && grower_.vocabulary().scales() && random_.chance(0.8))
            return withScaling(joined, {fourfold ? 0.25F : 0.5F});
        return joined;
    }

    /// Something new, or something that has proved useful.
    Program material() {
        if (random_.chance(0.7))
            return grower_.tree(random_.chance(0.6) ? 1 : 2, true, random_);
        const Tree part = anySubtree(random_.chance(0.5) ? parent_ : donor_, random_);
        return {part.begin(), part.end()};
    }

    /// A step aside, or the same statistic of another window.
    Node akin(const Node& node) {
        const Input& input = inputTable[node.input];
        Node other = node;
        if (input.side > 1 && random_.chance(0.7))
            other.input = inputIndex(input.statistic, 3 + 2 * random_.below(3));
        else
            (random_.chance(0.5) ? other.dx : other.dy) += random_.below(2) * 2 - 1;
        return grower_.canRead(other) ? other : node;
    }

    Tree parent_;
    Tree donor_;
    const TreeGrower& grower_;
    SplitMix& random_;
};

} // namespace

Program crossover(Tree parent, Tree donor, SplitMix& random) {
    const Tree part = anySubtree(parent, random);
    return replaced(parent, part, largerSubtree(donor, random));
}

Program mutate(Tree parent, Tree donor, const TreeGrower& grower, SplitMix& random) {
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
    for (int roll = random.below(100); roll >= kind->first; ++kind)
        roll -= kind->first;
    Mutation mutation(parent, donor, grower, random);
    return (mutation.*kind->second)();
}

} // namespace evofilter
