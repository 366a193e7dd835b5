// A non-linear filter: an expression over a pixel's neighbourhood.
#pragma once

#include "core/base/array_of.h"
#include "core/program/inputs.h"

#include <span>
#include <vector>

namespace evofilter {

/// operator_formulas.inc says what each computes.
enum class Op : std::uint8_t {
    Constant,
    Input,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Greater,
    Abs,
    Sqrt,
    Select,
};

/// As in formulas.
constexpr auto names(Op /*tag*/) {
    return arrayOf<std::string_view>(
        {"constant", "input", "+", "-", "*", "/", "min", "max", ">", "abs", "sqrt", "select"});
}

constexpr int arity(Op op) {
    if (op <= Op::Input)
        return 0;
    if (op == Op::Select)
        return 3;
    return op <= Op::Greater ? 2 : 1;
}

/// No input, constant, product or quotient is larger, so no sum of them can overflow.
inline constexpr float largestValue = 1e18F;
/// Dividing by less than this gives 0.
inline constexpr float smallestDivisor = 1e-6F;

struct Node {
    Op op = Op::Constant;
    /// For an input: its place in inputTable, and how far right and down it is read.
    std::uint8_t input = 0;
    std::int8_t dx = 0;
    std::int8_t dy = 0;
    /// For a constant.
    float value = 0;

    bool operator==(const Node&) const = default;
};

constexpr Node constantNode(double value) {
    return {.value = static_cast<float>(value)};
}

constexpr Node inputNode(int input, int dx = 0, int dy = 0) {
    return {Op::Input, static_cast<std::uint8_t>(input), static_cast<std::int8_t>(dx),
            static_cast<std::int8_t>(dy)};
}

/// A tree in postfix order: each node follows its operands, so a subtree is a run of nodes that
/// ends in its root. Values are in a mask's units, where white is 1.
using Program = std::vector<Node>;
using Tree = std::span<const Node>;

Tree subtreeAt(Tree tree, std::size_t root);

/// Of the root, from the left. Those beyond its arity are empty.
std::array<Tree, 3> operandsOf(Tree tree);

/// A lone terminal has depth 1.
int depthOf(Tree tree);

/// The tree with `op` at its root.
Program combine(Op op, Tree first, Tree second = {}, Tree third = {});

/// For each input, how far from the output's pixel it is read; -1 if it is not.
using Reaches = std::array<int, inputCount>;
Reaches reachesOf(Tree tree);

/// Throws an Error if the tree reads a derived channel beyond so many.
void requireChannels(Tree tree, int channels);

/// The weights, row by row and in whole numbers, of a mean or a gradient, and what divides them.
struct WindowWeights {
    std::vector<int> weights;
    int divisor = 1;
};
WindowWeights windowWeights(const Input& input);

} // namespace evofilter
