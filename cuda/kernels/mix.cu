// Weighted sums of planes. A thread owns a few outputs at one pixel.
#include "cuda/kernels/channel_kernels.h"
#include "cuda/kernels/pixel_grid.cuh"

namespace evofilter::cuda {
namespace {

constexpr int together = 8;

struct MixJob {
    const PlaneView* inputs;
    const float* weights;
    const float* biases;
    int inputCount;
    int outputCount;
    Activation activation;
};

__global__ void mixPlanes(MixJob job, int width, int height, float* outputs) {
    const OwnPixel pixel(width);
    if (pixel.y >= height)
        return;
    const int first = blockIdx.y * together;
    const auto output = [&](int i) { return min(first + i, job.outputCount - 1); };
    float sums[together];
    EVOFILTER_UNROLL
    for (int i = 0; i < together; ++i)
        sums[i] = job.biases[output(i)];
    for (int input = 0; input < job.inputCount; ++input) {
        const float value = job.inputs[input].at(pixel.x, pixel.y);
        EVOFILTER_UNROLL
        for (int i = 0; i < together; ++i)
            sums[i] += job.weights[output(i) * job.inputCount + input] * value;
    }
    EVOFILTER_UNROLL
    for (int i = 0; i < together; ++i)
        if (first + i < job.outputCount)
            outputs[std::size_t{1} * (first + i) * width * height + pixel.index] =
                job.activation == Activation::Rectified && sums[i] < 0 ? 0 : sums[i];
}

} // namespace

void MixKernel::run(const Mix& mix, std::span<const PlaneView> inputs, float* outputs,
                    const Stream& stream) {
    inputs_.assign(inputs, stream);
    weights_.assign(mix.weights, stream);
    biases_.assign(mix.biases, stream);
    const MixJob job{inputs_.data(),
                     weights_.data(),
                     biases_.data(),
                     static_cast<int>(inputs.size()),
                     static_cast<int>(mix.biases.size()),
                     mix.activation};
    const PlaneView& first = inputs.front();
    launch(mixPlanes, pixelGrid(first.width, first.height, divideUp(job.outputCount, together)),
           stream, job, first.width, first.height, outputs);
}

} // namespace evofilter::cuda
