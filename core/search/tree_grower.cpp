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

Node TreeGrower::constant(Dice& dice) const {
    if (dice.chance(0.4))
        return constantNode(dice.pick(std::array{0.0, 0.5, 1.0, 1.0, 2.0}));
    if (dice.chance(0.5))
        return threshold(dice);
    const double value = std::pow(10.0, 3 * dice.uniform() - 2);
    return constantNode(roundToDigits(dice.chance(0.2) ? -value : value, 2));
}

Node TreeGrower::threshold(Dice& dice) const {
    const double fromEnd = roundToDigits(0.5 * std::pow(0.004, dice.uniform()), 2);
    return constantNode(roundToDigits(white_ * (dice.chance(0.3) ? 1 - fromEnd : fromEnd), 3));
}

Node TreeGrower::input(Dice& dice) const {
    const int input = dice.pick(inputs_);
    int reach = 0;
    for (double further = inputTable[input].isPixel() ? 0.6 : 0.1;
         reach < reaches_[input] && dice.chance(further); further = 0.2)
        ++reach;
    const int dx = dice.below(2 * reach + 1) - reach;
    return inputNode(input, dx, dice.below(2 * reach + 1) - reach);
}

Node TreeGrower::terminal(Dice& dice) const {
    return vocabulary_.has(Op::Constant) && dice.chance(0.2) ? constant(dice) : input(dice);
}

Program TreeGrower::tree(int depth, bool full, Dice& dice) const {
    Program program;
    grow(depth, full, dice, program);
    return program;
}

void TreeGrower::grow(int depth, bool full, Dice& dice, Program& program) const {
    if (depth <= 1 || (!full && dice.chance(0.4))) {
        program.push_back(terminal(dice));
        return;
    }
    const Op op = dice.pick(operators_);
    for (int operand = 0; operand < arity(op); ++operand)
        grow(depth - 1, full, dice, program);
    program.push_back({op});
}

} // namespace evofilter
