// The value for ffmpeg's -vf. Its `convolution` takes only integers, so this uses `geq`.
#include "core/base/error.h"
#include "core/export/formats.h"
#include "core/export/geq_expression.h"
#include "core/export/layer.h"

#include <fmt/format.h>

#include <algorithm>

namespace evofilter {

namespace {

constexpr std::string_view tool = "ffmpeg's geq";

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
    return fmt::format("clip({},{},{})", sum, layer.low, layer.high);
}

std::string graphOf(Depth depth, const auto& expressionOf) {
    constexpr std::size_t longestArgument = 131'000;
    std::string graph = fmt::format("format={},geq=interpolation=nearest:r='{}':g='{}':b='{}'\n",
                                    depth == Depth::UInt8 ? "gbrp" : "gbrp16le", expressionOf(0),
                                    expressionOf(1), expressionOf(2));
    if (graph.size() > longestArgument)
        throw Error("This filter is too long for one argument of ffmpeg.");
    return graph;
}

} // namespace

Exported toFfmpeg(const FilterFile& file) {
    Filter filter = file.filter;
    requireStoredValues(filter, tool);
    requireIntegerImages(filter, tool);
    filter.source = nominalRange(filter.target.depth); // the input is converted to that first
    const Layer layer = sampleLayer(filter);
    return {
        graphOf(filter.target.depth, [&](int channel) { return expressionFor(layer, channel); }),
        borderNote(filter, Border::Replicate, tool)};
}

Exported programToFfmpeg(const FilterFile& file) {
    const Filter& filter = file.filter;
    const ValueRange& target = filter.target;
    requireIntegerImages(filter, tool);
    if (filter.source.depth != target.depth)
        throw Error("{} reads and writes one depth, and this program changes it.", tool);
    // Its clip() would compute the value twice.
    Exported exported{graphOf(target.depth, [&](int channel) {
        return fmt::format("min(max(({})*{}+0.5,{}),{})", geqExpression(filter, channel),
                           target.scale, target.low, target.high);
    })};
    if (std::ranges::any_of(filter.program,
                            [](const Node& node) { return inputTable[node.input].side > 1; }))
        exported.notes.emplace_back(
            "geq interprets every sample of every window, so one frame can take "
            "minutes. For video, export C or GLSL.");
    return exported;
}

} // namespace evofilter
