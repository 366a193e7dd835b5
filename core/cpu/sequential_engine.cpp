// The plainest engine: one thread, one candidate and one pixel at a time.
#include "core/base/error.h"
#include "core/cpu/cpu_engine.h"
#include "core/fitness/training_set.h"

namespace evofilter {
namespace {

template <Loss Kind>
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
                const SheetView& sheet = views_.sheets[tile.sheet];
                for (int y = tile.y; y < tile.y + tile.height; ++y)
                    for (int x = tile.x; x < tile.x + tile.width; ++x)
                        sum = addPixelLoss<Kind>(sum, set_.model, sheet, candidate, x, y);
            }
            sums[c] = sum;
        }
    }

private:
    const TrainingSet& set_;
    SheetViews views_;
};

class SequentialEngine final : public Engine {
public:
    [[nodiscard]] std::string name() const override { return "cpu"; }
    [[nodiscard]] std::string description() const override { return "CPU (sequential)"; }

    [[nodiscard]] std::unique_ptr<Scorer> makeScorer(const TrainingSet& set) const override {
        return withLoss(set.model.loss, [&](auto kind) -> std::unique_ptr<Scorer> {
            return std::make_unique<SequentialScorer<kind()>>(set);
        });
    }
};

} // namespace

std::unique_ptr<Engine> makeSequentialEngine() {
    return std::make_unique<SequentialEngine>();
}

} // namespace evofilter
