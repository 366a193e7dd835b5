// Cuts the swatches that programs are scored on from pairs of images.
#include "core/learn/program/swatches.h"

#include "core/apply/swatch_maker.h"
#include "core/base/error.h"

#include <opencv2/core.hpp>
#include <tbb/parallel_for.h>

namespace evofilter {
namespace {

constexpr std::size_t mostBytes = std::size_t{256} << 20U;

/// A tile's pixels lie `inset` from the swatch's corner, and no others have weight.
void stageTargets(const Sheet& sheet, const Tile& tile, int inset, int rows, float* swatch) {
    constexpr int width = SwatchLayout::width;
    readWindow(sheet.target.view(), {tile.x - inset, tile.y - inset, width, rows},
               Border::Replicate, swatch, width);
    cv::Mat1f weights(rows, width, swatch + rows * width);
    weights = 0;
    cv::Mat1f own = weights({inset, inset, tile.width, tile.height});
    if (sheet.weight.empty())
        own = 1;
    else
        readWindow(sheet.weight.view(), {tile.x, tile.y, tile.width, tile.height}, Border::Zero,
                   own[0], width);
}

/// Where most targets are at the limits, as after a threshold, the limits are what is wanted.
bool isMostlyClipped(const SwatchSet& set) {
    const int pixels = set.model.layout.pixels();
    const cv::Mat targets =
        set.swatches.rowRange(0, std::min(set.swatches.rows, 256)).colRange(0, pixels);
    const cv::Mat inside = (targets > set.model.fitAbove) & (targets < set.model.fitBelow);
    return cv::countNonZero(inside) < static_cast<int>(targets.total()) / 8;
}

} // namespace

SwatchSet cutSwatches(const Filter& frame, const Model& model, const Reaches& inputs,
                      std::span<const SwatchSource> sources, cv::Size margin,
                      const std::stop_token& stop) {
    const int inset = model.loss == Loss::Ssim ? ssimReach : 0;
    const SwatchLayout layout(inputs, inset > 0 ? ssimSwatchRows : SwatchLayout::bandRows);
    std::vector<Sheet> sheets;
    for (const SwatchSource& source : sources)
        sheets.push_back(source.sheet);
    const TrainingSet tiled = makeTrainingSet(model, std::move(sheets),
                                              {.rows = layout.rows - 2 * inset,
                                               .margin = margin + cv::Size(inset, inset),
                                               .columns = SwatchLayout::width - 2 * inset});
    const int count =
        static_cast<int>(std::min(tiled.tiles.size(), mostBytes / (layout.size * sizeof(float))));

    SwatchSet set{
        .model = {layout,
                  {.loss = model.loss,
                   .low = model.low,
                   .high = model.high,
                   .dataRange = model.dataRange}},
        .swatches = cv::Mat1f(count, layout.size),
        .weightBefore = {tiled.weightBefore.begin(), tiled.weightBefore.begin() + count + 1}};
    std::vector<double> bounds(count);
    tbb::parallel_for(0, count, [&](int index) {
        if (stop.stop_requested())
            return;
        const Tile& tile = tiled.tiles[index];
        const auto& [sheet, source, output] = sources[tile.sheet];
        cv::Mat1f swatch = set.swatches.row(index);
        swatch = 0;
        SwatchMaker(frame, source, output, layout)
            .make({tile.x - inset, tile.y - inset}, swatch[0]);
        bounds[index] = cv::norm(swatch, cv::NORM_INF);
        stageTargets(sheet, tile, inset, layout.rows, swatch[0]);
    });
    throwIfStopped(stop);
    if (count == 0)
        return set;

    set.model.inputBound = static_cast<float>(std::ranges::max(bounds));
    if (model.clips()) {
        const float hair = 1e-6F * model.dataRange;
        set.model.fitAbove = model.low + hair;
        set.model.fitBelow = model.high - hair;
        if (isMostlyClipped(set))
            set.model.fitAbove = -(set.model.fitBelow = std::numeric_limits<float>::infinity());
    }
    return set;
}

} // namespace evofilter
