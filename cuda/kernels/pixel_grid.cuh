// Launches in which a thread owns one place in a plane, and a warp consecutive ones.
#pragma once

#include "cuda/kernels/common.cuh"

namespace evofilter::cuda {

inline constexpr int pixelThreads = 128;

/// A block's layer is blockIdx.y.
inline LaunchShape pixelGrid(int width, int height, int layers = 1) {
    return {dim3(divideUp(width * height, pixelThreads), layers), pixelThreads};
}

/// The last block's spare threads have a y beyond the height.
struct OwnPixel {
    __device__ explicit OwnPixel(int width)
        : index(blockIdx.x * pixelThreads + threadIdx.x), x(index % width), y(index / width) {}

    int index;
    int x;
    int y;
};

} // namespace evofilter::cuda
