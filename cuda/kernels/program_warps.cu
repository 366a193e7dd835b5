// The tuned interpreter. A block keeps one swatch in shared memory, and its warps take programs in
// turn.
#include "cuda/kernels/warp_interpreter.cuh"

#include <algorithm>

namespace evofilter::cuda {
namespace {

constexpr int warps = 10;
constexpr int blocksPerMultiprocessor = 2;

/// A swatch that does not fit in shared memory is not `Staged`, and is read through the cache.
template <typename Sums, bool Staged>
__global__ void __launch_bounds__(warps* warpLanes, blocksPerMultiprocessor)
    interpretInWarps(const ProgramJob job) {
    extern __shared__ float4 staged[];
    __shared__ int taken;
    const float* swatch = job.swatch(blockIdx.x);
    if (Staged) {
        for (int i = threadIdx.x; i < job.model.layout.size / 4; i += blockDim.x)
            staged[i] = reinterpret_cast<const float4*>(swatch)[i];
        swatch = reinterpret_cast<const float*>(staged);
    }
    if (threadIdx.x == 0)
        taken = 0;
    __syncthreads();

    // Programs differ in length, so a warp takes the next one when it is free.
    const int bands = job.bandsPerSwatch();
    while (true) {
        int turn = 0;
        if (laneIndex() == 0)
            turn = atomicAdd(&taken, 1);
        const int program = blockIdx.y + gridDim.y * __shfl_sync(wholeWarp, turn, 0);
        if (program >= job.programs)
            return;
        const auto [first, length] = job.extents[program];
        for (int band = 0; band < bands; ++band) {
            Sums sums(job, program);
            const float* targets = swatch + band * bandPixels + laneIndex();
            const float* weights = targets + job.model.layout.pixels();
            interpretInWarp(job.code + first, length,
                            swatch + SwatchLayout::inputPlace(band * bandPixels) + laneIndex(),
                            [&](int i, float value) {
                                sums.add(value, targets[i * warpLanes], weights[i * warpLanes]);
                            });
            storeWarpSums(job, blockIdx.x * bands + band, program, sums);
        }
    }
}

} // namespace

void launchWarpInterpreter(const ProgramJob& job, const Device& device, const Stream& stream) {
    // Enough blocks that the last to finish keep few multiprocessors waiting, but enough programs
    // in each to repay the staging.
    const int wanted = 8 * blocksPerMultiprocessor * device.multiprocessors;
    const int groups =
        std::clamp(divideUp(wanted, job.swatchCount), 1, divideUp(job.programs, 8 * warps));
    const int bytes = job.model.layout.size * static_cast<int>(sizeof(float));
    const bool staged = bytes < device.sharedMemory && job.programs > warps;
    withProgramSums(job, [&](auto sums) {
        using Sums = typename decltype(sums)::type;
        const auto kernel = staged ? interpretInWarps<Sums, true> : interpretInWarps<Sums, false>;
        if (staged)
            allowSharedMemory(kernel, bytes);
        launch(kernel, {dim3(job.swatchCount, groups), warps * warpLanes, staged ? bytes : 0},
               stream, job);
    });
}

} // namespace evofilter::cuda
