// Scores classifiers on the GPU.
#include "cuda/label_scorer.h"

#include "core/base/error.h"
#include "cuda/kernels/label_kernel.h"
#include "cuda/kernels/row_adder.h"

namespace evofilter::cuda {
namespace {

class CudaLabelScorer final : public Scorer {
public:
    CudaLabelScorer(Device device, const LabelSet& set)
        : device_(std::move(device)),
          model_(set.model),
          stream_(false),
          tiles_({set.tiles[0], set.tiles.total()}, stream_) {}

    void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
               const std::stop_token& stop) override {
        check(cudaSetDevice(device_.index));
        candidates_.assign(candidates, stream_);
        const int columns = static_cast<int>(sums.size());
        const int perLaunch = piecesPerLaunch(
            device_, 1.0 * candidates.size() * LabelModel::tilePixels / speed, columns);
        std::ranges::fill(sums, 0);
        for (int done = 0; done < tiles.count; done += perLaunch) {
            throwIfStopped(stop);
            const int rows = std::min(perLaunch, tiles.count - done);
            partial_.reserve(std::size_t{1} * rows * columns);
            const PartialSums partial{partial_.data(), rows, columns};
            launchLabelKernel(
                model_, tiles_.data() + std::size_t{1} * (tiles.first + done) * model_.tileSize(),
                candidates_.data(), partial, stream_);
            adder_.start(partial, stream_);
            adder_.addTo(sums, stream_);
        }
    }

private:
    /// Roughly, the multiplications of one multiprocessor in a second.
    static constexpr double speed = 2e10;

    Device device_;
    LabelModel model_;
    Stream stream_;
    Buffer<float> tiles_;
    Buffer<float> candidates_;
    Buffer<float> partial_;
    RowAdder adder_;
};

} // namespace

std::unique_ptr<Scorer> makeLabelScorer(const Device& device, const LabelSet& set) {
    return std::make_unique<CudaLabelScorer>(device, set);
}

} // namespace evofilter::cuda
