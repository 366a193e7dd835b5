// One warp runs one program on one band of a swatch, so no branch diverges and an instruction is
// decoded once for 512 pixels. A lane owns two columns, 32 apart, of the band's 8 rows.
#pragma once

#include "cuda/kernels/program_sums.cuh"

namespace evofilter::cuda {

inline constexpr int bandPixels = SwatchLayout::width * SwatchLayout::bandRows;
inline constexpr int lanePixels = bandPixels / warpLanes;

/// Of the first lane's i-th pixel, among a swatch's inputs.
__device__ constexpr int lanePlace(int i) {
    return SwatchLayout::inputPlace(i * warpLanes);
}

template <typename Use>
__device__ void forLanePixels(const Use& use) {
    EVOFILTER_UNROLL
    for (int i = 0; i < lanePixels; ++i)
        use(i);
}

/// All of an instruction but a constant, in the one word that a shuffle hands to the warp.
struct InstructionWord {
    __device__ static InstructionWord of(const Instruction& instruction) {
        return {instruction.form | (instruction.keepIn & 7U) << 7 |
                static_cast<unsigned>(instruction.place) << 10};
    }
    __device__ int form() const { return bits & 127U; }
    __device__ int keepIn() const { return bits >> 7 & 7U; }
    __device__ int place() const { return bits >> 10; }

    unsigned bits;
};

/// Calls `use(i, value)` for each of the lane's pixels, at the first of which `inputs` points.
template <typename Use>
__device__ void interpretInWarp(const Instruction* code, int length, const float* inputs,
                                const Use& use) {
    float values[lanePixels] = {};
    // Two slots are registers. Few programs need the others, which are in local memory.
    float first[lanePixels] = {};
    float second[lanePixels] = {};
    float deeper[codeSlots - 2][lanePixels];

    const auto slotAt = [&](Form::Place place, int slot, int i) -> float& {
        if (place == Form::OtherSlot)
            return deeper[slot - 2][i];
        return place == Form::FirstSlot ? first[i] : second[i];
    };

    // Each lane fetches one of the next 32 instructions.
    for (; length > 0; code += warpLanes, length -= warpLanes) {
        const Instruction own = code[min(laneIndex(), length - 1)];
        const InstructionWord ownWord = InstructionWord::of(own);
        for (int lane = 0; lane < min(length, warpLanes); ++lane) {
            const InstructionWord word{__shfl_sync(wholeWarp, ownWord.bits, lane)};
            scalar::withIndex<Form::count>(word.form(), [&](auto number) {
                constexpr Form form = Form::numbered(decltype(number)::value);
                const float constant = form.operand == Form::Constant
                                           ? __shfl_sync(wholeWarp, own.constant(), lane)
                                           : 0;
                if constexpr (form.keepIn != Form::Swatch && form.occurs())
                    forLanePixels(
                        [&](int i) { slotAt(form.keepIn, word.keepIn(), i) = values[i]; });
                if constexpr (form.occurs())
                    scalar::performOnAll<form.step>(values, [&](int i) {
                        if (form.operand == Form::Swatch)
                            return inputs[word.place() + lanePlace(i)];
                        return form.operand == Form::Constant
                                   ? constant
                                   : slotAt(form.operand, word.place(), i);
                    });
            });
        }
    }
    forLanePixels([&](int i) { use(i, values[i]); });
}

} // namespace evofilter::cuda
