// The last step of every method: adding up the partial sums.
#include "cuda/kernels/common.cuh"
#include "cuda/kernels/row_adder.h"

#include <algorithm>

namespace evofilter::cuda {
namespace {

constexpr int warps = 32;
/// Marks a total that has not arrived. No sum of floats comes near it.
constexpr double pending = -1e300;

/// A block owns 32 candidates, a lane one of them, and a warp every 32nd row.
__global__ void addRows(PartialSums partial, double* totals) {
    __shared__ double sums[warps][warpLanes];
    const int candidate = blockIdx.x * warpLanes + laneIndex();
    const int warp = warpIndex();
    double sum = 0;
    awaitPreviousKernel();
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

void RowAdder::start(const PartialSums& partial, const Stream& stream) {
    totals_.reserve(partial.candidates);
    std::fill_n(totals_.data(), partial.candidates, pending);
    launch(addRows,
           {dim3(divideUp(partial.candidates, warpLanes)), warps * warpLanes, 0, Begins::Early},
           stream, partial, totals_.data());
}

void RowAdder::addTo(std::span<double> sums, const Stream& stream) const {
    // Watching the totals arrive is quicker than being told by the driver. After a while the driver
    // takes over the waiting, and reports a kernel that has failed.
    int patience = 200'000;
    const volatile double* total = totals_.data();
    for (double& sum : sums) {
        while (*total == pending)
            if (--patience <= 0)
                stream.wait();
        sum += *total++;
    }
}

} // namespace evofilter::cuda
