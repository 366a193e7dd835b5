// The pixels that one mask is scored on, cut into tiles.
#pragma once

#include "core/fitness/engine.h"
#include "core/fitness/problem.h"
#include "core/image/plane.h"

#include <functional>
#include <vector>

namespace evofilter {

/// One target plane and the planes that predict it, all of one size and without NaNs.
struct Sheet {
    std::vector<Plane> inputs{};
    Plane target{};
    /// How much each pixel counts. Empty if all count fully.
    Plane weight{};
    /// Added to the mask's output. Usually empty.
    Plane base{};
};

struct TrainingSet {
    Model model{};
    std::vector<Sheet> sheets{};
    /// For SSIM, each lies at least ssimReach from the edges of its sheet.
    /// Shuffled, so that any range of them is a fair sample. None has zero weight.
    std::vector<Tile> tiles{};
    /// The summed pixel weight of the tiles before each one, and lastly of all.
    std::vector<double> weightBefore{};

    [[nodiscard]] int parameters() const { return model.parameters(); }
    [[nodiscard]] TileRange allTiles() const { return {0, static_cast<int>(tiles.size())}; }
    /// What turns a Scorer's sum over `range` into a mean. Without weights, the number of pixels.
    [[nodiscard]] double weight(TileRange range) const {
        return weightBefore[range.first + range.count] - weightBefore[range.first];
    }
};

struct Tiling {
    int rows = Tile::maxHeight;
    /// This much is left out along each edge of a sheet.
    cv::Size margin{};
    int columns = Tile::maxWidth;
};

TrainingSet makeTrainingSet(const Model& model, std::vector<Sheet> sheets,
                            const Tiling& tiling = {});

/// Plain views of a set's sheets.
struct SheetViews {
    explicit SheetViews(const TrainingSet& set,
                        const std::function<PlaneView(const Plane&)>& view = &Plane::view);
    SheetViews(const SheetViews&) = delete;
    SheetViews& operator=(const SheetViews&) = delete;

    /// The inputs of all sheets, one sheet after another.
    std::vector<PlaneView> inputs;
    std::vector<SheetView> sheets;
};

} // namespace evofilter
