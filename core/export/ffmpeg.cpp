// The value for ffmpeg's -vf. Its `convolution` takes only integers, so this uses `geq`.
#include "core/base/error.h"
#include "core/export/formats.h"
#include "core/export/geq_expression.h"
#include "core/export/weight_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace evofilter {

namespace {

constexpr std::string_view tool = "ffmpeg's geq";

/// `white` is the largest sample value.
std::string expressionFor(const WeightTable& table, int channel, double white) {
    const int output = channel % table.outputs;
    // geq rounds down.
    std::vector terms{fmt::format("{:.6f}", white * table.biases[output] + 0.5)};
    for (int input = 0; input < table.inputs; ++input) {
        for (int tap = 0; tap < table.size.taps(); ++tap) {
            if (const double weight = table.mask(output, input)[tap]; weight != 0)
                terms.push_back(fmt::format("{:.9f}*{}(X{:+},Y{:+})", weight,
                                            "rgb"[table.inputs == 1 ? channel : input],
                                            tap % table.size.width - table.size.width / 2,
                                            tap / table.size.width - table.size.height / 2));
        }
    }
    return geqChain(terms, "+");
}

/// Clips each channel's value, which clip() would compute twice.
Exported graphOf(Depth depth, double low, double high, const auto& valueOf) {
    constexpr std::size_t longestArgument = 131'000; // on Linux
    Exported graph{fmt::format("format={},geq=interpolation=nearest",
                               depth == Depth::UInt8 ? "gbrp" : "gbrp16le")};
    for (int channel = 0; channel < 3; ++channel)
        graph.bytes += fmt::format(":{}='min(max({},{:.7g}),{:.7g})'", "rgb"[channel],
                                   valueOf(channel), low, high);
    graph.bytes += '\n';
    if (graph.bytes.size() > longestArgument)
        graph.notes.emplace_back(
            "This is too long for a command line. Save it, and in place of -vf give ffmpeg "
            "'-/vf FILE', or before version 7 '-filter_script:v FILE'.");
    return graph;
}

} // namespace

Exported toFfmpeg(const FilterFile& file) {
    const Filter& filter = file.filter;
    requireStoredValues(filter, tool);
    const WeightTable table = fullRangeTable(filter, tool);
    const Depth depth = std::max(filter.source.depth, filter.target.depth);
    const double white = nominalScale(depth);
    Exported graph = graphOf(depth, white * table.low, white * table.high,
                             [&](int channel) { return expressionFor(table, channel, white); });
    if (filter.source.depth < depth) // ffmpeg's own conversion multiplies by about 256
        graph.bytes.insert(0, "format=gbrp,split,lut2=c0=257*x:c1=257*x:c2=257*x:d=16,");
    std::ranges::move(borderNote(filter, Border::Replicate, tool), std::back_inserter(graph.notes));
    return graph;
}

Exported programToFfmpeg(const FilterFile& file) {
    const Filter& filter = file.filter;
    const ValueRange& target = filter.target;
    requireIntegerImages(filter, tool);
    if (filter.source.depth != target.depth)
        throw Error("{} reads and writes one depth, and this program changes it.", tool);
    Exported exported = graphOf(target.depth, target.low, target.high, [&](int channel) {
        return fmt::format("({})*{}+0.5", geqExpression(filter, channel), target.scale);
    });
    if (std::ranges::any_of(filter.program,
                            [](const Node& node) { return inputTable[node.input].side > 1; }))
        exported.notes.emplace_back(
            "geq interprets every sample of every window, so one frame can take "
            "minutes. For video, export C or GLSL.");
    return exported;
}

} // namespace evofilter
