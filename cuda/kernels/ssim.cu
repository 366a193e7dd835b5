// The sub-images method for SSIM, in FP32.
#include "cuda/kernels/scoring_kernel.h"
#include "cuda/kernels/ssim_tile.cuh"

#include <algorithm>

namespace evofilter::cuda {
namespace {

using namespace ssim;

/// The last warp has no pixels in the first two steps. It fetches weights and stores sums.
constexpr int firstClerk = threads - warpLanes;
static_assert(filterThreads <= firstClerk && columnThreads <= firstClerk);

__device__ void stageWeights(const Staging& staging, const float* candidate, float4* staged) {
    for (int quad = laneIndex(); quad < staging.mask.weightQuads(); quad += warpLanes)
        staged[staging.inputQuads() + quad] = staging.mask.paddedWeights(candidate, quad);
}

__device__ void storeSum(const Exchange& exchange, float& out) {
    float sum = 0;
    for (int first = 0; first < threads; first += warpLanes)
        sum += exchange.losses[first + laneIndex()];
    sum = sumOverWarp(sum);
    if (laneIndex() == 0)
        out = sum;
}

/// The whole block scores `count` candidates on one tile, one after another.
__device__ void scoreOnTile(const Model& model, const SheetView& sheet, const Tile& tile,
                            const float* candidates, int count, float4* staged, Exchange& exchange,
                            float* sums) {
    const Staging staging(model);
    const Tile halo = withSsimHalo(tile);
    const SsimUnits units(model, sheet, tile);
    const bool isClerk = threadIdx.x >= firstClerk;

    stageInputs(model, sheet, halo, staged);
    if (isClerk)
        stageWeights(staging, candidates, staged);
    const RunFilter filter(model, sheet, halo, units.origin);
    const ColumnWindows columns(sheet, halo, units);
    columns.runOnTarget(exchange);
    __syncthreads();
    const RowWindows rows(sheet, tile, units, exchange);

    for (int c = 0; c < count; ++c) {
        filter.run(staging, staged, exchange);
        __syncthreads();
        columns.run(exchange);
        if (isClerk && c + 1 < count)
            stageWeights(staging, candidates + (c + 1) * model.parameters(), staged);
        if (isClerk && c > 0)
            storeSum(exchange, sums[c - 1]);
        __syncthreads();
        rows.run(exchange);
    }
    __syncthreads();
    if (isClerk)
        storeSum(exchange, sums[count - 1]);
}

/// The entries of `partial`, a row for each tile, are divided evenly among the blocks. Inputs too
/// large for shared memory are staged in the block's part of `overflow`, and read through the
/// cache.
template <bool Overflows>
__global__ void __launch_bounds__(threads, 2)
    scoreSsim(DeviceTiles job, const float* candidates, float4* overflow, PartialSums partial) {
    extern __shared__ float4 shared[];
    Exchange& exchange = *reinterpret_cast<Exchange*>(shared);
    float4* staged = Overflows ? overflow + std::size_t{blockIdx.x} * Staging(job.model).quads()
                               : reinterpret_cast<float4*>(&exchange + 1);

    const std::int64_t entries = partial.rows * partial.candidates;
    const int end = static_cast<int>(entries * (blockIdx.x + 1) / gridDim.x);
    for (int entry = static_cast<int>(entries * blockIdx.x / gridDim.x); entry < end;) {
        const Tile tile = job.tiles[entry / partial.candidates];
        const int first = entry % partial.candidates;
        const int count = min(partial.candidates - first, end - entry);
        scoreOnTile(job.model, job.sheets[tile.sheet], tile,
                    candidates + first * job.model.parameters(), count, staged, exchange,
                    partial.values + entry);
        entry += count;
    }
}

class SsimKernel final : public ScoringKernel {
public:
    SsimKernel(const Device& device, const Model& model) : parameters_(model.parameters()) {
        const std::size_t quads = Staging(model).quads();
        const bool overflows = sharedBytes_ + quads * sizeof(float4) > 1U * device.sharedMemory;
        kernel_ = overflows ? scoreSsim<true> : scoreSsim<false>;
        sharedBytes_ += overflows ? 0 : static_cast<int>(quads * sizeof(float4));
        allowSharedMemory(kernel_, device.sharedMemory);
        check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_, kernel_, threads,
                                                            sharedBytes_));
        blocks_ *= device.multiprocessors;
        overflow_.reserve(overflows ? blocks_ * quads : 0);
    }

    void load(std::span<const float> candidates, const Stream& stream) override {
        count_ = static_cast<int>(candidates.size() / parameters_);
        candidates_.assign(candidates, stream);
    }

    PartialSums score(const DeviceTiles& tiles, const Stream& stream) override {
        partial_.reserve(std::size_t{1} * tiles.count * count_);
        const PartialSums partial{partial_.data(), tiles.count, count_};
        launch(kernel_, {dim3(std::min(blocks_, tiles.count * count_)), threads, sharedBytes_},
               stream, tiles, candidates_.data(), overflow_.data(), partial);
        return partial;
    }

    /// The windows cost about as much as 70 more weights.
    [[nodiscard]] double speed() const override { return 5e10 * parameters_ / (parameters_ + 70); }

private:
    int parameters_;
    decltype(&scoreSsim<false>) kernel_ = nullptr;
    int sharedBytes_ = sizeof(Exchange);
    int blocks_ = 0;
    int count_ = 0;
    Buffer<float> candidates_;
    Buffer<float4> overflow_;
    Buffer<float> partial_;
};

} // namespace

std::unique_ptr<ScoringKernel> makeSsimKernel(const Device& device, const Model& model) {
    return std::make_unique<SsimKernel>(device, model);
}

} // namespace evofilter::cuda
