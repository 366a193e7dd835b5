// The value for ffmpeg's -vf. Its `convolution` takes only integers, so this uses `geq`.
#include "core/base/error.h"
#include "core/export/formats.h"
#include "core/export/layer.h"

#include <fmt/format.h>

namespace evofilter {

namespace {

std::string expressionFor(const Layer& layer, int channel) {
    const int output = channel % layer.outputs;
    std::string sum = fmt::format("{:.6f}", layer.biases[output] + 0.5); // geq rounds down
    for (int input = 0; input < layer.inputs; ++input) {
        for (int tap = 0; tap < layer.size.taps(); ++tap) {
            if (const double weight = layer.mask(output, input)[tap]; weight != 0)
                sum += fmt::format("{:+.9f}*{}(X{:+},Y{:+})", weight,
                                   "rgb"[layer.inputs == 1 ? channel : input],
                                   tap % layer.size.width - layer.size.width / 2,
                                   tap / layer.size.width - layer.size.height / 2);
        }
    }
    return fmt::format("'clip({},{},{})'", sum, layer.low, layer.high);
}

} // namespace

Exported toFfmpeg(const FilterFile& file) {
    constexpr std::string_view tool = "ffmpeg's geq";
    constexpr std::size_t longestArgument = 131'000;
    Filter filter = file.filter;
    requireStoredValues(filter, tool);
    requireIntegerImages(filter, tool);
    filter.source = nominalRange(filter.target.depth); // the input is converted to that first
    const Layer layer = sampleLayer(filter);
    const std::string graph =
        fmt::format("format={},geq=interpolation=nearest:r={}:g={}:b={}\n",
                    filter.target.depth == Depth::UInt8 ? "gbrp" : "gbrp16le",
                    expressionFor(layer, 0), expressionFor(layer, 1), expressionFor(layer, 2));
    if (graph.size() > longestArgument)
        throw Error("This filter has too many weights for one argument of ffmpeg.");
    return {graph, borderNote(filter, Border::Replicate, tool)};
}

} // namespace evofilter
