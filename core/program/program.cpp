// A non-linear filter: an expression over a pixel's neighbourhood.
#include "core/program/program.h"

#include "core/base/error.h"

#include <algorithm>
#include <cstdlib>

namespace evofilter {
namespace {

/// A row of Pascal's triangle, in which the last step subtracts if `differences`.
std::vector<int> binomials(int count, bool differences) {
    std::vector<int> row(count);
    row.front() = 1;
    for (int length = 2; length <= count; ++length) {
        const int sign = differences && length == count ? -1 : 1;
        for (int i = length - 1; i >= 0; --i)
            row[i] = sign * row[i] + (i > 0 ? row[i - 1] : 0);
    }
    return row;
}

} // namespace

Tree subtreeAt(Tree tree, std::size_t root) {
    std::size_t first = root;
    for (int missing = arity(tree[root].op); missing > 0; missing += arity(tree[first].op) - 1)
        --first;
    return tree.subspan(first, root + 1 - first);
}

std::array<Tree, 3> operandsOf(Tree tree) {
    std::array<Tree, 3> operands;
    Tree rest = tree.first(tree.size() - 1);
    for (int i = arity(tree.back().op) - 1; i >= 0; --i) {
        operands[i] = i == 0 ? rest : subtreeAt(rest, rest.size() - 1);
        rest = rest.first(rest.size() - operands[i].size());
    }
    return operands;
}

int depthOf(Tree tree) {
    thread_local std::vector<int> depths;
    depths.clear();
    for (const Node& node : tree) {
        int deepest = 0;
        for (int i = 0; i < arity(node.op); ++i) {
            deepest = std::max(deepest, depths.back());
            depths.pop_back();
        }
        depths.push_back(deepest + 1);
    }
    return depths.back();
}

Program combine(Op op, Tree first, Tree second, Tree third) {
    Program program;
    program.reserve(first.size() + second.size() + third.size() + 1);
    for (const Tree operand : {first, second, third})
        program.insert(program.end(), operand.begin(), operand.end());
    program.push_back({op});
    return program;
}

Reaches reachesOf(Tree tree) {
    Reaches reaches;
    reaches.fill(-1);
    for (const Node& node : tree)
        if (node.op == Op::Input)
            reaches[node.input] =
                std::max({reaches[node.input], std::abs(node.dx), std::abs(node.dy)});
    return reaches;
}

void requireChannels(Tree tree, int channels) {
    for (const Node& node : tree)
        if (const Input& input = inputTable[node.input];
            input.statistic == Statistic::Channel && input.channel >= channels)
            throw Error("The formula reads {}, but the filter has {} derived channels.", input.name,
                        channels);
}

WindowWeights windowWeights(const Input& input) {
    const int side = input.side;
    if (input.statistic == Statistic::Mean)
        return {std::vector(side * side, 1), side * side};
    WindowWeights window{{}, 1 << (2 * side - 3)};
    for (const int down : binomials(side, input.statistic == Statistic::GradientY))
        for (const int across : binomials(side, input.statistic == Statistic::GradientX))
            window.weights.push_back(down * across);
    return window;
}

} // namespace evofilter
