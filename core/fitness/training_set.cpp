// The pixels that one mask is scored on, cut into tiles.
#include "core/fitness/training_set.h"

#include "core/numeric/bulk_random.h"
#include "core/numeric/split_mix.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

std::vector<Tile> cutIntoTiles(const std::vector<Sheet>& sheets, const Tiling& tiling) {
    std::vector<Tile> tiles;
    for (int sheet = 0; sheet < std::ssize(sheets); ++sheet) {
        const cv::Size end = sheets[sheet].target.samples.size() - tiling.margin;
        for (int y = tiling.margin.height; y < end.height; y += tiling.rows)
            for (int x = tiling.margin.width; x < end.width; x += tiling.columns)
                tiles.push_back({sheet, x, y, std::min(tiling.columns, end.width - x),
                                 std::min(tiling.rows, end.height - y)});
    }
    return tiles;
}

double weightOf(const Tile& tile, const Plane& weight) {
    const cv::Rect area(tile.x, tile.y, tile.width, tile.height);
    return weight.empty() ? area.area() : cv::sum(weight.samples(area))[0] / weight.scale;
}

} // namespace

TrainingSet makeTrainingSet(const Model& model, std::vector<Sheet> sheets, const Tiling& tiling) {
    TrainingSet set{.model = model, .sheets = std::move(sheets), .weightBefore = {0}};
    std::vector<Tile> tiles = cutIntoTiles(set.sheets, tiling);
    shuffle(tiles, BulkRandom(0));
    for (const Tile& tile : tiles) {
        if (const double weight = weightOf(tile, set.sheets[tile.sheet].weight); weight > 0) {
            set.tiles.push_back(tile);
            set.weightBefore.push_back(set.weightBefore.back() + weight);
        }
    }
    return set;
}

SheetViews::SheetViews(const TrainingSet& set, const std::function<PlaneView(const Plane&)>& view) {
    inputs.reserve(set.sheets.size() * set.model.inputs); // the sheets point into it
    for (const Sheet& sheet : set.sheets) {
        sheets.push_back({view(sheet.target), view(sheet.weight), view(sheet.base),
                          inputs.data() + inputs.size()});
        for (const Plane& input : sheet.inputs)
            inputs.push_back(view(input));
    }
}

} // namespace evofilter
