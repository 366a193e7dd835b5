// A batch of candidates in the form that the tensor cores read.
//
// FP16 would be too coarse for the weights themselves. So the first candidate, the anchor, is kept
// in FP32, and each candidate becomes its scaled difference from the anchor. The error is then a
// share of that difference, and shrinks as the population converges.
#pragma once

#include "cuda/kernels/scoring_kernel.h"
#include "cuda/kernels/sub_image.cuh"
#include "cuda/kernels/tensor_product.cuh"

#include <cuda_fp16.h>

#include <algorithm>
#include <vector>

namespace evofilter::cuda {

/// The bias is one more tap, whose pixel is always 1.
EVOFILTER_PORTABLE int stepsOf(const Model& model) {
    return divideUp(model.parameters(), stepTaps);
}

struct TensorBatch {
    /// Padded weights, as WindowShape defines them.
    float4* anchor;
    /// [group][step][weightSlot], where a group is as many candidates as one product has.
    __half* differences;
    HalfRange range;
    /// What the differences were multiplied by.
    float scale;
};

/// Writes the anchor and then the others' differences from it. Returns the power of two that
/// brings the largest of them near the top of FP16's range.
inline float subtractAnchor(std::span<const float> candidates, const Model& model, HalfRange range,
                            float* __restrict out) {
    const std::size_t parameters = model.parameters();
    std::vector<float> largest(parameters);
    std::copy_n(candidates.begin(), parameters, out);
    for (std::size_t first = parameters; first < candidates.size(); first += parameters) {
        for (std::size_t i = 0; i < parameters; ++i) {
            out[first + i] = candidates[first + i] - candidates[i];
            largest[i] = std::max(largest[i], std::abs(out[first + i]));
        }
    }
    float weight = 0;
    float bias = largest.back();
    for (std::size_t i = 0; i + 1 < parameters; ++i) {
        weight = std::max(weight, largest[i]);
        bias += std::abs(range.offset) * largest[i];
    }
    int exponent = 0;
    std::frexp(std::max({weight, bias * range.gain, 1e-25F}), &exponent);
    return std::ldexp(1.0F, 15 - exponent);
}

/// Packs what subtractAnchor wrote, reading it straight from the host's memory. A block owns a
/// candidate; those beyond the batch become copies of the anchor.
static __global__ void packBatch(Model model, const float* candidates, int count, int groupSize,
                                 TensorBatch batch) {
    const int candidate = blockIdx.x;
    const bool differs = candidate > 0 && candidate < count;
    const float* own = candidates + std::size_t{blockIdx.x} * model.parameters();
    const int steps = stepsOf(model);
    const auto slot = [&](int tap) -> __half& {
        const std::size_t step = candidate / groupSize * steps + tap / stepTaps;
        return batch.differences[step * groupSize * stepTaps +
                                 weightSlot(candidate % groupSize, tap % stepTaps)];
    };

    // Pixels lose `offset` on their way to FP16, so the bias takes over what that contributed.
    __shared__ float warpBiases[warpLanes];
    float bias = 0;
    for (int tap = threadIdx.x; tap < steps * stepTaps; tap += blockDim.x) {
        const float difference = differs && tap <= model.taps() ? own[tap] : 0;
        bias += tap == model.taps() ? difference : difference * batch.range.offset;
        if (tap != model.taps())
            slot(tap) = __float2half_rn(difference * batch.scale);
    }
    bias = sumOverWarp(bias);
    if (laneIndex() == 0)
        warpBiases[threadIdx.x / warpLanes] = bias;
    __syncthreads();
    bias = sumOverWarp(laneIndex() < warpCount() ? warpBiases[laneIndex()] : 0);
    if (threadIdx.x == 0)
        slot(model.taps()) = __float2half_rn(bias * batch.range.gain * batch.scale);

    const WindowShape shape(model);
    if (candidate == 0)
        for (int i = threadIdx.x; i < 4 * shape.weightQuads(); i += blockDim.x)
            reinterpret_cast<float*>(batch.anchor)[i] = shape.paddedWeight(candidates, i);
}

} // namespace evofilter::cuda
