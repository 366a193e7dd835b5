// The sub-images method in FP32, for GPUs without usable tensor cores and for the largest masks.
#include "cuda/kernels/scoring_kernel.h"
#include "cuda/kernels/sub_image.cuh"

namespace evofilter::cuda {
namespace {

constexpr int threads = 256;
/// How many candidates a warp scores at once.
constexpr int bundle = 8;

/// A block owns a candidate. Those beyond the batch are zero, to fill the last bundle.
__global__ void padWeights(Model model, const float* candidates, int count, float4* padded) {
    const WindowShape shape(model);
    const float* candidate = candidates + std::size_t{blockIdx.x} * model.parameters();
    auto* out = reinterpret_cast<float*>(padded + std::size_t{blockIdx.x} * shape.weightQuads());
    for (int i = threadIdx.x; i < 4 * shape.weightQuads(); i += blockDim.x)
        out[i] = static_cast<int>(blockIdx.x) < count ? shape.paddedWeight(candidate, i) : 0;
}

template <Loss Kind>
__device__ void scoreBundle(const Model& model, const float4* window, const QuadTargets* targets,
                            int quads, const float4* weights, float (&sums)[bundle]) {
    for (int quad = laneIndex(); quad < quads; quad += warpLanes) {
        float outputs[bundle][4];
        correlateQuad(WindowShape(model), window, quad, weights, outputs);
        const QuadTargets wanted = targets[quad];
        for (int i = 0; i < 4; ++i) {
            for (int c = 0; c < bundle; ++c) {
                const float output =
                    fminf(fmaxf(outputs[c][i] + wanted.base[i], model.low), model.high);
                sums[c] =
                    scalar::addLoss<Kind>(sums[c], (output - wanted.target[i]) * wanted.weight[i]);
            }
        }
    }
}

/// A block owns every gridDim.x-th tile, a warp some bundles of candidates, and a lane every 32nd
/// quad of pixels.
template <Loss Kind>
__global__ void __launch_bounds__(threads, 2)
    scoreSubImages(DeviceTiles job, const float4* __restrict__ weights, PartialSums partial) {
    extern __shared__ float4 window[];
    const WindowShape shape(job.model);
    auto* targets = reinterpret_cast<QuadTargets*>(window + shape.quads());

    for (int t = blockIdx.x; t < job.count; t += gridDim.x) {
        const Tile tile = job.tiles[t];
        const SheetView& sheet = job.sheets[tile.sheet];
        stageWindow(job.model, sheet, tile, window);
        for (int quad = threadIdx.x; quad < quadsPerTile; quad += threads) {
            QuadTargets wanted = loadTargets(sheet, tile, quad);
            for (float& weight : wanted.weight)
                weight = scalar::errorFactor<Kind>(weight);
            targets[quad] = wanted;
        }
        __syncthreads();

        for (int first = (blockIdx.y * warpCount() + warpIndex()) * bundle;
             first < partial.candidates; first += gridDim.y * warpCount() * bundle) {
            float sums[bundle] = {};
            scoreBundle<Kind>(job.model, window, targets, tile.height * quadsPerRow,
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
    return static_cast<int>(WindowShape(model).quads() * sizeof(float4) +
                            quadsPerTile * sizeof(QuadTargets));
}

template <Loss Kind>
class Fp32Kernel final : public ScoringKernel {
public:
    Fp32Kernel(const Device& device, const Model& model)
        : model_(model), blocks_(2 * device.multiprocessors) {
        allowSharedMemory(scoreSubImages<Kind>, device.sharedMemory);
    }

    void load(std::span<const float> candidates, const Stream& stream) override {
        count_ = static_cast<int>(candidates.size() / model_.parameters());
        const std::size_t padded = roundUp(count_, bundle);
        candidates_.assign(candidates, stream);
        weights_.reserve(padded * WindowShape(model_).weightQuads());
        launch(padWeights, {dim3(padded), threads}, stream, model_, candidates_.data(), count_,
               weights_.data());
    }

    PartialSums score(const DeviceTiles& tiles, const Stream& stream) override {
        // With few tiles, the candidates are divided among blocks too.
        const int rows = std::min(tiles.count, blocks_);
        const int shares = std::min(blocks_ / rows, divideUp(count_, bundle * threads / warpLanes));
        partial_.reserve(std::size_t{1} * rows * count_);
        const PartialSums partial{partial_.data(), rows, count_};
        launch(scoreSubImages<Kind>, {dim3(rows, shares), threads, sharedBytes(model_)}, stream,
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
    return withLoss(model.loss, [&](auto kind) -> std::unique_ptr<ScoringKernel> {
        return std::make_unique<Fp32Kernel<decltype(kind)::value>>(device, model);
    });
}

} // namespace evofilter::cuda
