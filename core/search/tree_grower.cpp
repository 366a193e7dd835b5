// Makes random terminals and trees from a vocabulary.
#include "core/search/tree_grower.h"

#include "core/program/scaling.h"

#include <cmath>

namespace evofilter {
namespace {

/// The pixels stand for many terminals, and the linear filter is the best single one.
int drawsOf(const Input& input) {
    if (input.statistic == Statistic::Value)
        return 14;
    return input.statistic == Statistic::Linear ? 3 : 1;
}

} // namespace

TreeGrower::TreeGrower(const Vocabulary& vocabulary, const Reaches& available, double white)
    : vocabulary_(vocabulary), reaches_(available), white_(white) {
    for (std::size_t index = 0; index < names(Op{}).size(); ++index)
        if (const auto op = static_cast<Op>(index); arity(op) > 0 && vocabulary.has(op))
            operators_.push_back(op);
    for (int input = 0; input < inputCount; ++input) {
        if (!vocabulary.has(inputTable[input]))
            reaches_[input] = -1;
        if (reaches_[input] >= 0)
            inputs_.insert(inputs_.end(), drawsOf(inputTable[input]), input);
    }
}

bool TreeGrower::allows(Tree tree) const {
    return vocabulary_.fits(tree) && std::ranges::all_of(tree, [this](const Node& node) {
               return node.op != Op::Input || canRead(node);
           });
}

bool TreeGrower::canRead(const Node& node) const {
    return node.op == Op::Input &&
           std::max(std::abs(node.dx), std::abs(node.dy)) <= reaches_[node.input];
}

Node TreeGrower::constant(SplitMix& random) const {
    if (random.chance(0.4))
        return constantNode(random.pick(std::array{0.0, 0.5, 1.0, 1.0, 2.0}));
    if (random.chance(0.5))
        return threshold(random);
    const double value = std::pow(10.0, 3 * random.uniform() - 2);
    return constantNode(roundToDigits(random.chance(0.2) ? -value : value, 2));
}

Node TreeGrower::threshold(SplitMix& random) const {
    const double fromEnd = roundToDigits(0.5 * std::pow(0.004, random.uniform()), 2);
    return constantNode(roundToDigits(white_ * (random.chance(0.3) ? 1 - fromEnd : fromEnd), 3));
}

Node TreeGrower::input(SplitMix& random) const {
    const int input = random.pick(inputs_);
    int reach = 0;
    for (double further = inputTable[input].isPixel() ? 0.6 : 0.1;
         reach < reaches_[input] && random.chance(further); further = 0.2)
        ++reach;
    const int dx = random.below(2 * reach + 1) - reach;
    return inputNode(input, dx, random.below(2 * reach + 1) - reach);
}

Node TreeGrower::terminal(SplitMix& random) const {
    return vocabulary_.has(Op::Constant) && random.chance(0.2) ? constant(random) : input(random);
}

Program TreeGrower::tree(int depth, bool full, SplitMix& random) const {
    Program program;
    grow(depth, full, random, program);
    return program;
}

void TreeGrower::grow(int depth, bool full, SplitMix& random, Program& program) const {
    if (depth <= 1 || (!full && random.chance(0.4))) {
        program.push_back(terminal(random));
        return;
    }
    const Op op = random.pick(operators_);
    for (int operand = 0; operand < arity(op); ++operand)
        grow(depth - 1, full, random, program);
    program.push_back({op});
}

} // namespace evofilter
