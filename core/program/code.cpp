// Programs compiled for the interpreters.
#include "core/program/code.h"

#include <algorithm>
#include <cmath>

namespace evofilter {
namespace {

Form formOf(const Instruction& instruction) {
    Form form{instruction.step};
    if (instruction.source == Source::Constant)
        form.operand = Form::Constant;
    if (instruction.source == Source::Slot)
        form.operand = Form::ofSlot(instruction.place);
    if (instruction.keepIn != Instruction::noSlot)
        form.keepIn = Form::ofSlot(instruction.keepIn);
    return form;
}

/// The program as a tree of steps.
class Compiler {
public:
    Compiler(const SwatchLayout& layout, float inputBound, Instruction* code)
        : layout_(layout), inputBound_(inputBound), next_(code) {}

    Instruction* run(Tree tree) {
        terms_.reserve(2 * tree.size()); // terms point at each other
        const Node* root = &tree.back();
        emit(read(root), Instruction::noSlot);
        return next_;
    }

private:
    struct Term {
        Instruction instruction;
        const Term* left = nullptr;
        const Term* right = nullptr;
        /// How many slots it takes (Sethi and Ullman, 1970); -1 for a terminal.
        int slots = -1;
        /// On its magnitude.
        float bound = 0;
    };

    const Term* add(const Term& term) { return &terms_.emplace_back(term); }

    const Term* unary(Step step, const Term* operand, float bound) {
        return add({{.step = step}, operand, nullptr, std::max(operand->slots, 0), bound});
    }

    const Term* binary(Step step, const Term* left, const Term* right, float bound) {
        if (left->slots < right->slots) {
            std::swap(left, right);
            step = swapped(step);
        }
        return add({{.step = step}, left, right, std::max(left->slots, right->slots + 1), bound});
    }

    const Term* limited(const Term* term) {
        return term->bound < largestValue / 2 ? term : unary(Step::Limit, term, largestValue);
    }

    /// Reads the subtree that ends at `node`, and leaves that pointing at its first node.
    const Term* read(const Node*& node) {
        const Op op = node->op;
        if (arity(op) == 0)
            return terminal(*node);
        std::array<const Term*, 3> operands{};
        for (int i = arity(op) - 1; i >= 0; --i)
            operands[i] = read(--node);
        const auto [a, b, c] = operands;
        switch (op) {
        case Op::Add: return binary(Step::Add, a, b, a->bound + b->bound);
        case Op::Subtract: return binary(Step::Subtract, a, b, a->bound + b->bound);
        case Op::Multiply: return limited(binary(Step::Multiply, a, b, a->bound * b->bound));
        case Op::Divide: return limited(binary(Step::Divide, a, b, a->bound / smallestDivisor));
        case Op::Min: return binary(Step::Min, a, b, std::max(a->bound, b->bound));
        case Op::Max: return binary(Step::Max, a, b, std::max(a->bound, b->bound));
        case Op::Greater: return binary(Step::Greater, a, b, 1);
        case Op::Abs: return unary(Step::Abs, a, a->bound);
        case Op::Sqrt: return unary(Step::Sqrt, a, std::sqrt(a->bound));
        default:
            return binary(Step::Otherwise, binary(Step::Guard, a, b, 0), c,
                          std::max(b->bound, c->bound));
        }
    }

    const Term* terminal(const Node& node) {
        if (node.op == Op::Constant)
            return add({.instruction = {.source = Source::Constant,
                                        .place = std::bit_cast<int>(node.value)},
                        .bound = std::abs(node.value)});
        return add({.instruction = {.source = Source::Swatch, .place = layout_.placeOf(node)},
                    .bound = inputBound_});
    }

    /// Leaves the term's value in the accumulator, whose earlier value goes to the slot `keepIn`.
    void emit(const Term* term, std::uint8_t keepIn) {
        Instruction instruction = term->instruction;
        if (term->left == nullptr)
            instruction.keepIn = keepIn;
        else
            emit(term->left, keepIn);
        if (const Term* right = term->right; right != nullptr && right->slots < 0) {
            instruction = right->instruction;
            instruction.step = term->instruction.step;
        } else if (right != nullptr) {
            emit(right, right->slots);
            instruction = {
                .step = swapped(instruction.step), .source = Source::Slot, .place = right->slots};
        }
        instruction.form = formOf(instruction).number();
        *next_++ = instruction;
    }

    const SwatchLayout& layout_;
    float inputBound_;
    Instruction* next_;
    std::vector<Term> terms_;
};

} // namespace

int compile(Tree tree, const SwatchLayout& layout, float inputBound, Instruction* code) {
    return static_cast<int>(Compiler(layout, inputBound, code).run(tree) - code);
}

} // namespace evofilter
