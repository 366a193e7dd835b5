// The engine that scores candidates on an NVIDIA GPU.
#include "cuda/cuda_engine.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/image/image.h"
#include "cuda/band_adder.h"
#include "cuda/cue_sums.h"
#include "cuda/deriver.h"
#include "cuda/device_set.h"
#include "cuda/kernels/row_adder.h"
#include "cuda/kernels/scoring_kernel.h"
#include "cuda/label_scorer.h"
#include "cuda/program_scorer.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace cuda {
namespace {

/// Centres the inputs, since FP16 is finest near zero. The offset is a whole 8-bit level and the
/// gain is 255 times a power of two, so that 8-bit samples stay exact.
HalfRange halfRangeOf(const TrainingSet& set) {
    double mean = 0;
    double reach = 1e-20;
    for (const Sheet& sheet : set.sheets) {
        for (const auto& [samples, scale] : sheet.inputs) {
            const Depth depth = depthOf(samples);
            const double peak =
                depth == Depth::Float32 ? cv::norm(samples, cv::NORM_INF) : nominalScale(depth);
            reach = std::max(reach, peak / scale);
            const int every = 1 + samples.rows / 64;
            const cv::Mat someRows(samples.rows / every, samples.cols, samples.type(), samples.data,
                                   every * samples.step);
            mean += cv::mean(someRows)[0] / scale;
        }
    }
    mean /= static_cast<double>(set.sheets.size()) * set.model.inputs;
    const double offset = std::round(255 * mean) / 255;
    return {.offset = static_cast<float>(offset),
            .gain =
                static_cast<float>(std::ldexp(255.0, -1 - std::ilogb(reach + std::abs(offset))))};
}

bool hasOnly8BitInputs(const TrainingSet& set) {
    return std::ranges::all_of(set.sheets, [](const Sheet& sheet) {
        return std::ranges::all_of(sheet.inputs, [](const Plane& input) {
            return depthOf(input.samples) == Depth::UInt8 && input.scale == 255;
        });
    });
}

void requireMethodFor(Loss loss, Method method) {
    if (loss == Loss::Ssim && needsGpu(method))
        throw UsageError("The method '{}' scores single pixels, so it cannot take the loss "
                         "'ssim'. Choose the method 'auto' or 'sbm'.",
                         nameOf(method));
}

std::unique_ptr<ScoringKernel> makeKernel(const Device& device, Method method,
                                          const TrainingSet& set) {
    requireMethodFor(set.model.loss, method);
    if (set.model.loss == Loss::Ssim)
        return makeSsimKernel(device, set.model, halfRangeOf(set), hasOnly8BitInputs(set));
    if (needsGpu(method))
        return makeGlobalMemoryKernel(method, set.model);
    if (device.units != CudaUnits::Fp32)
        if (auto kernel = makeTensorKernel(device, set.model, halfRangeOf(set)))
            return kernel;
    if (auto kernel = makeFp32Kernel(device, set.model))
        return kernel;
    return makeGlobalMemoryKernel(Method::BlockBased, set.model);
}

class CudaScorer final : public Scorer {
public:
    CudaScorer(const Device& device, Method method, const TrainingSet& set)
        : device_(device),
          parameters_(set.parameters()),
          stream_(device.units == CudaUnits::WarpgroupTensor),
          set_(set, stream_),
          kernel_(makeKernel(device, method, set)) {}

    void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
               const std::stop_token& stop) override {
        check(cudaSetDevice(device_.index));
        std::ranges::fill(sums, 0);
        for (std::size_t first = 0; first < sums.size(); first += maxBatch) {
            const std::size_t count = std::min(maxBatch, sums.size() - first);
            scoreBatch(candidates.subspan(first * parameters_, count * parameters_), tiles,
                       sums.subspan(first, count), stop);
        }
    }

    void setIdleWork(const std::function<void()>& work) override { idleWork_ = work; }

private:
    /// These bound the memory of a launch, and the length of its sums in FP32.
    static constexpr std::size_t maxBatch = 4096;
    static constexpr double maxLaunchTiles = 4096;

    void scoreBatch(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
                    const std::stop_token& stop) {
        const double tileWork =
            static_cast<double>(candidates.size()) * Tile::maxWidth * Tile::maxHeight;
        const double launchWork = maxLaunchSeconds * kernel_->speed() * device_.multiprocessors;
        const int launchTiles =
            static_cast<int>(std::clamp(launchWork / tileWork, 1.0, maxLaunchTiles));

        throwIfStopped(stop);
        kernel_->load(candidates, stream_);
        for (int done = 0; done < tiles.count; done += launchTiles) {
            const TileRange part{tiles.first + done, std::min(launchTiles, tiles.count - done)};
            adder_.start(kernel_->score(set_.tiles(part), stream_), stream_);
            idleWork_();
            adder_.addTo(sums, stream_);
            throwIfStopped(stop);
        }
    }

    Device device_;
    std::size_t parameters_;
    Stream stream_;
    DeviceSet set_;
    std::unique_ptr<ScoringKernel> kernel_;
    RowAdder adder_;
    std::function<void()> idleWork_ = [] {};
};

class CudaEngine final : public Engine {
public:
    explicit CudaEngine(const CudaOptions& options)
        : device_(openDevice(options.device)), method_(options.method), deriver_(device_) {
        device_.units = std::min(device_.units, options.bestUnits);
    }

    [[nodiscard]] std::string name() const override { return "cuda"; }
    [[nodiscard]] std::string description() const override { return device_.name; }

    [[nodiscard]] Grain grain() const override {
        return {Tile::maxHeight, device_.multiprocessors, 1e13};
    }

    [[nodiscard]] std::unique_ptr<Scorer> makeScorer(const TrainingSet& set) const override {
        check(cudaSetDevice(device_.index));
        return std::make_unique<CudaScorer>(device_, method_, set);
    }

    [[nodiscard]] std::unique_ptr<ProgramScorer>
    makeProgramScorer(const SwatchSet& set) const override {
        requireMethodFor(set.model.output.loss, method_);
        check(cudaSetDevice(device_.index));
        return cuda::makeProgramScorer(device_, method_, set);
    }

    [[nodiscard]] std::unique_ptr<Scorer> makeLabelScorer(const LabelSet& set) const override {
        check(cudaSetDevice(device_.index));
        return cuda::makeLabelScorer(device_, set);
    }

    [[nodiscard]] std::vector<std::int64_t> sumCues(const CueInputs& inputs) const override {
        check(cudaSetDevice(device_.index));
        return cuda::sumCues(inputs);
    }

    [[nodiscard]] std::vector<cv::Mat> derive(const Recipe& recipe, std::span<const Plane> bands,
                                              const std::stop_token& stop) const override {
        return deriver_.derive(recipe, bands, stop);
    }

    [[nodiscard]] BandMoments bandMoments(const Image& cube,
                                          const std::stop_token& stop) const override {
        check(cudaSetDevice(device_.index));
        return bandAdder_.momentsOf(cube, stop);
    }

private:
    Device device_;
    Method method_;
    mutable BandAdder bandAdder_;
    Deriver deriver_;
};

} // namespace
} // namespace cuda

std::unique_ptr<Engine> makeCudaEngine(const CudaOptions& options) {
    return std::make_unique<cuda::CudaEngine>(options);
}

} // namespace evofilter
