// The arguments of cv::filter2D, as YAML for cv::FileStorage.
#include "core/export/formats.h"
#include "core/export/layer.h"

#include <fmt/format.h>
#include <opencv2/core.hpp>

namespace evofilter {

Exported toOpenCv(const FilterFile& file) {
    constexpr std::string_view tool = "OpenCV's filter2D";
    const Filter& filter = file.filter;
    requireOneMask(filter, tool);
    requireStoredValues(filter, tool);
    constexpr std::array borders{cv::BORDER_REFLECT_101, cv::BORDER_REFLECT, cv::BORDER_REPLICATE,
                                 cv::BORDER_REFLECT_101, cv::BORDER_CONSTANT};
    const Layer layer = sampleLayer(filter);
    Exported yaml{
        fmt::format("%YAML:1.0\n---\nkernel: !!opencv-matrix\n   rows: {}\n   cols: {}\n   dt: d\n"
                    "   data: [ {:#.12e} ]\ndelta: {:#.12e}\nborderType: {}\n",
                    layer.size.height, layer.size.width, fmt::join(layer.weights, ",\n           "),
                    layer.biases.front(),
                    static_cast<int>(borders[static_cast<std::size_t>(filter.border)])),
        borderNote(filter, filter.border == Border::Wrap ? Border::Reflect101 : filter.border,
                   tool)};
    if (layer.low > nominalRange(filter.target.depth).low ||
        layer.high < nominalRange(filter.target.depth).high)
        yaml.notes.push_back(
            fmt::format("Clamp its output from {} to {} yourself.", layer.low, layer.high));
    return yaml;
}

} // namespace evofilter
