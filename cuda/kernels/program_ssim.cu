// SSIM of programs. A block owns a swatch and takes programs in turn: each warp interprets a band,
// and then all threads slide the windows down the columns and along the rows.
#include "core/fitness/ssim.h"
#include "cuda/kernels/warp_interpreter.cuh"

#include <algorithm>

namespace evofilter::cuda {
namespace {

using scalar::ssimMoments;

constexpr int width = SwatchLayout::width;
constexpr int warps = ssimSwatchRows / SwatchLayout::bandRows;
constexpr int windowRows = ssimSwatchRows - 2 * ssimReach;
/// The windows that a thread sums at a time, in either direction.
constexpr int run = windowRows / 2;
constexpr int runsPerRow = divideUp(width - 2 * ssimReach, run);
/// The last run of a row reaches one column further, for a window that has no weight.
constexpr int columnPitch = runsPerRow * run + 2 * ssimReach;
static_assert(warps * warpLanes == 2 * width && columnPitch == width + 1);

struct Shared {
    /// Both in the swatch's SsimUnits.
    float target[ssimSwatchRows * width];
    float error[ssimSwatchRows * width];
    float columns[ssimMoments][windowRows][columnPitch];
};

/// The thread's run of windows; the last threads repeat a row, without weight.
struct Run {
    int row = min(threadIdx.x / runsPerRow, windowRows - 1);
    int column = threadIdx.x % runsPerRow * run;
    bool counts = threadIdx.x < windowRows * runsPerRow;
};

/// For all threads of the block at once.
__device__ void sumWindows(Shared& shared, const float* errors, float (&sums)[ssimMoments][run]) {
    const int x = threadIdx.x % width;
    const int top = threadIdx.x / width * run;
    __syncthreads();
    EVOFILTER_UNROLL
    for (int moment = 0; moment < ssimMoments; ++moment) {
        scalar::slideWindow(
            [&](int y) {
                const int at = (top + y) * width + x;
                return scalar::ssimTerm(moment, errors[at], shared.target[at]);
            },
            sums[moment]);
        EVOFILTER_UNROLL
        for (int y = 0; y < run; ++y)
            shared.columns[moment][top + y][x] = sums[moment][y];
    }
    __syncthreads();
    const Run own{};
    EVOFILTER_UNROLL
    for (int moment = 0; moment < ssimMoments; ++moment)
        scalar::slideWindow(
            [&](int at) { return shared.columns[moment][own.row][own.column + at]; }, sums[moment]);
}

__global__ void __launch_bounds__(warps* warpLanes) interpretForSsim(const ProgramJob job) {
    __shared__ Shared shared;
    const float* swatch = job.swatch(blockIdx.x);
    const Model& model = job.model.output;
    SsimUnits units;
    units.origin = swatch[ssimReach * width + ssimReach];
    units.gain = 1 / model.dataRange;
    for (int pixel = threadIdx.x; pixel < ssimSwatchRows * width; pixel += blockDim.x)
        shared.target[pixel] = units.of(swatch[pixel]);
    if (threadIdx.x < ssimMoments * windowRows)
        shared.columns[threadIdx.x / windowRows][threadIdx.x % windowRows][width] = 0;

    float sums[ssimMoments][run];
    sumWindows(shared, shared.target, sums);
    const Run own{};
    const float* ownWeights =
        swatch + (ssimSwatchRows + ssimReach + own.row) * width + ssimReach + own.column;
    scalar::SsimTarget<float> targets[run];
    float weights[run];
    EVOFILTER_UNROLL
    for (int i = 0; i < run; ++i) {
        targets[i] = scalar::ssimTarget(sums[0][i], sums[1][i]);
        weights[i] = own.counts ? ownWeights[i] : 0;
    }

    const int firstPixel = warpIndex() * bandPixels + laneIndex();
    for (int program = blockIdx.y; program < job.programs; program += gridDim.y) {
        const auto [first, length] = job.extents[program];
        const Scaling scaling = job.scalings[program];
        interpretInWarp(job.code + first, length, swatch + SwatchLayout::inputPlace(firstPixel),
                        [&](int i, float value) {
                            const int at = firstPixel + i * warpLanes;
                            shared.error[at] = units.of(scalar::scaledOutput(
                                                   value, scaling, model.low, model.high)) -
                                               shared.target[at];
                        });
        sumWindows(shared, shared.error, sums);
        float loss = 0;
        EVOFILTER_UNROLL
        for (int i = 0; i < run; ++i)
            if (weights[i] > 0)
                loss += weights[i] * scalar::ssimLoss({sums[0][i], sums[1][i], sums[2][i]},
                                                      targets[i], units.origin * units.gain);
        if (const float total = sumOverWarp(loss); laneIndex() == 0)
            job.sums.at(blockIdx.x * warps + threadIdx.x / warpLanes, program) = total;
    }
}

} // namespace

void launchSsimInterpreter(const ProgramJob& job, const Device& device, const Stream& stream) {
    const int groups =
        std::clamp(divideUp(16 * device.multiprocessors, job.swatchCount), 1, job.programs);
    launch(interpretForSsim, {dim3(job.swatchCount, groups), warps * warpLanes}, stream, job);
}

} // namespace evofilter::cuda
