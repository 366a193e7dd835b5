// Smoothed planes and their derivatives. A thread owns a pixel, and the cache shares neighbours.
#include "cuda/kernels/channel_kernels.h"
#include "cuda/kernels/pixel_grid.cuh"

namespace evofilter::scalar {
#include "core/channels/scale_formulas.inc"
}

namespace evofilter::cuda {
namespace {

template <bool Down>
__global__ void smooth(PlaneView plane, const float* taps, int reach, float* out) {
    const OwnPixel pixel(plane.width);
    if (pixel.y >= plane.height)
        return;
    float sum = 0;
    for (int i = -reach; i <= reach; ++i)
        sum +=
            taps[reach + i] *
            (Down ? plane.at(pixel.x, borderIndex(pixel.y + i, plane.height, Border::Reflect101))
                  : plane.at(borderIndex(pixel.x + i, plane.width, Border::Reflect101), pixel.y));
    out[pixel.index] = sum;
}

__global__ void differentiate(PlaneView smoothed, float sigma, float* outputs) {
    const OwnPixel pixel(smoothed.width);
    if (pixel.y >= smoothed.height)
        return;
    float features[scalar::scaleFeatures];
    scalar::findScaleFeatures(
        [&](int dx, int dy) { return smoothed.at(pixel.x + dx, pixel.y + dy, Border::Reflect101); },
        sigma, features);
    EVOFILTER_UNROLL
    for (int i = 0; i < scalar::scaleFeatures; ++i)
        outputs[std::size_t{1} * i * smoothed.width * smoothed.height + pixel.index] = features[i];
}

} // namespace

void ScaleKernel::run(const PlaneView& input, double sigma, float* outputs, const Stream& stream) {
    const std::vector<float> taps = gaussianTaps(sigma);
    const int reach = static_cast<int>(taps.size() / 2);
    taps_.assign(taps, stream);
    smoothed_.reserve(std::size_t{1} * input.width * input.height);
    const auto floatsAt = [&](const float* data) {
        return PlaneView{data, input.width, input.height, input.width};
    };
    // Until the last kernel, the first output holds what was smoothed only across.
    const LaunchShape grid = pixelGrid(input.width, input.height);
    launch(smooth<false>, grid, stream, input, taps_.data(), reach, outputs);
    launch(smooth<true>, grid, stream, floatsAt(outputs), taps_.data(), reach, smoothed_.data());
    launch(differentiate, grid, stream, floatsAt(smoothed_.data()), static_cast<float>(sigma),
           outputs);
}

} // namespace evofilter::cuda
