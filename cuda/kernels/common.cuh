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

/// Calls `use` with `value`, which lies in [Least, Most], as a compile-time constant.
template <int Least, int Most, typename Use>
__device__ void withConstant(int value, Use&& use) {
    if constexpr (Least < Most) {
        if (value > Least)
            return withConstant<Least + 1, Most>(value, use);
    }
    use(std::integral_constant<int, Least>());
}

/// Where the GPU allows, an early kernel starts as soon as the one before has called
/// releaseNextKernel, which hides most of a launch. It must call awaitPreviousKernel before it
/// touches anything that the other one does.
enum class Begins : bool { InTurn, Early };

__device__ inline void releaseNextKernel() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

__device__ inline void awaitPreviousKernel() {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

struct LaunchShape {
    dim3 grid;
    dim3 block;
    int sharedBytes = 0;
    Begins begins = Begins::InTurn;
};

template <typename... Parameters, typename... Arguments>
void launch(void (*kernel)(Parameters...), const LaunchShape& shape, const Stream& stream,
            const Arguments&... arguments) {
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{
        .gridDim = shape.grid,
        .blockDim = shape.block,
        .dynamicSmemBytes = static_cast<std::size_t>(shape.sharedBytes),
        .stream = stream.get(),
        .attrs = &early,
        .numAttrs = shape.begins == Begins::Early && stream.overlapsKernels() ? 1U : 0U};
    check(cudaLaunchKernelEx(&config, kernel, arguments...));
}

/// A kernel gets more than 48 KiB of shared memory only by asking.
template <typename Kernel>
void allowSharedMemory(Kernel kernel, int bytes) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
}

} // namespace evofilter::cuda
