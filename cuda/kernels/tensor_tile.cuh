// What the tensor-core kernel keeps in shared memory, and how a tile gets there.
#pragma once

#include "cuda/kernels/half_batch.h"
#include "cuda/kernels/pixel_terms.cuh"
#include "cuda/kernels/tensor_product.cuh"

#include <cuda_fp16.h>

namespace evofilter::cuda {

/// A tile is scored as eight bands of rows side by side: 16 bytes, an "octet", hold the same pixel
/// of each band in FP16. One tap of eight pixels is then one aligned load wherever the tap lies,
/// so patches never have to be written out.
inline constexpr int bandHeight = Tile::maxHeight / 8;

/// The places of everything in a block's shared memory, in units of 16 bytes.
struct TensorLayout {
    /// Equal to the mask's width modulo 8, which puts consecutive taps in different banks.
    int octetPitch;
    /// Of one plane.
    int octetRows;
    int steps;
    /// The steps of the first burst. All later ones are full.
    int leadSteps;

    int weights = 0;
    int terms;
    int tapOffsets;
    int window;
    int octets;
    /// The octet of the bias, and of the taps that only fill a step. It comes last.
    int ones;

    /// For a block that holds the weights of this many candidates.
    TensorLayout(const Model& model, int candidates)
        : octetPitch(Tile::maxWidth + model.size.width),
          octetRows(bandHeight + model.size.height - 1),
          steps(stepsOf(model)),
          leadSteps((steps - 1) % burstSteps + 1),
          terms(candidates * steps * stepTaps / 8),
          tapOffsets(terms + static_cast<int>(sizeof(PixelTerms)) / 16),
          window(tapOffsets + divideUp(steps, burstSteps) * stepTaps),
          octets(window + WindowShape(model).quads()),
          ones(octets + model.inputs * octetRows * octetPitch) {}

    [[nodiscard]] int bytes() const { return 16 * (ones + 1); }
};

template <typename T>
__device__ T* sharedAt(int place) {
    extern __shared__ __align__(128) float4 shared[];
    return reinterpret_cast<T*>(shared + place);
}

__device__ inline std::uint32_t sharedAddress(int place) {
    return static_cast<std::uint32_t>(__cvta_generic_to_shared(sharedAt<float4>(place)));
}

__device__ inline std::uint32_t packHalves(float first, float second) {
    const __half2 pair = __floats2half2_rn(first, second);
    return *reinterpret_cast<const std::uint32_t*>(&pair);
}

/// Fills the table of each tap's distance in bytes from the first: [burst][tap of a step][step].
/// Taps beyond the mask get one that reaches past the ones.
__device__ inline void stageTapOffsets(const Model& model, const TensorLayout& layout) {
    for (unsigned tap = threadIdx.x; tap < layout.steps * stepTaps; tap += blockDim.x) {
        const unsigned maskRow = tap / model.size.width;
        const int row =
            maskRow / model.size.height * layout.octetRows + maskRow % model.size.height;
        const int step = tap / stepTaps;
        const int slot = step < layout.leadSteps ? step : step + burstSteps - layout.leadSteps;
        const int entry =
            (slot / burstSteps * stepTaps + tap % stepTaps) * burstSteps + slot % burstSteps;
        sharedAt<int>(layout.tapOffsets)[entry] =
            16 *
            (tap < model.taps() ? row * layout.octetPitch + tap % model.size.width : layout.ones);
    }
    if (threadIdx.x < 4)
        sharedAt<std::uint32_t>(layout.ones)[threadIdx.x] = packHalves(1, 1);
}

/// Turns the staged window into octets.
__device__ inline void stageOctets(const Model& model, const TensorLayout& layout,
                                   HalfRange range) {
    const WindowShape shape(model);
    const int windowPitch = 4 * shape.rowQuads();
    const unsigned columns = layout.octetPitch - 1;
    const float shift = -range.offset * range.gain;
    for (int plane = 0; plane < model.inputs; ++plane) {
        const float* window = sharedAt<float>(layout.window) + plane * shape.rows() * windowPitch;
        uint4* octets =
            sharedAt<uint4>(layout.octets + plane * layout.octetRows * layout.octetPitch);
        for (unsigned i = threadIdx.x; i < layout.octetRows * columns; i += blockDim.x) {
            const float* top = window + i / columns * windowPitch + i % columns;
            const auto bands = [&](int band) {
                return packHalves(top[band * bandHeight * windowPitch] * range.gain + shift,
                                  top[(band + 1) * bandHeight * windowPitch] * range.gain + shift);
            };
            octets[i + i / columns] = {bands(0), bands(2), bands(4), bands(6)};
        }
    }
}

/// Filters the staged window with the anchor, in FP32, and fills the PixelTerms.
template <int Rows, typename PixelLoss>
__device__ void stageTerms(const Model& model, const TensorLayout& layout, const SheetView& sheet,
                           const Tile& tile, const float4* anchor, const PixelLoss& loss) {
    for (unsigned i = threadIdx.x; i < quadsPerTile / Rows; i += blockDim.x) {
        const int quad = i / quadsPerRow * Rows * quadsPerRow + i % quadsPerRow;
        QuadTargets wanted[Rows];
#pragma unroll
        for (int r = 0; r < Rows; ++r)
            wanted[r] = loadTargets(sheet, tile, quad + r * quadsPerRow);
        float outputs[1][Rows][4];
        correlateQuads(WindowShape(model), sharedAt<float4>(layout.window), quad, anchor, outputs);
#pragma unroll
        for (int r = 0; r < Rows; ++r)
            loss.stage(*sharedAt<PixelTerms>(layout.terms), tile, quad + r * quadsPerRow, wanted[r],
                       outputs[0][r]);
    }
}

} // namespace evofilter::cuda
