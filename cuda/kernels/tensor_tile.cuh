// What the tensor-core kernel keeps in shared memory, and how a tile gets there.
#pragma once

#include "cuda/kernels/tensor_batch.cuh"

namespace evofilter::cuda {

/// A tile's upper and lower halves are scored together: one 32-bit word, a "pair", holds a pixel
/// of each in FP16, and they become rows g and g + 8 of a product.
inline constexpr int halfHeight = Tile::maxHeight / 2;

/// For each pixel of a tile, what turns a product into an error that is ready for addLoss:
/// factor * saturate(product * unit + anchor) - target where the output clips, with the clip
/// limits mapped to 0 and 1; otherwise factor * product + anchor.
struct PixelTerms {
    float4 anchor[quadsPerTile];
    float4 factor[quadsPerTile];
    float4 target[quadsPerTile];
};

/// The places of everything in a block's shared memory, in units of 16 bytes.
struct TensorLayout {
    /// In words. Its excess over the mask's width puts a warp's loads in different banks.
    int pairPitch;
    /// Of one plane.
    int pairRows;
    int steps;

    int terms = 0;
    int weights;
    int tapOffsets;
    int anchor;
    int window;
    int pairs;
    /// The pixels of the bias and of the taps that only fill a step.
    int ones;
    int end;

    /// For a block that holds the weights of this many candidates.
    TensorLayout(const Model& model, int candidates)
        : pairPitch(roundUp(Tile::maxWidth + model.size.width + 6, 4)),
          pairRows(halfHeight + model.size.height - 1),
          steps(stepsOf(model)),
          weights(terms + static_cast<int>(sizeof(PixelTerms)) / 16),
          tapOffsets(weights + candidates * steps * stepTaps / 8),
          anchor(tapOffsets + steps * stepTaps / 4),
          window(anchor + WindowShape(model).weightQuads()),
          pairs(window + WindowShape(model).quads()),
          ones(pairs + model.inputs * pairRows * pairPitch / 4),
          end(ones + halfHeight * pairPitch / 4) {}

    [[nodiscard]] int bytes() const { return 16 * end; }
};

template <typename T>
__device__ T* sharedAt(int place) {
    extern __shared__ __align__(128) float4 shared[];
    return reinterpret_cast<T*>(shared + place);
}

__device__ inline std::uint32_t packPair(float upper, float lower) {
    const __half2 pair = __floats2half2_rn(upper, lower);
    return *reinterpret_cast<const std::uint32_t*>(&pair);
}

/// Fills the table from which a lane reads, in one load, the byte offsets of its four taps.
__device__ inline void stageTapOffsets(const Model& model, const TensorLayout& layout) {
    for (int i = threadIdx.x; i < layout.steps * stepTaps; i += blockDim.x) {
        const int tap = i / stepTaps * stepTaps + i / 4 % 4 * 2 + i % 2 + i / 2 % 2 * 8;
        const int maskRow = tap / model.size.width;
        const int row = maskRow / model.size.height * layout.pairRows + maskRow % model.size.height;
        sharedAt<int>(layout.tapOffsets)[i] =
            tap < model.taps() ? 4 * (row * layout.pairPitch + tap % model.size.width)
                               : 16 * (layout.ones - layout.pairs);
    }
    for (int i = threadIdx.x; i < halfHeight * layout.pairPitch; i += blockDim.x)
        sharedAt<std::uint32_t>(layout.ones)[i] = packPair(1, 1);
}

/// Turns the staged window into pairs.
__device__ inline void stagePairs(const Model& model, const TensorLayout& layout, HalfRange range) {
    const WindowShape shape(model);
    const unsigned rowQuads = shape.rowQuads();
    const auto pair = [shift = -range.offset * range.gain, range](float upper, float lower) {
        return packPair(upper * range.gain + shift, lower * range.gain + shift);
    };
    for (int plane = 0; plane < model.inputs; ++plane) {
        const float4* window = sharedAt<float4>(layout.window) + plane * shape.rows() * rowQuads;
        uint4* pairs =
            sharedAt<uint4>(layout.pairs) + plane * layout.pairRows * (layout.pairPitch / 4);
        for (unsigned i = threadIdx.x; i < layout.pairRows * rowQuads; i += blockDim.x) {
            const float4 a = window[i];
            const float4 b = window[i + halfHeight * rowQuads];
            pairs[i / rowQuads * (layout.pairPitch / 4) + i % rowQuads] = {
                pair(a.x, b.x), pair(a.y, b.y), pair(a.z, b.z), pair(a.w, b.w)};
        }
    }
}

/// Filters the staged window with the anchor, in FP32, and fills the PixelTerms.
template <Loss Kind, bool Clips>
__device__ void stageTerms(const Model& model, const TensorLayout& layout, const SheetView& sheet,
                           const Tile& tile, float unit) {
    PixelTerms& terms = *sharedAt<PixelTerms>(layout.terms);
    const float span = model.high - model.low;
    const float perSpan = 1 / span;
    for (int quad = threadIdx.x; quad < quadsPerTile; quad += blockDim.x) {
        const QuadTargets wanted = loadTargets(sheet, tile, quad);
        float outputs[1][4];
        correlateQuad(WindowShape(model), sharedAt<float4>(layout.window), quad,
                      sharedAt<float4>(layout.anchor), outputs);
        float anchor[4];
        float factor[4];
        float target[4];
        for (int i = 0; i < 4; ++i) {
            const float output = outputs[0][i] + wanted.base[i];
            const float weight = scalar::errorFactor<Kind>(wanted.weight[i]);
            anchor[i] =
                Clips ? (output - model.low) * perSpan : (output - wanted.target[i]) * weight;
            factor[i] = weight * (Clips ? span : unit);
            target[i] = weight * (wanted.target[i] - model.low);
        }
        terms.anchor[quad] = {anchor[0], anchor[1], anchor[2], anchor[3]};
        terms.factor[quad] = {factor[0], factor[1], factor[2], factor[3]};
        if (Clips)
            terms.target[quad] = {target[0], target[1], target[2], target[3]};
    }
}

} // namespace evofilter::cuda
