// The sub-images method for SSIM. A block stages a tile and the target's moments once, and takes
// one candidate after another through three steps: filter, columns and rows.
#include "core/base/limits.h"
#include "cuda/kernels/scoring_kernel.h"
#include "cuda/kernels/ssim_filter.cuh"

#include <cuda_pipeline.h>

#include <algorithm>

namespace evofilter::cuda {
namespace {

using namespace ssim;

/// The last warp has no pixels in the second step, so it stores the sums.
constexpr int firstAdder = threads - warpLanes;
static_assert(columnThreads <= firstAdder);

/// A block, of one warp, owns a table. The anchor's comes first, and then each candidate's
/// difference.
__global__ void writeTables(FilterLayout layout, const float* candidates, int parameters,
                            float4* tables) {
    const auto parameter = [&](int i) {
        const float anchor = cutToHalf(candidates[i]);
        return blockIdx.x == 0 ? anchor : candidates[(blockIdx.x - 1) * parameters + i] - anchor;
    };
    writeTable(layout, parameter, tables + std::size_t{blockIdx.x} * layout.tableQuads);
}

/// The whole block starts the copy. __pipeline_wait_prior waits for a thread's share.
__device__ void fetchTable(const float4* table, int quads, float4* staged) {
#pragma unroll 1
    for (int quad = threadIdx.x; quad < quads; quad += threads)
        __pipeline_memcpy_async(staged + quad, table + quad, sizeof(float4));
    __pipeline_commit();
}

__device__ void storeSum(const Exchange& exchange, float& out) {
    float sum = 0;
    for (int first = 0; first < threads; first += warpLanes)
        sum += exchange.losses[first + laneIndex()];
    sum = sumOverWarp(sum);
    if (laneIndex() == 0)
        out = sum;
}

/// The whole block scores `count` candidates from `first` on, on one tile.
template <bool Overflows, int Steps>
__device__ void scoreOnTile(const Model& model, const FilterLayout& layout, const SheetView& sheet,
                            const Tile& tile, const float4* tables, int first, int count,
                            float4* staged, Exchange& exchange, float* sums) {
    const float4* table = tables + (first + std::size_t{1}) * layout.tableQuads;
    const Tile halo = withSsimHalo(tile);
    const SsimUnits units(model, sheet, tile);
    const bool isAdder = threadIdx.x >= firstAdder;
    float4* stagedTable = staged + layout.inputQuads;

    if (!Overflows)
        fetchTable(table, layout.tableQuads, stagedTable);
    stageInputs(layout, sheet, model.border, halo, staged);
    const ColumnWindows columns(sheet, halo, units);
    columns.runOnTarget(exchange);
    __pipeline_wait_prior(0);
    __syncthreads();
    const HaloFilter<!Overflows, Steps> filter(model, layout, sheet, halo, units.origin, staged,
                                               tables);
    const RowWindows rows(sheet, tile, units, exchange);

    for (int c = 0; c < count; ++c) {
        filter.run(layout, staged, Overflows ? table : stagedTable, exchange);
        __syncthreads();
        table += layout.tableQuads;
        if (!Overflows && c + 1 < count)
            fetchTable(table, layout.tableQuads, stagedTable);
        columns.run(exchange);
        if (isAdder && c > 0)
            storeSum(exchange, sums[c - 1]);
        __pipeline_wait_prior(0);
        __syncthreads();
        rows.run(exchange);
    }
    __syncthreads();
    if (isAdder)
        storeSum(exchange, sums[count - 1]);
}

/// The entries of `partial`, a row for each tile, are divided evenly among the blocks. Inputs too
/// large for shared memory are staged in the block's part of `overflow`, and read through the
/// cache.
template <bool Overflows, int Steps>
__global__ void __launch_bounds__(threads, 2)
    scoreSsim(DeviceTiles job, FilterLayout layout, const float4* tables, float4* overflow,
              PartialSums partial) {
    extern __shared__ float4 shared[];
    Exchange& exchange = *reinterpret_cast<Exchange*>(shared);
    float4* staged = Overflows ? overflow + std::size_t{blockIdx.x} * layout.inputQuads
                               : reinterpret_cast<float4*>(&exchange + 1);

    const std::int64_t entries = partial.rows * partial.candidates;
    const int end = static_cast<int>(entries * (blockIdx.x + 1) / gridDim.x);
    for (int entry = static_cast<int>(entries * blockIdx.x / gridDim.x); entry < end;) {
        const Tile tile = job.tiles[entry / partial.candidates];
        const int first = entry % partial.candidates;
        const int count = min(partial.candidates - first, end - entry);
        scoreOnTile<Overflows, Steps>(job.model, layout, job.sheets[tile.sheet], tile, tables,
                                      first, count, staged, exchange, partial.values + entry);
        entry += count;
    }
}

using Kernel = decltype(&scoreSsim<false, 1>);

template <int Steps = FilterLayout::stepsFor(limits::maskSide)>
Kernel kernelFor(bool overflows, int steps) {
    if constexpr (Steps > 1) {
        if (steps < Steps)
            return kernelFor<Steps - 1>(overflows, steps);
    }
    return overflows ? scoreSsim<true, Steps> : scoreSsim<false, Steps>;
}

class SsimKernel final : public ScoringKernel {
public:
    SsimKernel(const Device& device, const Model& model, const FilterLayout& layout)
        : parameters_(model.parameters()), layout_(layout) {
        const std::size_t quads = layout.inputQuads + layout.tableQuads;
        const bool overflows = sharedBytes_ + quads * sizeof(float4) > 1U * device.sharedMemory;
        kernel_ = kernelFor(overflows, layout.steps);
        sharedBytes_ += overflows ? 0 : static_cast<int>(quads * sizeof(float4));
        allowSharedMemory(kernel_, device.sharedMemory);
        check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_, kernel_, threads,
                                                            sharedBytes_));
        blocks_ *= device.multiprocessors;
        overflow_.reserve(overflows ? std::size_t{1} * blocks_ * layout.inputQuads : 0);
    }

    void load(std::span<const float> candidates, const Stream& stream) override {
        count_ = static_cast<int>(candidates.size() / parameters_);
        candidates_.assign(candidates, stream);
        tables_.reserve((count_ + std::size_t{1}) * layout_.tableQuads);
        launch(writeTables, {dim3(count_ + 1), warpLanes}, stream, layout_, candidates_.data(),
               parameters_, tables_.data());
    }

    PartialSums score(const DeviceTiles& tiles, const Stream& stream) override {
        partial_.reserve(std::size_t{1} * tiles.count * count_);
        const PartialSums partial{partial_.data(), tiles.count, count_};
        launch(kernel_, {dim3(std::min(blocks_, tiles.count * count_)), threads, sharedBytes_},
               stream, tiles, layout_, tables_.data(), overflow_.data(), partial);
        return partial;
    }

    /// The windows cost about as much as 300 more weights.
    [[nodiscard]] double speed() const override { return 1e11 * parameters_ / (parameters_ + 300); }

private:
    int parameters_;
    FilterLayout layout_;
    Kernel kernel_ = nullptr;
    int sharedBytes_ = sizeof(Exchange);
    int blocks_ = 0;
    int count_ = 0;
    Buffer<float> candidates_;
    Buffer<float4> tables_;
    Buffer<float4> overflow_;
    Buffer<float> partial_;
};

} // namespace

std::unique_ptr<ScoringKernel> makeSsimKernel(const Device& device, const Model& model,
                                              HalfRange range, bool exact) {
    return std::make_unique<SsimKernel>(device, model, FilterLayout(model, range, exact));
}

} // namespace evofilter::cuda
