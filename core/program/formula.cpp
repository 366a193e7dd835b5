// Programs as text.
#include "core/program/formula.h"

#include "core/base/limits.h"
#include "core/base/names.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

/// How tightly an operator binds. Terminals and functions need no brackets.
enum Precedence : std::uint8_t { Comparison, Sum, Product, Atom };

Precedence precedenceOf(Op op) {
    switch (op) {
    case Op::Greater: return Comparison;
    case Op::Add:
    case Op::Subtract: return Sum;
    case Op::Multiply:
    case Op::Divide: return Product;
    default: return Atom;
    }
}

std::string formatOperand(Tree tree, int least) {
    const std::string text = formatFormula(tree);
    return precedenceOf(tree.back().op) < least ? '(' + text + ')' : text;
}

/// By recursive descent, which meets the nodes in postfix order.
class Parser {
public:
    explicit Parser(std::string_view text) : text_(lowerCase(text)), rest_(text_) {}

    Program parse() {
        comparison();
        if (!atEnd())
            refuse(rest_.front() == ',' ? "an operator (numbers take a decimal point)"
                                        : "an operator");
        return program_;
    }

private:
    void comparison() {
        const std::size_t left = program_.size();
        sum();
        const std::size_t right = program_.size();
        const bool less = take("<");
        if (!less && !take(">"))
            return;
        sum();
        if (less)
            std::rotate(program_.begin() + left, program_.begin() + right, program_.end());
        emit({Op::Greater});
    }

    void sum() {
        product();
        for (bool minus = false; (minus = takeMinus()) || take("+");) {
            product();
            emit({minus ? Op::Subtract : Op::Add});
        }
    }

    void product() {
        factor();
        for (bool over = false; (over = take("/")) || take("*") || take("×");) {
            factor();
            emit({over ? Op::Divide : Op::Multiply});
        }
    }

    void factor() {
        if (++nesting_ > limits::programNodes)
            throw Error("The formula is nested too deeply.");
        if (takeMinus()) {
            negation();
        } else if (take("(")) {
            comparison();
            expect(")");
        } else if (atNumber()) {
            emit(constantNode(number()));
        } else {
            named();
        }
        --nesting_;
    }

    void negation() {
        if (atNumber()) {
            emit(constantNode(-number()));
            return;
        }
        emit(constantNode(0));
        factor();
        emit({Op::Subtract});
    }

    void named() {
        const std::string_view name =
            rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_"));
        const auto* const input = std::ranges::find(inputTable, name, &Input::name);
        const Op op = fromName<Op>(name).value_or(Op::Constant);
        if (name.empty())
            refuse("a number, a name or '('");
        if (input == inputTable.end() && arity(op) == 0)
            throw Error("The formula has the unknown name '{}' at character {}. Inputs are p, red, "
                        "green, blue, linear, derived channels c1, c2 and so on, and mean, median, "
                        "min, max, dev, dx and dy with a "
                        "3, 5 or 7. Functions are abs, sqrt, min, max and select.",
                        name, place());
        rest_.remove_prefix(name.size());
        if (input != inputTable.end())
            read(static_cast<int>(input - inputTable.begin()));
        else
            call(op);
    }

    void read(int input) {
        std::array<int, 2> offset{};
        if (take("[")) {
            offset[0] = distance(inputTable[input].reach());
            expect(",");
            offset[1] = distance(inputTable[input].reach());
            expect("]");
        }
        emit(inputNode(input, offset[0], offset[1]));
    }

    int distance(int reach) {
        const bool minus = takeMinus();
        if (!minus)
            take("+");
        if (!atNumber() || rest_.front() < '0' || rest_.front() > '0' + reach)
            refuse(fmt::format("an offset from -{0} to {0}", reach));
        const int steps = rest_.front() - '0';
        rest_.remove_prefix(1);
        return minus ? -steps : steps;
    }

    void call(Op op) {
        expect("(");
        for (int i = 0; i < arity(op); ++i) {
            if (i > 0)
                expect(",");
            comparison();
        }
        emit({op});
        while (arity(op) == 2 && take(",")) {
            comparison();
            emit({op});
        }
        expect(")");
    }

    float number() {
        float value = 0;
        const auto [end, error] =
            std::from_chars(std::to_address(rest_.begin()), std::to_address(rest_.end()), value);
        if (error != std::errc() || value > largestValue)
            refuse(fmt::format("a number up to {}", largestValue));
        rest_.remove_prefix(end - std::to_address(rest_.begin()));
        return value;
    }

    void emit(const Node& node) {
        if (program_.size() == limits::programNodes)
            throw Error("The formula has more than {} nodes, which is the limit.",
                        limits::programNodes);
        program_.push_back(node);
    }

    bool atEnd() { return (rest_ = trimmed(rest_)).empty(); }
    bool atNumber() { return !atEnd() && rest_.find_first_of("0123456789.") == 0; }
    bool takeMinus() { return take("-") || take("−"); }

    bool take(std::string_view token) {
        if (atEnd() || !rest_.starts_with(token))
            return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!take(token))
            refuse(fmt::format("'{}'", token));
    }

    /// Counts characters, not the bytes that continue them.
    [[nodiscard]] std::ptrdiff_t place() const {
        return 1 + std::count_if(text_.c_str(), std::to_address(rest_.begin()),
                                 [](unsigned char byte) { return (byte & 0xC0U) != 0x80; });
    }

    [[noreturn]] void refuse(std::string_view wanted) const {
        if (rest_.empty())
            throw Error("The formula ends where it needs {}.", wanted);
        throw Error("The formula needs {} at character {}.", wanted, place());
    }

    std::string text_;
    std::string_view rest_;
    Program program_;
    int nesting_ = 0;
};

} // namespace

std::string formatNode(const Node& node) {
    if (node.op == Op::Constant)
        return fmt::format("{}", node.value);
    if (node.op != Op::Input)
        return std::string(nameOf(node.op));
    const std::string_view name = inputTable[node.input].name;
    return node.dx == 0 && node.dy == 0 ? std::string(name)
                                        : fmt::format("{}[{},{}]", name, +node.dx, +node.dy);
}

std::string formatFormula(Tree tree) {
    const Op op = tree.back().op;
    std::string text = formatNode(tree.back());
    if (arity(op) == 0)
        return text;
    const auto operands = operandsOf(tree);
    // Operators group from the left, and comparisons do not chain.
    if (const Precedence own = precedenceOf(op); own != Atom)
        return fmt::format("{} {} {}", formatOperand(operands[0], std::max(own, Sum)), text,
                           formatOperand(operands[1], own + 1));
    for (int i = 0; i < arity(op); ++i)
        text += (i == 0 ? "(" : ", ") + formatFormula(operands[i]);
    return text + ')';
}

Program parseFormula(std::string_view text) {
    return Parser(text).parse();
}

} // namespace evofilter
