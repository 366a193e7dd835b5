// What evolution may build programs from, and how large.
#pragma once

#include "core/base/array_of.h"
#include "core/base/subset.h"
#include "core/program/program.h"

#include <algorithm>

namespace evofilter {

enum class Terminal : std::uint8_t {
    Neighbours,
    Colours,
    Constants,
    Linear,
    Channels,
    Mean,
    Median,
    Min,
    Max,
    Deviation,
    Gradients,
};

constexpr auto names(Terminal /*tag*/) {
    return arrayOf<std::string_view>({"neighbours", "colours", "constants", "linear", "channels",
                                      "mean", "median", "min", "max", "deviation", "gradients"});
}

/// The operators of Op, in its order, by names that need no quoting in a shell.
enum class Operator : std::uint8_t {};

constexpr auto names(Operator /*tag*/) {
    return arrayOf<std::string_view>({"add", "subtract", "multiply", "divide", "min", "max",
                                      "compare", "abs", "sqrt", "select"});
}

struct Vocabulary {
    Subset<Terminal> terminals{};
    Subset<Operator> operators{};
    int mostNodes = 80;
    int mostDepth = 17;

    [[nodiscard]] constexpr bool has(Op op) const {
        if (op == Op::Constant)
            return terminals.has(Terminal::Constants);
        return op == Op::Input || operators.has(static_cast<Operator>(static_cast<int>(op) -
                                                                      static_cast<int>(Op::Add)));
    }

    [[nodiscard]] constexpr bool has(const Input& input) const {
        using enum Terminal;
        constexpr std::array byStatistic{Neighbours, Colours,   Colours,  Colours, Linear,
                                         Channels,   Mean,      Median,   Min,     Max,
                                         Deviation,  Gradients, Gradients};
        return terminals.has(byStatistic.at(static_cast<std::size_t>(input.statistic)));
    }

    [[nodiscard]] bool fits(Tree tree) const {
        return std::ssize(tree) <= mostNodes && depthOf(tree) <= mostDepth &&
               std::ranges::all_of(tree, [this](const Node& node) { return has(node.op); });
    }

    /// Whether a Scaling can be written in it.
    [[nodiscard]] constexpr bool scales() const {
        return has(Op::Constant) && has(Op::Add) && has(Op::Subtract) && has(Op::Multiply);
    }

    bool operator==(const Vocabulary&) const = default;
};

} // namespace evofilter
