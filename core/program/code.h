// Programs compiled for the interpreters: a machine with an accumulator and a few slots.
#pragma once

#include "core/program/swatch_layout.h"

#include <algorithm>
#include <bit>

namespace evofilter {

/// What an instruction does to the accumulator, given its operand. A terminal is an operand of its
/// parent's instruction, so a tree takes about two instructions for three nodes.
enum class Step : std::uint8_t {
    Load,
    Add,
    Multiply,
    Min,
    Max,
    // Each of these is followed by the step that swaps its two sides.
    Subtract,
    SubtractFrom,
    Divide,
    DivideInto,
    Greater,
    Less,
    /// select(c, a, b) is Otherwise(Guard(c, a), b).
    Guard,
    GuardedBy,
    Otherwise,
    Unless,
    // These take no operand.
    Abs,
    Sqrt,
    Limit,
};

inline constexpr int stepsWithOperand = static_cast<int>(Step::Abs);
inline constexpr int stepCount = static_cast<int>(Step::Limit) + 1;

/// The step that gives the same with the accumulator and the operand exchanged.
constexpr Step swapped(Step step) {
    constexpr int first = static_cast<int>(Step::Subtract);
    const int index = static_cast<int>(step);
    return index < first || index >= stepsWithOperand
               ? step
               : static_cast<Step>(first + ((index - first) ^ 1));
}

enum class Source : std::uint8_t { Swatch, Constant, Slot, None };

/// An instruction's step, where its operand is and what it keeps, as one number for one jump. The
/// first two slots are told apart, so that an interpreter can hold them in registers.
struct Form {
    enum Place : std::uint8_t { Swatch, Constant, FirstSlot, SecondSlot, OtherSlot };
    static constexpr int places = 5;
    static constexpr int count = (stepCount + 3) * places;

    Step step = Step::Load;
    Place operand = Swatch;
    /// One of the slots, for a Load that keeps the accumulator.
    Place keepIn = Swatch;

    static constexpr Place ofSlot(int slot) {
        return static_cast<Place>(FirstSlot + std::min(slot, 2));
    }

    static constexpr Form numbered(int number) {
        const int row = number / places;
        const auto operand = static_cast<Place>(number % places);
        return row < stepCount ? Form{static_cast<Step>(row), operand}
                               : Form{Step::Load, operand, ofSlot(row - stepCount)};
    }

    [[nodiscard]] constexpr int number() const {
        const int row = keepIn == Swatch ? static_cast<int>(step) : stepCount + keepIn - FirstSlot;
        return row * places + operand;
    }

    /// Nothing is loaded from a slot, and a step without an operand has one form.
    [[nodiscard]] constexpr bool occurs() const {
        return step == Step::Load ? operand <= Constant : step < Step::Abs || operand == Swatch;
    }
};

struct alignas(8) Instruction {
    /// Marks an instruction that keeps nothing.
    static constexpr std::uint8_t noSlot = 0xFF;

    /// Form::number of the rest.
    std::uint8_t form = 0;
    Step step = Step::Load;
    Source source = Source::None;
    /// The slot in which a Load first keeps the accumulator.
    std::uint8_t keepIn = noSlot;
    /// Of the operand, in the swatch or among the slots; or a constant's bits.
    int place = 0;

    [[nodiscard]] constexpr float constant() const { return std::bit_cast<float>(place); }
};

/// Needing one more takes twice the terminals. Low slots are used most.
inline constexpr int codeSlots = 7;

/// A node takes at most one instruction, and so does each limit, which needs two terminals.
constexpr int mostInstructions(Tree tree) {
    return static_cast<int>(tree.size() + tree.size() / 2);
}

/// Writes the instructions, and returns how many. No input's magnitude may
/// exceed `inputBound`; products and quotients are limited only where it lets them grow too large.
int compile(Tree tree, const SwatchLayout& layout, float inputBound, Instruction* code);

} // namespace evofilter
