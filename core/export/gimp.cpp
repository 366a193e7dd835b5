// A GEGL graph, for GIMP's Filters > Generic > GEGL Graph.
#include "core/base/error.h"
#include "core/export/formats.h"
#include "core/export/weight_table.h"

#include <fmt/format.h>

namespace evofilter {

Exported toGimp(const FilterFile& file) {
    constexpr std::string_view tool = "GIMP's convolution matrix";
    constexpr int side = 5;
    const Filter& filter = file.filter;
    requireOneMask(filter, tool);
    const WeightTable table = fullRangeTable(filter, tool);
    const auto [width, height] = table.size;
    if (width > side || height > side)
        throw Error("{} is 5 x 5, and this mask is {} x {}. Train with '--size 5'.", tool, width,
                    height);
    if (std::abs(table.biases.front()) > 1)
        throw Error("{} cannot add more than white, and this filter's bias is {:.4g}.", tool,
                    filter.masks.front().bias);

    std::string graph =
        "gegl:convolution-matrix normalize=false divisor=1 alpha=false alpha-weight=false";
    graph += fmt::format(" border=clamp offset={:.9f}\n", table.biases.front());
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const int x = column - (side - width) / 2;
            const int y = row - (side - height) / 2;
            const bool inside = x >= 0 && x < width && y >= 0 && y < height;
            graph += fmt::format(" {}{}={:.9f}", "abcde"[column], row + 1,
                                 inside ? table.weights[y * width + x] : 0.0);
        }
        graph += '\n';
    }
    // The operation works on light. Relabelling the stored values as light leaves them as they are.
    constexpr auto cast = "gegl:cast-format input-format=\"{} float\" output-format=\"{} float\"\n";
    if (!filter.linearLight)
        graph = fmt::format(cast, "R'G'B'A", "RGBA") + graph + fmt::format(cast, "RGBA", "R'G'B'A");
    Exported result{graph, borderNote(filter, Border::Replicate, tool)};
    if (table.high < 1)
        result.notes.push_back(
            fmt::format("GIMP will not clip the output at {}.", filter.target.high));
    return result;
}

} // namespace evofilter
