// The GPU's kernels for the stages of a recipe. Each queues its work, and writes its float planes
// one after the other, without gaps. All views are of GPU memory.
#pragma once

#include "core/channels/texture_plan.h"
#include "core/image/plane_view.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

class MixKernel {
public:
    /// `inputs` are the mix's own, in its order.
    void run(const Mix& mix, std::span<const PlaneView> inputs, float* outputs,
             const Stream& stream);

private:
    Buffer<PlaneView> inputs_;
    Buffer<float> weights_;
    Buffer<float> biases_;
};

class ScaleKernel {
public:
    void run(const PlaneView& input, double sigma, float* outputs, const Stream& stream);

private:
    Buffer<float> taps_;
    Buffer<float> smoothed_;
};

class TextureKernel {
public:
    /// The shared memory that a block must be allowed, in bytes.
    static int sharedMemoryFor(const glcm::Plan& plan);

    /// The quantiser is given `samples` without their gain.
    void run(const glcm::Plan& plan, std::span<const glcm::Tally> steps, PlaneView samples,
             const glcm::Quantiser& quantiser, float* outputs, const Stream& stream);

private:
    Buffer<glcm::Tally> steps_;
    Buffer<std::uint8_t> levels_;
    Buffer<std::uint16_t> bins_;
    Buffer<glcm::Tally> tallies_[glcm::histograms];
};

} // namespace evofilter::cuda
