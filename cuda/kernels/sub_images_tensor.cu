// Shapes and launches the tensor-core kernel.
#include "cuda/kernels/scoring_kernel.h"
#include "cuda/kernels/sub_images_tensor.cuh"

#include <algorithm>

namespace evofilter::cuda {
namespace {

constexpr int smallGroup = 64;
constexpr int largeGroup = 128;

using KernelFunction = void (*)(DeviceTiles, TensorBatch, TensorLayout, int, PartialSums);

template <int N>
KernelFunction kernelFor(CudaUnits units, const Model& model) {
    return withPixelLoss(model, [&](auto loss) -> KernelFunction {
        using PixelLoss = typename decltype(loss)::type;
        return units == CudaUnits::WarpgroupTensor
                   ? scoreOnTensorCores<CudaUnits::WarpgroupTensor, N, PixelLoss>
                   : scoreOnTensorCores<CudaUnits::WarpTensor, N, PixelLoss>;
    });
}

/// Unlike a copy by the driver, this can overlap with the start of the next kernel.
__global__ void copyFromHost(const float4* in, int count, float4* out) {
    releaseNextKernel();
    if (const int i = blockIdx.x * blockDim.x + threadIdx.x; i < count)
        out[i] = in[i];
}

class TensorKernel final : public ScoringKernel {
public:
    TensorKernel(const Device& device, const Model& model, HalfRange range)
        : device_(device),
          model_(model),
          packer_(model, range),
          batch_{nullptr, nullptr, range, 0},
          small_(kernelFor<smallGroup>(device.units, model)),
          large_(kernelFor<largeGroup>(device.units, model)) {
        allowSharedMemory(small_, device.sharedMemory);
        allowSharedMemory(large_, device.sharedMemory);
    }

    void load(std::span<const float> candidates, const Stream& stream) override {
        count_ = static_cast<int>(candidates.size() / model_.parameters());
        groupSize_ = count_ > smallGroup && fits(largeGroup, 1) ? largeGroup : smallGroup;
        const WindowShape shape(model_);
        const int anchorPlace = roundUp(count_, groupSize_) * stepsOf(model_) * stepTaps / 8;
        const int quads = anchorPlace + shape.weightQuads();
        onHost_.reserve(quads);
        onDevice_.reserve(quads);

        batch_.differences = onDevice_.data();
        batch_.anchor = onDevice_.data() + anchorPlace;
        batch_.unit =
            packer_.pack(candidates, groupSize_, reinterpret_cast<std::uint16_t*>(onHost_.data()));
        for (int quad = 0; quad < shape.weightQuads(); ++quad)
            onHost_.data()[anchorPlace + quad] = shape.paddedWeights(candidates.data(), quad);
        constexpr int threads = 128;
        launch(copyFromHost, {dim3(divideUp(quads, threads)), threads}, stream, onHost_.data(),
               quads, onDevice_.data());
    }

    PartialSums score(const DeviceTiles& tiles, const Stream& stream) override {
        // Two groups in a block share the staging of a tile, if there is work enough to go round.
        const int allGroups = divideUp(count_, groupSize_);
        const bool busy = tiles.count * allGroups > device_.multiprocessors;
        const int groups = busy && allGroups % 2 == 0 && fits(2 * groupSize_, 1) ? 2 : 1;
        const int columns = allGroups / groups;
        // Two small blocks on a multiprocessor hide each other's staging.
        const bool crowded = tiles.count * columns >= 2 * device_.multiprocessors;
        const int residents = crowded && fits(groups * groupSize_, 2) ? 2 : 1;
        const int rows = std::clamp(residents * device_.multiprocessors / columns, 1, tiles.count);

        partial_.reserve(std::size_t{1} * rows * count_);
        const PartialSums partial{partial_.data(), rows, count_};
        const TensorLayout layout(model_, groups * groupSize_);
        launch(groupSize_ == largeGroup ? large_ : small_,
               {dim3(rows, columns), dim3(maxTensorThreads / residents), layout.bytes(),
                Begins::Early},
               stream, tiles, batch_, layout, groups, partial);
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
    HalfPacker packer_;
    TensorBatch batch_;
    KernelFunction small_;
    KernelFunction large_;
    int count_ = 0;
    int groupSize_ = 0;
    /// The differences, then the anchor.
    Buffer<float4, Memory::Mapped> onHost_;
    Buffer<float4> onDevice_;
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
