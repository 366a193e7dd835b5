// The plainest engine: one thread, one candidate and one pixel at a time.
#include "core/base/error.h"
#include "core/cpu/cpu_engine.h"
#include "core/cpu/program_scorer.h"
#include "core/fitness/engine_wrapper.h"
#include "core/fitness/ssim.h"
#include "core/fitness/training_set.h"

namespace evofilter {
namespace {

template <Loss Kind>
double sumPixelLosses(const Model& model, const SheetView& sheet, const Tile& tile,
                      const float* candidate) {
    double sum = 0;
    for (int y = tile.y; y < tile.y + tile.height; ++y)
        for (int x = tile.x; x < tile.x + tile.width; ++x)
            sum = addPixelLoss<Kind>(sum, model, sheet, candidate, x, y);
    return sum;
}

/// The sum of every whole window, first along the rows and then down the columns.
cv::Mat1d windowSums(const cv::Mat1d& values) {
    cv::Mat1d across(values.rows, values.cols - 2 * ssimReach);
    cv::Mat1d sums(values.rows - 2 * ssimReach, across.cols);
    const auto fill = [](cv::Mat1d& out, const cv::Mat1d& in, cv::Point step) {
        for (int y = 0; y < out.rows; ++y) {
            for (int x = 0; x < out.cols; ++x) {
                double sum[1];
                scalar::slideWindow([&](int tap) { return in(cv::Point(x, y) + tap * step); }, sum);
                out(y, x) = sum[0];
            }
        }
    };
    fill(across, values, {1, 0});
    fill(sums, across, {0, 1});
    return sums;
}

double sumSsimLosses(const Model& model, const SheetView& sheet, const Tile& tile,
                     const float* candidate) {
    const Tile halo = withSsimHalo(tile);
    const SsimUnits units(model, sheet, tile);
    cv::Mat1d target(halo.height, halo.width);
    cv::Mat1d error(halo.height, halo.width);
    for (int y = 0; y < halo.height; ++y) {
        for (int x = 0; x < halo.width; ++x) {
            target(y, x) = units.of<double>(sheet.target.at(halo.x + x, halo.y + y));
            error(y, x) =
                units.of(outputAt<double>(model, sheet, candidate, halo.x + x, halo.y + y)) -
                target(y, x);
        }
    }
    const cv::Mat1d targetSum = windowSums(target);
    const cv::Mat1d targetSquares = windowSums(target.mul(target));
    const std::array sums{windowSums(error), windowSums(error.mul(error)),
                          windowSums(error.mul(target))};
    double sum = 0;
    for (int y = 0; y < tile.height; ++y)
        for (int x = 0; x < tile.width; ++x)
            sum += sheet.weightAt(tile.x + x, tile.y + y) *
                   scalar::ssimLoss({sums[0](y, x), sums[1](y, x), sums[2](y, x)},
                                    scalar::ssimTarget(targetSum(y, x), targetSquares(y, x)),
                                    double{units.origin} * units.gain);
    return sum;
}

template <auto SumLosses>
class SequentialScorer final : public Scorer {
public:
    explicit SequentialScorer(const TrainingSet& set) : set_(set), views_(set) {}

    void score(std::span<const float> candidates, TileRange tiles, std::span<double> sums,
               const std::stop_token& stop) override {
        for (std::size_t c = 0; c < sums.size(); ++c) {
            const float* candidate = &candidates[c * set_.parameters()];
            double sum = 0;
            for (const Tile& tile : std::span(set_.tiles).subspan(tiles.first, tiles.count)) {
                throwIfStopped(stop);
                sum += SumLosses(set_.model, views_.sheets[tile.sheet], tile, candidate);
            }
            sums[c] = sum;
        }
    }

private:
    const TrainingSet& set_;
    SheetViews views_;
};

class SequentialEngine final : public EngineWrapper {
public:
    SequentialEngine() : EngineWrapper(makeCpuEngine()) {}

    [[nodiscard]] std::string description() const override { return "CPU (sequential)"; }

    [[nodiscard]] std::unique_ptr<Scorer> makeScorer(const TrainingSet& set) const override {
        if (set.model.loss == Loss::Ssim)
            return std::make_unique<SequentialScorer<sumSsimLosses>>(set);
        return withLoss(set.model.loss, [&](auto kind) -> std::unique_ptr<Scorer> {
            return std::make_unique<SequentialScorer<sumPixelLosses<kind()>>>(set);
        });
    }

    [[nodiscard]] std::unique_ptr<ProgramScorer>
    makeProgramScorer(const SwatchSet& set) const override {
        return makeSequentialProgramScorer(set);
    }
};

} // namespace

std::unique_ptr<Engine> makeSequentialEngine() {
    return std::make_unique<SequentialEngine>();
}

} // namespace evofilter
