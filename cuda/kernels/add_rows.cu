// The last step of every method: adding up the partial sums.
#include "cuda/kernels/add_rows.h"
#include "cuda/kernels/common.cuh"

namespace evofilter::cuda {
namespace {

constexpr int warps = 32;

/// A block owns 32 candidates, a lane one of them, and a warp every 32nd row.
__global__ void addRowsKernel(PartialSums partial, double* totals) {
    __shared__ double sums[warps][warpLanes];
    const int candidate = blockIdx.x * warpLanes + laneIndex();
    const int warp = warpIndex();
    double sum = 0;
    if (candidate < partial.candidates)
        for (int row = warp; row < partial.rows; row += warps)
            sum += partial.at(row, candidate);
    sums[warp][laneIndex()] = sum;
    __syncthreads();
    if (warp == 0 && candidate < partial.candidates) {
        for (int other = 1; other < warps; ++other)
            sum += sums[other][laneIndex()];
        totals[candidate] = sum;
    }
}

} // namespace

void addRows(const PartialSums& partial, double* totals, const Stream& stream) {
    launch(addRowsKernel, {divideUp(partial.candidates, warpLanes), warps * warpLanes}, stream,
           partial, totals);
}

} // namespace evofilter::cuda
