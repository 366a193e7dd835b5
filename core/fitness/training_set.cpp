// The pixels that one mask is scored on, cut into tiles.
#include "core/fitness/training_set.h"

#include "core/numeric/random.h"

#include <opencv2/core.hpp>

namespace evofilter {
namespace {

std::vector<Tile> cutIntoTiles(const std::vector<Sheet>& sheets, int rows) {
    std::vector<Tile> tiles;
    for (int sheet = 0; sheet < std::ssize(sheets); ++sheet) {
        const cv::Size size = sheets[sheet].target.samples.size();
        for (int y = 0; y < size.height; y += rows)
            for (int x = 0; x < size.width; x += Tile::maxWidth)
                tiles.push_back({sheet, x, y, std::min(Tile::maxWidth, size.width - x),
                                 std::min(rows, size.height - y)});
    }
    return tiles;
}

/// Not std::shuffle, whose result differs between standard libraries.
void shuffle(std::vector<Tile>& tiles) {
    Random random(0);
    for (auto count = static_cast<int>(tiles.size()); count > 1; --count)
        std::swap(tiles[count - 1], tiles[random.below(count)]);
}

double weightOf(const Tile& tile, const Plane& weight) {
    const cv::Rect area(tile.x, tile.y, tile.width, tile.height);
    return weight.empty() ? area.area() : cv::sum(weight.samples(area))[0] / weight.scale;
}

} // namespace

TrainingSet makeTrainingSet(const Model& model, std::vector<Sheet> sheets, int tileRows) {
    TrainingSet set{.model = model, .sheets = std::move(sheets), .weightBefore = {0}};
    std::vector<Tile> tiles = cutIntoTiles(set.sheets, tileRows);
    shuffle(tiles);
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
