// The two schemes of Robilliard, Marion and Fonlupt (2009), with a thread on one pixel at a time.
#include "cuda/kernels/program_sums.cuh"

namespace evofilter::cuda {
namespace {

constexpr int bandPixels = SwatchLayout::width * SwatchLayout::bandRows;

/// Every `stride`-th pixel of the band `row`, from `first`.
template <typename Sums>
__device__ Sums sumOverBand(const ProgramJob& job, int program, unsigned row, int first,
                            int stride) {
    const float* swatch = job.swatch(row / job.bandsPerSwatch());
    const int start = row % job.bandsPerSwatch() * bandPixels;
    const auto [offset, length] = job.extents[program];
    Sums sums(job, program);
    for (int pixel = start + first; pixel < start + bandPixels; pixel += stride)
        sums.add(
            scalar::interpret(job.code + offset, length, swatch + SwatchLayout::inputPlace(pixel)),
            swatch[pixel], swatch[job.model.layout.pixels() + pixel]);
    return sums;
}

/// The lanes of a warp run different programs, so they diverge at every instruction.
template <typename Sums>
__global__ void interpretInThreads(const ProgramJob job) {
    const int program = blockIdx.y * blockDim.x + threadIdx.x;
    if (program >= job.programs)
        return;
    const Sums sums = sumOverBand<Sums>(job, program, blockIdx.x, 0, 1);
    for (int i = 0; i < Sums::count; ++i)
        job.sums.at(blockIdx.x, program * Sums::count + i) = sums.sums[i];
}

/// All threads of a block run one program. Each warp takes a band.
template <typename Sums>
__global__ void interpretInBlocks(const ProgramJob job) {
    for (int row = warpIndex(); row < job.sums.rows; row += warpCount())
        storeWarpSums(job, row, blockIdx.x,
                      sumOverBand<Sums>(job, blockIdx.x, row, laneIndex(), warpLanes));
}

} // namespace

void launchThreadInterpreter(const ProgramJob& job, const Device& /*device*/,
                             const Stream& stream) {
    constexpr int threads = 128;
    withProgramSums(job, [&](auto sums) {
        launch(interpretInThreads<typename decltype(sums)::type>,
               {dim3(job.sums.rows, divideUp(job.programs, threads)), threads}, stream, job);
    });
}

void launchBlockInterpreter(const ProgramJob& job, const Device& /*device*/, const Stream& stream) {
    constexpr int threads = 256;
    withProgramSums(job, [&](auto sums) {
        launch(interpretInBlocks<typename decltype(sums)::type>, {dim3(job.programs), threads},
               stream, job);
    });
}

} // namespace evofilter::cuda
