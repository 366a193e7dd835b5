// The arguments that go between ImageMagick's input and output names. They need no quoting.
#include "core/export/formats.h"
#include "core/export/layer.h"

#include <fmt/format.h>

namespace evofilter {

Exported toImageMagick(const FilterFile& file) {
    constexpr std::string_view tool = "ImageMagick";
    const Filter& filter = file.filter;
    requireOneMask(filter, tool);
    requireIntegerImages(filter, tool);
    constexpr std::array virtualPixels{"Mirror", "Mirror", "Edge", "Tile", "Black"};
    const Layer layer = unitLayer(filter);

    // Naming the channels keeps alpha from weighting them. -convolve would normalise the mask.
    std::string arguments = fmt::format("-virtual-pixel {} -channel RGB -define "
                                        "convolve:bias={:.8f}% -morphology Correlate {}x{}:{:.10f}",
                                        virtualPixels[static_cast<std::size_t>(filter.border)],
                                        100 * layer.biases.front(), layer.size.width,
                                        layer.size.height, fmt::join(layer.weights, ","));
    if (layer.low > 0 || layer.high < 1)
        arguments += fmt::format(" -evaluate max {:.6f}% -evaluate min {:.6f}%", 100 * layer.low,
                                 100 * layer.high);
    arguments += " +channel";
    if (filter.linearLight)
        arguments = "-colorspace RGB " + arguments + " -colorspace sRGB";
    if (filter.target.depth == Depth::UInt16)
        arguments += " -depth 16";
    return {arguments + '\n',
            borderNote(filter,
                       filter.border == Border::Reflect101 ? Border::Reflect : filter.border,
                       tool)};
}

} // namespace evofilter
