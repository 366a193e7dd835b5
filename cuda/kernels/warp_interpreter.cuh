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

/// Calls `use(i, value)` for each of the lane's pixels, at the first of which `inputs` points.
template <typename Use>
__device__ void interpretInWarp(const Instruction* code, int length, const float* inputs,
                                const Use& use) {
    float values[lanePixels] = {};
    // Two slots are registers. Few programs need the others, which are in local memory.
    float first[lanePixels];
    float second[lanePixels];
    float deeper[codeSlots - 2][lanePixels];
    const auto withSlot = [&](int slot, const auto& work) {
        if (slot == 0)
            forLanePixels([&](int i) { work(i, first[i]); });
        else if (slot == 1)
            forLanePixels([&](int i) { work(i, second[i]); });
        else
            forLanePixels([&](int i) { work(i, deeper[slot - 2][i]); });
    };

    // Fetching one ahead hides the wait. A batch has room after its last instruction.
    Instruction next = *code;
    for (int done = 0; done < length; ++done) {
        const Instruction instruction = next;
        next = code[done + 1];
        float operands[lanePixels];
        if (instruction.source == Source::Swatch)
            forLanePixels([&](int i) { operands[i] = inputs[instruction.place + lanePlace(i)]; });
        else if (instruction.source == Source::Slot)
            withSlot(instruction.place, [&](int i, float kept) { operands[i] = kept; });
        else
            forLanePixels([&](int i) { operands[i] = instruction.constant(); });

        scalar::withIndex(
            static_cast<int>(instruction.step), std::make_integer_sequence<int, stepCount>(),
            [&](auto index) {
                constexpr auto step = static_cast<Step>(decltype(index)::value);
                if (step == Step::Load && instruction.keepIn != Instruction::noSlot)
                    withSlot(instruction.keepIn, [&](int i, float& kept) { kept = values[i]; });
                scalar::performOnAll<step>(values, [&](int i) { return operands[i]; });
            });
    }
    forLanePixels([&](int i) { use(i, values[i]); });
}

} // namespace evofilter::cuda
