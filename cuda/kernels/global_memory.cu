// The three methods that read every pixel from global memory, again for each candidate. They are
// here to be compared with the sub-images method, and differ only in who owns what.
#include "cuda/kernels/common.cuh"
#include "cuda/kernels/scoring_kernel.h"

namespace evofilter::cuda {
namespace {

constexpr int tilePixels = Tile::maxWidth * Tile::maxHeight;
constexpr int threads = 512;
constexpr int blocksPerTile = tilePixels / threads;

/// `pixel` counts through whole tiles, so some are beyond the edge of a small one.
template <Loss Kind>
__device__ float addPixel(float sum, const DeviceTiles& job, const float* candidate,
                          unsigned pixel) {
    const Tile tile = job.tiles[pixel / tilePixels];
    const int x = pixel % Tile::maxWidth;
    const int y = pixel % tilePixels / Tile::maxWidth;
    if (x >= tile.width || y >= tile.height)
        return sum;
    return addPixelLoss<Kind>(sum, job.model, job.sheets[tile.sheet], candidate, tile.x + x,
                              tile.y + y);
}

__device__ void storeBlockSum(float sum, float& out) {
    __shared__ float warpSums[threads / warpLanes];
    sum = sumOverWarp(sum);
    if (laneIndex() == 0)
        warpSums[threadIdx.x / warpLanes] = sum;
    __syncthreads();
    sum = sumOverWarp(laneIndex() < threads / warpLanes ? warpSums[laneIndex()] : 0);
    if (threadIdx.x == 0)
        out = sum;
}

/// A thread owns one pixel of one candidate. The direct method launches this once for each
/// candidate, and the population-based one once for all.
template <Loss Kind>
__global__ void __launch_bounds__(threads, 2)
    threadPerPixel(DeviceTiles job, const float* candidates, int first, PartialSums partial) {
    const std::size_t candidate = first + blockIdx.x;
    const float sum = addPixel<Kind>(0, job, candidates + candidate * job.model.parameters(),
                                     blockIdx.y * threads + threadIdx.x);
    storeBlockSum(sum, partial.at(blockIdx.y, candidate));
}

/// A block owns one candidate, whose weights it keeps in shared memory, and strides over the image.
template <Loss Kind>
__global__ void __launch_bounds__(threads, 2)
    blockPerCandidate(DeviceTiles job, const float* candidates, PartialSums partial) {
    extern __shared__ float weights[];
    const std::size_t parameters = job.model.parameters();
    for (unsigned i = threadIdx.x; i < parameters; i += threads)
        weights[i] = candidates[blockIdx.x * parameters + i];
    __syncthreads();
    float sum = 0;
    for (int pixel = threadIdx.x; pixel < job.count * tilePixels; pixel += threads)
        sum = addPixel<Kind>(sum, job, weights, pixel);
    storeBlockSum(sum, partial.at(0, blockIdx.x));
}

template <Loss Kind>
class GlobalMemoryKernel final : public ScoringKernel {
public:
    GlobalMemoryKernel(Method method, const Model& model)
        : method_(method), parameters_(model.parameters()) {}

    void load(std::span<const float> candidates, const Stream& stream) override {
        count_ = static_cast<int>(candidates.size() / parameters_);
        candidates_.assign(candidates, stream);
    }

    PartialSums score(const DeviceTiles& tiles, const Stream& stream) override {
        const unsigned rows = method_ == Method::BlockBased ? 1 : tiles.count * blocksPerTile;
        partial_.reserve(std::size_t{rows} * count_);
        const PartialSums partial{partial_.data(), static_cast<int>(rows), count_};
        const float* candidates = candidates_.data();
        if (method_ == Method::Direct) {
            for (int c = 0; c < count_; ++c)
                launch(threadPerPixel<Kind>, {{1, rows}, threads}, stream, tiles, candidates, c,
                       partial);
        } else if (method_ == Method::PopulationBased) {
            launch(threadPerPixel<Kind>, {dim3(count_, rows), threads}, stream, tiles, candidates,
                   0, partial);
        } else {
            allowSharedMemory(blockPerCandidate<Kind>, weightBytes());
            launch(blockPerCandidate<Kind>, {dim3(count_), threads, weightBytes()}, stream, tiles,
                   candidates, partial);
        }
        return partial;
    }

    [[nodiscard]] double speed() const override { return 1e10; }

private:
    [[nodiscard]] int weightBytes() const { return parameters_ * static_cast<int>(sizeof(float)); }

    Method method_;
    int parameters_;
    int count_ = 0;
    Buffer<float> candidates_;
    Buffer<float> partial_;
};

} // namespace

std::unique_ptr<ScoringKernel> makeGlobalMemoryKernel(Method method, const Model& model) {
    return withLoss(model.loss, [&](auto kind) -> std::unique_ptr<ScoringKernel> {
        return std::make_unique<GlobalMemoryKernel<decltype(kind)::value>>(method, model);
    });
}

} // namespace evofilter::cuda
