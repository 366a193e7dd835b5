// Sums the cues of a photo's superpixels on the GPU. A thread owns a short piece of a row, and adds
// each run in it with atomics, which for whole numbers give the same in any order.
#include "cuda/cue_sums.h"
#include "cuda/kernels/common.cuh"

namespace evofilter::cuda {
namespace {

constexpr int piecePixels = 8;
constexpr int threads = 64;

__global__ void addCues(const CueInputs inputs, unsigned long long* totals) {
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * piecePixels;
    sumCueRuns(inputs, blockIdx.y, first, min(first + piecePixels, inputs.lumas[0].width),
               [&](int superpixel, const CueSums& sums) {
                   EVOFILTER_UNROLL
                   for (int i = 0; i < cue_sum::count; ++i)
                       if (sums[i] != 0)
                           atomicAdd(&totals[superpixel * cue_sum::count + i],
                                     static_cast<unsigned long long>(sums[i]));
               });
}

} // namespace

std::vector<std::int64_t> sumCues(CueInputs inputs) {
    const Stream stream(false);
    const int width = inputs.lumas[0].width;
    const int height = inputs.lumas[0].height;
    std::vector<Buffer<std::uint8_t>> planes;
    const auto upload = [&](PlaneView& plane) {
        const std::size_t samples = std::size_t{1} * plane.pitch * (plane.height - 1) + plane.width;
        plane.data =
            planes.emplace_back(std::span(plane.row<std::uint8_t>(0), samples), stream).data();
    };
    std::ranges::for_each(inputs.colours, upload);
    std::ranges::for_each(inputs.lumas, upload);
    const Buffer<int> superpixels({inputs.superpixels, std::size_t{1} * width * height}, stream);
    inputs.superpixels = superpixels.data();

    std::vector<std::int64_t> sums(std::size_t{1} * inputs.count * cue_sum::count);
    const Buffer<std::int64_t> totals(sums, stream);
    launch(addCues, {dim3(divideUp(width, threads * piecePixels), height), threads}, stream, inputs,
           reinterpret_cast<unsigned long long*>(totals.data()));
    check(cudaMemcpyAsync(sums.data(), totals.data(), sums.size() * sizeof(std::int64_t),
                          cudaMemcpyDeviceToHost, stream.get()));
    stream.wait();
    return sums;
}

} // namespace evofilter::cuda
