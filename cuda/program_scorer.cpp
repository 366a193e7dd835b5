// Scores programs on the GPU.
#include "cuda/program_scorer.h"

#include "core/base/error.h"
#include "cuda/kernels/program_kernels.h"
#include "cuda/kernels/row_adder.h"

#include <algorithm>

namespace evofilter::cuda {
namespace {

struct Interpreter {
    void (*launch)(const ProgramJob&, const Device&, const Stream&);
    /// Roughly how many instructions one multiprocessor gets through in a second.
    double speed;
};

Interpreter interpreterFor(Method method, Loss loss) {
    if (loss == Loss::Ssim)
        return {launchSsimInterpreter, 5e9};
    if (method == Method::PopulationBased)
        return {launchThreadInterpreter, 3e8};
    if (method == Method::BlockBased)
        return {launchBlockInterpreter, 3e9};
    return {launchWarpInterpreter, 5e10};
}

class CudaProgramScorer final : public ProgramScorer {
public:
    CudaProgramScorer(Device device, Method method, const SwatchSet& set)
        : device_(std::move(device)),
          method_(method),
          model_(set.model),
          stream_(false),
          swatches_({set.swatches[0], set.swatches.total()}, stream_) {}

    void load(std::span<const Program> programs) override {
        check(cudaSetDevice(device_.index));
        batch_.compile(programs, model_.layout, model_.inputBound);
        code_.assign(batch_.instructions(), stream_);
        extents_.assign(batch_.extents(), stream_);
    }

    void measure(TileRange swatches, std::span<double> sums, const std::stop_token& stop) override {
        run(interpreterFor(method_, Loss::Mse), nullptr, swatches, sums, stop);
    }

    void score(std::span<const Scaling> scalings, TileRange swatches, std::span<double> sums,
               const std::stop_token& stop) override {
        scalings_.assign(scalings, stream_);
        run(interpreterFor(method_, model_.output.loss), scalings_.data(), swatches, sums, stop);
    }

private:
    void run(const Interpreter& interpreter, const Scaling* scalings, TileRange swatches,
             std::span<double> sums, const std::stop_token& stop) {
        ProgramJob job{.model = model_,
                       .code = code_.data(),
                       .extents = extents_.data(),
                       .programs = batch_.count(),
                       .scalings = scalings};
        const int columns = static_cast<int>(sums.size());
        const double swatchWork = 1.0 * std::ssize(batch_.instructions()) * model_.layout.pixels();
        const int perLaunch = piecesPerLaunch(device_, swatchWork / interpreter.speed,
                                              columns * job.bandsPerSwatch());

        std::ranges::fill(sums, 0);
        for (int done = 0; done < swatches.count; done += perLaunch) {
            throwIfStopped(stop);
            job.swatches =
                swatches_.data() + std::size_t{1} * (swatches.first + done) * model_.layout.size;
            job.swatchCount = std::min(perLaunch, swatches.count - done);
            const int rows = job.swatchCount * job.bandsPerSwatch();
            partial_.reserve(std::size_t{1} * rows * columns);
            job.sums = {partial_.data(), rows, columns};
            interpreter.launch(job, device_, stream_);
            adder_.start(job.sums, stream_);
            adder_.addTo(sums, stream_);
        }
    }

    Device device_;
    Method method_;
    SwatchModel model_;
    Stream stream_;
    Buffer<float> swatches_;
    CodeBatch batch_;
    Buffer<Instruction> code_;
    Buffer<CodeBatch::Extent> extents_;
    Buffer<Scaling> scalings_;
    Buffer<float> partial_;
    RowAdder adder_;
};

} // namespace

std::unique_ptr<ProgramScorer> makeProgramScorer(const Device& device, Method method,
                                                 const SwatchSet& set) {
    return std::make_unique<CudaProgramScorer>(device, method, set);
}

} // namespace evofilter::cuda
