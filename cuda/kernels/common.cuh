// Small tools that all kernels share.
#pragma once

#include "core/base/integers.h"
#include "cuda/runtime.h"

namespace evofilter::cuda {

inline constexpr int warpLanes = 32;
inline constexpr unsigned wholeWarp = 0xffffffffU;

__device__ inline int laneIndex() {
    return threadIdx.x % warpLanes;
}

/// Through a shuffle, which tells the compiler that all lanes agree.
__device__ inline int warpIndex() {
    return __shfl_sync(wholeWarp, threadIdx.x / warpLanes, 0);
}

__device__ inline int warpCount() {
    return blockDim.x / warpLanes;
}

__device__ inline float sumOverWarp(float value) {
    for (int distance = warpLanes / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(wholeWarp, value, distance);
    return value;
}

struct LaunchShape {
    dim3 grid;
    dim3 block;
    int sharedBytes = 0;
};

template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), const LaunchShape& shape, const Stream& stream,
            const Arguments&... arguments) {
    kernel<<<shape.grid, shape.block, shape.sharedBytes, stream.get()>>>(arguments...);
    check(cudaGetLastError());
}

/// A kernel gets more than 48 KiB of shared memory only by asking.
template <typename Kernel>
void allowSharedMemory(Kernel kernel, int bytes) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
}

} // namespace evofilter::cuda
