// The plainest interpreter: one pixel at a time, on the host or in a GPU thread.
#pragma once

#include "core/base/scalar.h"
#include "core/program/code.h"
#include "core/program/scaling.h"

#include <type_traits>

namespace evofilter::scalar {

#include "core/program/operator_formulas.inc"

/// `pixel` points into a swatch, so far from its start as the pixel is from the first.
EVOFILTER_PORTABLE float interpret(const Instruction* code, int length, const float* pixel) {
    float slots[codeSlots] = {};
    float value = 0;
    for (const Instruction* next = code; next < code + length; ++next) {
        const Instruction instruction = *next;
        if (instruction.keepIn != Instruction::noSlot)
            slots[instruction.keepIn] = value;
        float operand = instruction.constant();
        if (instruction.source == Source::Swatch)
            operand = pixel[instruction.place];
        else if (instruction.source == Source::Slot)
            operand = slots[instruction.place];
        withIndex<stepCount>(static_cast<int>(instruction.step), [&](auto step) {
            value = perform<static_cast<Step>(decltype(step)::value)>(value, operand);
        });
    }
    return value;
}

} // namespace evofilter::scalar
