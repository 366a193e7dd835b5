// The sub-images method on tensor cores. Scoring a generation is one matrix product, pixels x taps
// by taps x candidates, whose result goes straight from registers into the losses.
//
// A block owns every gridDim.x-th tile and a few groups of N candidates, whose weights stay in
// shared memory. A warpgroup (four warps) owns one group and some of a tile's strips; a strip is
// 32 columns of one row of pairs, and a warp owns 8 of them. A lane owns one pair of each strip
// and a quarter of the group's candidates, whose sums stay in its registers to the end.
#include "cuda/kernels/tensor_tile.cuh"

#include <cuda_pipeline.h>

namespace evofilter::cuda {
namespace {

constexpr int warpgroupThreads = 128;
constexpr int maxThreads = 512;
constexpr int stripWidth = 32;
constexpr int stripsPerRow = Tile::maxWidth / stripWidth;

/// Starts the copy of the block's weights and the anchor, which overlaps with staging a tile.
__device__ void fetchBatch(const TensorBatch& batch, const TensorLayout& layout) {
    const auto fetch = [](const void* source, int place, int count) {
        for (int i = threadIdx.x; i < count; i += blockDim.x)
            __pipeline_memcpy_async(sharedAt<float4>(place + i),
                                    static_cast<const float4*>(source) + i, sizeof(float4));
    };
    const int weightQuads = layout.tapOffsets - layout.weights;
    fetch(batch.differences + std::size_t{blockIdx.y} * weightQuads * 8, layout.weights,
          weightQuads);
    fetch(batch.anchor, layout.anchor, layout.window - layout.anchor);
    __pipeline_commit();
}

/// Four taps of the pair at `pair`, regrouped from pairs of pixels into pairs of taps.
__device__ PatchFragment loadPatches(const char* pair, int4 offsets) {
    const auto tap = [&](int offset) { return *reinterpret_cast<const unsigned*>(pair + offset); };
    const unsigned a = tap(offsets.x);
    const unsigned b = tap(offsets.y);
    const unsigned c = tap(offsets.z);
    const unsigned d = tap(offsets.w);
    constexpr unsigned uppers = 0x5410;
    constexpr unsigned lowers = 0x7632;
    return {__byte_perm(a, b, uppers), __byte_perm(a, b, lowers), __byte_perm(c, d, uppers),
            __byte_perm(c, d, lowers)};
}

/// How far each candidate's output lies from the anchor's, at one pair.
template <CudaUnits Units, int Count>
__device__ void multiplyStrip(const TensorLayout& layout, const char* pair, std::uint32_t weights,
                              float (&products)[Count]) {
    constexpr int stepBytes = 2 * Count * stepTaps * sizeof(__half);
    const int4* offsets = sharedAt<int4>(layout.tapOffsets) + laneIndex() % 4;
    multiplyStep<Units, true>(loadPatches(pair, offsets[0]), weights, products);
#pragma unroll 1
    for (int step = 1; step < layout.steps; ++step) {
        const PatchFragment patches = loadPatches(pair, offsets[4 * step]);
        awaitProducts<Units>(products);
        multiplyStep<Units, false>(patches, weights + step * stepBytes, products);
    }
    awaitProducts<Units>(products);
}

/// Three instructions an evaluation, or two without clipping. For small masks they set the pace.
template <Loss Kind, bool Clips, int Count>
__device__ void addStripLosses(const PixelTerms& terms, int upperPixel, float unit,
                               const float (&products)[Count], float (&sums)[Count / 2]) {
#pragma unroll
    for (int half = 0; half < 2; ++half) {
        const int pixel = upperPixel + half * halfHeight * Tile::maxWidth;
        const float anchor = (&terms.anchor->x)[pixel];
        const float factor = (&terms.factor->x)[pixel];
        const float target = Clips ? (&terms.target->x)[pixel] : 0;
#pragma unroll
        for (int s = 0; s < Count / 2; ++s) {
            const float product = products[s / 2 * 4 + half * 2 + s % 2];
            const float error = Clips ? factor * __saturatef(product * unit + anchor) - target
                                      : factor * product + anchor;
            sums[s] = scalar::addLoss<Kind>(sums[s], error);
        }
    }
}

/// Adds up the sums of all lanes and warps that scored the same candidate.
template <int N>
__device__ void storeSums(float (&sums)[N / 4], int groups, float* scratch,
                          const PartialSums& partial) {
    const int lane = laneIndex();
#pragma unroll
    for (int s = 0; s < N / 4; ++s) {
        for (int distance = 4; distance < warpLanes; distance *= 2)
            sums[s] += __shfl_xor_sync(wholeWarp, sums[s], distance);
        if (lane < 4)
            scratch[threadIdx.x / warpLanes * N + s / 2 * 8 + 2 * lane + s % 2] = sums[s];
    }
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

template <CudaUnits Units, int N, Loss Kind, bool Clips>
__global__ void __launch_bounds__(maxThreads, 1)
    scoreSubImages(DeviceTiles job, TensorBatch batch, TensorLayout layout, int groups,
                   PartialSums partial) {
    const Model& model = job.model;
    const int warpgroup = warpIndex() / 4;
    const int column = warpIndex() % 4 * 8 + laneIndex() / 4;
    const int stripStride = blockDim.x / warpgroupThreads / groups;
    const auto weights = static_cast<std::uint32_t>(__cvta_generic_to_shared(
        sharedAt<__half>(layout.weights) + warpgroup % groups * N * layout.steps * stepTaps));
    const float unit = 1 / (batch.scale * batch.range.gain * (Clips ? model.high - model.low : 1));

    fetchBatch(batch, layout);
    stageTapOffsets(model, layout);
    float sums[N / 4] = {};
    for (int t = blockIdx.x; t < job.count; t += gridDim.x) {
        const Tile tile = job.tiles[t];
        const SheetView& sheet = job.sheets[tile.sheet];
        stageWindow(model, sheet, tile, sharedAt<float4>(layout.window));
        __pipeline_wait_prior(0);
        publishWeights();
        __syncthreads(); // also: every warp has finished with the last tile's pairs and terms
        stagePairs(model, layout, batch.range);
        stageTerms<Kind, Clips>(model, layout, sheet, tile, unit);
        __syncthreads();

        const int strips = min(tile.height, halfHeight) * stripsPerRow;
#pragma unroll 1
        for (unsigned strip = warpgroup / groups; strip < strips; strip += stripStride) {
            const int x = strip % stripsPerRow * stripWidth + column;
            const int y = strip / stripsPerRow;
            float products[N / 2];
            multiplyStrip<Units>(layout,
                                 sharedAt<char>(layout.pairs) + 4 * (y * layout.pairPitch + x),
                                 weights, products);
            addStripLosses<Kind, Clips>(*sharedAt<PixelTerms>(layout.terms), y * Tile::maxWidth + x,
                                        unit, products, sums);
        }
    }
    __syncthreads();
    storeSums<N>(sums, groups, sharedAt<float>(layout.terms), partial);
}

using KernelFunction = void (*)(DeviceTiles, TensorBatch, TensorLayout, int, PartialSums);

template <int N>
KernelFunction kernelFor(CudaUnits units, const Model& model) {
    return withLoss(model.loss, [&](auto loss) -> KernelFunction {
        constexpr Loss kind = decltype(loss)::value;
        if (units == CudaUnits::WarpgroupTensor)
            return model.clips() ? scoreSubImages<CudaUnits::WarpgroupTensor, N, kind, true>
                                 : scoreSubImages<CudaUnits::WarpgroupTensor, N, kind, false>;
        return model.clips() ? scoreSubImages<CudaUnits::WarpTensor, N, kind, true>
                             : scoreSubImages<CudaUnits::WarpTensor, N, kind, false>;
    });
}

constexpr int smallGroup = 64;
constexpr int largeGroup = 128;

class TensorKernel final : public ScoringKernel {
public:
    TensorKernel(const Device& device, const Model& model, HalfRange range)
        : device_(device),
          model_(model),
          range_(range),
          small_(kernelFor<smallGroup>(device.units, model)),
          large_(kernelFor<largeGroup>(device.units, model)) {
        allowSharedMemory(small_, device.sharedMemory);
        allowSharedMemory(large_, device.sharedMemory);
        anchor_.reserve(WindowShape(model).weightQuads());
    }

    void load(std::span<const float> candidates, const Stream& stream) override {
        count_ = static_cast<int>(candidates.size() / model_.parameters());
        groupSize_ = count_ > smallGroup && fits(largeGroup, 1) ? largeGroup : smallGroup;
        const std::size_t padded = roundUp(count_, groupSize_);
        staged_.reserve(candidates.size());
        differences_.reserve(padded * stepsOf(model_) * stepTaps);
        batch_ = {anchor_.data(), differences_.data(), range_,
                  subtractAnchor(candidates, model_, range_, staged_.data())};
        const int threads = std::min(roundUp(model_.parameters(), warpLanes), 1024);
        launch(packBatch, {dim3(padded), dim3(threads)}, stream, model_, staged_.data(), count_,
               groupSize_, batch_);
    }

    PartialSums score(const DeviceTiles& tiles, const Stream& stream) override {
        // Two groups in a block share the staging of a tile, if there is work enough to go round.
        const int allGroups = divideUp(count_, groupSize_);
        const bool busy = tiles.count * allGroups > device_.multiprocessors;
        int groups = busy && allGroups % 2 == 0 && fits(2 * groupSize_, 1) ? 2 : 1;
        if (getenv("GROUPS_"))
            groups = std::min(groups, atoi(getenv("GROUPS_")));
        const int columns = allGroups / groups;
        // Two small blocks on a multiprocessor hide each other's staging.
        const bool crowded = tiles.count * columns >= 2 * device_.multiprocessors;
        int residents = crowded && fits(groups * groupSize_, 2) ? 2 : 1;
        if (getenv("RES"))
            residents = std::min(residents, atoi(getenv("RES")));
        const int rows = std::clamp(residents * device_.multiprocessors / columns, 1, tiles.count);

        partial_.reserve(std::size_t{1} * rows * count_);
        const PartialSums partial{partial_.data(), rows, count_};
        const TensorLayout layout(model_, groups * groupSize_);
        launch(groupSize_ == largeGroup ? large_ : small_,
               {dim3(rows, columns), dim3(maxThreads / residents), layout.bytes()}, stream, tiles,
               batch_, layout, groups, partial);
        return partial;
    }

    [[nodiscard]] double speed() const override { return 2e11; }

private:
    [[nodiscard]] bool fits(int candidates, int residents) const {
        constexpr int reservedForEachBlock = 1024;
        return residents * (TensorLayout(model_, candidates).bytes() + reservedForEachBlock) <=
               device_.sharedMemory + reservedForEachBlock;
    }

    Device device_;
    Model model_;
    HalfRange range_;
    KernelFunction small_;
    KernelFunction large_;
    int count_ = 0;
    int groupSize_ = 0;
    TensorBatch batch_{};
    Buffer<float, Memory::Mapped> staged_;
    Buffer<float4> anchor_;
    Buffer<__half> differences_;
    Buffer<float> partial_;
};

} // namespace

std::unique_ptr<ScoringKernel> makeTensorKernel(const Device& device, const Model& model,
                                                HalfRange range) {
    if (TensorLayout(model, smallGroup).bytes() > device.sharedMemory)
        return nullptr;
    return std::make_unique<TensorKernel>(device, model, range);
}

} // namespace evofilter::cuda
