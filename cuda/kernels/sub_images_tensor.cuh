// The sub-images method on tensor cores. Scoring a generation is one matrix product, pixels x taps
// by taps x candidates, whose result goes straight from registers into the losses.
//
// A block owns every gridDim.x-th tile and one or two groups of N candidates, whose weights stay in
// shared memory. A warpgroup (four warps) owns one group and some of a tile's strips. A strip is
// two columns of pixels; a warp owns one row of each band in it, and a lane the two pixels of one
// band, for a quarter of the group's candidates. Its sums stay in its registers to the end.
#pragma once

#include "cuda/kernels/tensor_tile.cuh"

#include <cuda_pipeline.h>

namespace evofilter::cuda {

inline constexpr int maxTensorThreads = 512;

/// What HalfPacker made, in GPU memory.
struct TensorBatch {
    const float4* differences;
    /// Padded weights, as WindowShape defines them.
    const float4* anchor;
    HalfRange range;
    float unit;
};

/// Starts the copy of the block's weights, which then overlaps with staging its first tile.
__device__ inline void fetchWeights(const TensorBatch& batch, const TensorLayout& layout) {
    const int count = layout.terms - layout.weights;
    const float4* own = batch.differences + std::size_t{blockIdx.y} * count;
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        __pipeline_memcpy_async(sharedAt<float4>(layout.weights + i), own + i, sizeof(float4));
    __pipeline_commit();
}

/// Loads the patches of a burst. `octet` is the address of this lane's first tap, and `entry` its
/// entry in the table of tap offsets.
template <int Steps>
__device__ void loadBurst(const TensorLayout& layout, std::uint32_t octet, uint4 entry,
                          Patches (&patches)[Steps]) {
    const unsigned offsets[] = {entry.x, entry.y, entry.z, entry.w};
#pragma unroll
    for (int step = 0; step < Steps; ++step)
        patches[step] = loadPatches(min(octet + offsets[step], sharedAddress(layout.ones)));
}

/// Adds the losses of every `stride`-th strip of the staged tile to `sums`.
template <CudaUnits Units, int N, int LeadSteps, typename PixelLoss>
__device__ void scoreStrips(const TensorLayout& layout, const PixelLoss& loss,
                            std::uint32_t weights, int first, int stride, int strips,
                            float (&sums)[N / 4]) {
    const int row = threadIdx.x / warpLanes % bandHeight;
    const int band = laneIndex() / 4;
    std::uint32_t octet = sharedAddress(layout.octets + row * layout.octetPitch + 2 * first +
                                        patchColumn(laneIndex()));
    const PixelTerms& terms = *sharedAt<PixelTerms>(layout.terms);
    int pixels = 2 * PixelTerms::place((band * bandHeight + row) * quadsPerRow) + first;

    const uint4* entries = sharedAt<uint4>(layout.tapOffsets) + patchTap(laneIndex());
    Patches lead[LeadSteps];
    loadBurst(layout, octet, *entries, lead);
#pragma unroll 1
    for (int strip = first; strip < strips; strip += stride, pixels += stride) {
        float products[N / 2];
        multiplyBurst<Units, true>(lead, weights, products);
        const uint4* entry = entries;
#pragma unroll 1
        for (int step = LeadSteps; step < layout.steps; step += burstSteps) {
            Patches patches[burstSteps];
            loadBurst(layout, octet, *(entry += stepTaps), patches);
            multiplyBurst<Units, false>(patches, weights + step * stepOctets<N>, products);
        }
        const float2 offset = reinterpret_cast<const float2*>(terms.offset)[pixels];
        const float2 factor = reinterpret_cast<const float2*>(terms.factor)[pixels];
        const float2 target = reinterpret_cast<const float2*>(terms.target)[pixels];
        // With the next patches at hand, the next product starts the moment these losses end, and
        // runs while other warps do theirs.
        octet += 32 * stride;
        loadBurst(layout, octet, *entries, lead);
#pragma unroll
        for (int s = 0; s < N / 4; ++s)
            sums[s] = loss.add(sums[s], products[s / 2 * 4 + s % 2], offset.x, factor.x, target.x);
#pragma unroll
        for (int s = 0; s < N / 4; ++s)
            sums[s] =
                loss.add(sums[s], products[s / 2 * 4 + s % 2 + 2], offset.y, factor.y, target.y);
    }
}

/// Lanes `distance` apart swap halves of their first `Count` sums and add them: the lower lane ends
/// with the totals of the first half, and the upper one with those of the second.
template <int Count>
__device__ void foldSums(float* sums, int distance) {
    const bool upper = (laneIndex() & distance) != 0;
#pragma unroll
    for (int s = 0; s < Count / 2; ++s) {
        const float given = upper ? sums[s] : sums[s + Count / 2];
        const float kept = upper ? sums[s + Count / 2] : sums[s];
        sums[s] = kept + __shfl_xor_sync(wholeWarp, given, distance);
    }
}

/// Adds up the sums of all lanes and warps that scored the same candidate.
template <int N>
__device__ void storeSums(float (&sums)[N / 4], int groups, float* scratch,
                          const PartialSums& partial) {
    foldSums<N / 4>(sums, 16);
    foldSums<N / 8>(sums, 8);
    foldSums<N / 16>(sums, 4);
    const int lane = laneIndex();
    float* ownSums = scratch + threadIdx.x / warpLanes * N + lane / 4 * (N / 8) + lane % 4 * 2;
#pragma unroll
    for (int s = 0; s < N / 32; ++s)
        ownSums[s / 2 * 8 + s % 2] = sums[s];
    __syncthreads();
    const int own = threadIdx.x;
    const int candidate = blockIdx.y * groups * N + own;
    if (own >= groups * N || candidate >= partial.candidates)
        return;
    float total = 0;
    for (int warpgroup = own / N; warpgroup < warpCount() / 4; warpgroup += groups)
        for (int warp = 4 * warpgroup; warp < 4 * warpgroup + 4; ++warp)
            total += scratch[warp * N + own % N];
    partial.at(blockIdx.x, candidate) = total;
}

template <CudaUnits Units, int N, typename PixelLoss>
__global__ void __launch_bounds__(maxTensorThreads, 1)
    scoreOnTensorCores(DeviceTiles job, TensorBatch batch, TensorLayout layout, int groups,
                       PartialSums partial) {
    releaseNextKernel();
    const Model& model = job.model;
    const PixelLoss loss(model, batch.unit);
    const int warpgroup = warpIndex() / 4;
    const int groupShift = groups - 1; // there are one or two
    const std::uint32_t weights = sharedAddress(layout.weights) / 16 +
                                  (warpgroup & groupShift) * layout.steps * stepOctets<N>;

    stageTapOffsets(model, layout);
    float sums[N / 4] = {};
    for (int t = blockIdx.x; t < job.count; t += gridDim.x) {
        const Tile tile = job.tiles[t];
        const SheetView& sheet = job.sheets[tile.sheet];
        stageWindow(model, sheet, tile, sharedAt<float4>(layout.window));
        __syncthreads(); // also: every warp has finished with the last tile's octets and terms
        stageOctets(model, layout, batch.range);
        if (t == blockIdx.x) {
            awaitPreviousKernel();
            fetchWeights(batch, layout);
        }
        withConstant<1, 2>(quadsPerTile / blockDim.x, [&](auto rows) {
            stageTerms<rows>(model, layout, sheet, tile, batch.anchor, loss);
        });
        __pipeline_wait_prior(0);
        publishWeights();
        __syncthreads();
        withConstant<1, burstSteps>(layout.leadSteps, [&](auto leadSteps) {
            scoreStrips<Units, N, leadSteps>(layout, loss, weights, warpgroup >> groupShift,
                                             warpCount() / 4 >> groupShift, divideUp(tile.width, 2),
                                             sums);
        });
    }
    __syncthreads();
    storeSums<N>(sums, groups, sharedAt<float>(layout.terms), partial);
}

} // namespace evofilter::cuda
