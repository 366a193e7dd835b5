// The sub-images method in FP32, for GPUs without usable tensor cores and for the largest masks.
#include "cuda/kernels/pixel_terms.cuh"
#include "cuda/kernels/scoring_kernel.h"

namespace evofilter::cuda {
namespace {

constexpr int threads = 256;
/// A lane keeps the outputs of this many candidates, on this many rows of a quad, in registers.
constexpr int bundle = 8;
constexpr int rows = 2;

/// A block owns a bundle. Candidates beyond the batch are zero.
__global__ void padWeights(Model model, const float* candidates, int count, float4* padded) {
    const WindowShape shape(model);
    const int quads = bundle * shape.weightQuads();
    for (int i = threadIdx.x; i < quads; i += blockDim.x) {
        const std::size_t c = blockIdx.x * bundle + i % bundle;
        padded[std::size_t{blockIdx.x} * quads + i] =
            c < count ? shape.paddedWeights(candidates + c * model.parameters(), i / bundle)
                      : float4{};
    }
}

template <typename PixelLoss>
__device__ void scoreBundle(const Model& model, const float4* window, const PixelTerms& terms,
                            const PixelLoss& loss, int height, const float4* weights,
                            float (&sums)[bundle]) {
    const int lane = laneIndex();
    for (int y = lane / quadsPerRow * rows; y < height; y += warpLanes / quadsPerRow * rows) {
        const int quad = y * quadsPerRow + lane % quadsPerRow;
        float outputs[bundle][rows][4];
        correlateQuads(WindowShape(model), window, quad, weights, outputs);
        for (int r = 0; r < rows; ++r) {
            const int place = PixelTerms::place(quad) + r * quadsPerRow;
            float offset[4];
            float factor[4];
            float target[4];
            unpack(terms.offset[place], offset);
            unpack(terms.factor[place], factor);
            unpack(terms.target[place], target);
            for (int i = 0; i < 4; ++i)
                for (int c = 0; c < bundle; ++c)
                    sums[c] = loss.add(sums[c], outputs[c][r][i], offset[i], factor[i], target[i]);
        }
    }
}

/// A block owns every gridDim.x-th tile, a warp some bundles of candidates, and a lane one column
/// of quads in every other pair of rows.
template <typename PixelLoss>
__global__ void __launch_bounds__(threads, 2)
    scoreInFp32(DeviceTiles job, const float4* __restrict__ weights, PartialSums partial) {
    extern __shared__ float4 window[];
    const WindowShape shape(job.model);
    PixelTerms& terms = *reinterpret_cast<PixelTerms*>(window + shape.quads());
    const PixelLoss loss(job.model, 1);

    for (int t = blockIdx.x; t < job.count; t += gridDim.x) {
        const Tile tile = job.tiles[t];
        const SheetView& sheet = job.sheets[tile.sheet];
        stageWindow(job.model, sheet, tile, window);
        for (int quad = threadIdx.x; quad < quadsPerTile; quad += threads)
            loss.stage(terms, tile, quad, loadTargets(sheet, tile, quad), {});
        __syncthreads();

        for (int first = (blockIdx.y * warpCount() + warpIndex()) * bundle;
             first < partial.candidates; first += gridDim.y * warpCount() * bundle) {
            float sums[bundle] = {};
            scoreBundle(job.model, window, terms, loss, tile.height,
                        weights + std::size_t{1} * first * shape.weightQuads(), sums);
            for (int c = 0; c < bundle; ++c) {
                const float sum = sumOverWarp(sums[c]);
                if (laneIndex() == c && first + c < partial.candidates) {
                    float& total = partial.at(blockIdx.x, first + c);
                    total = t < static_cast<int>(gridDim.x) ? sum : total + sum;
                }
            }
        }
        __syncthreads();
    }
}

int sharedBytes(const Model& model) {
    return static_cast<int>(WindowShape(model).quads() * sizeof(float4) + sizeof(PixelTerms));
}

template <typename PixelLoss>
class Fp32Kernel final : public ScoringKernel {
public:
    Fp32Kernel(const Device& device, const Model& model)
        : model_(model), blocks_(2 * device.multiprocessors) {
        allowSharedMemory(scoreInFp32<PixelLoss>, device.sharedMemory);
    }

    void load(std::span<const float> candidates, const Stream& stream) override {
        count_ = static_cast<int>(candidates.size() / model_.parameters());
        const std::size_t padded = roundUp(count_, bundle);
        candidates_.assign(candidates, stream);
        weights_.reserve(padded * WindowShape(model_).weightQuads());
        launch(padWeights, {dim3(padded / bundle), threads}, stream, model_, candidates_.data(),
               count_, weights_.data());
    }

    PartialSums score(const DeviceTiles& tiles, const Stream& stream) override {
        // With few tiles, the candidates are divided among blocks too.
        const int blocks = std::min(tiles.count, blocks_);
        const int shares =
            std::min(blocks_ / blocks, divideUp(count_, bundle * threads / warpLanes));
        partial_.reserve(std::size_t{1} * blocks * count_);
        const PartialSums partial{partial_.data(), blocks, count_};
        launch(scoreInFp32<PixelLoss>, {dim3(blocks, shares), threads, sharedBytes(model_)}, stream,
               tiles, weights_.data(), partial);
        return partial;
    }

    [[nodiscard]] double speed() const override { return 5e10; }

private:
    Model model_;
    int blocks_;
    int count_ = 0;
    Buffer<float> candidates_;
    Buffer<float4> weights_;
    Buffer<float> partial_;
};

} // namespace

std::unique_ptr<ScoringKernel> makeFp32Kernel(const Device& device, const Model& model) {
    if (sharedBytes(model) > device.sharedMemory)
        return nullptr;
    return withPixelLoss(model, [&](auto loss) -> std::unique_ptr<ScoringKernel> {
        return std::make_unique<Fp32Kernel<typename decltype(loss)::type>>(device, model);
    });
}

} // namespace evofilter::cuda
