// A program as a self-contained C function.
#include "core/export/c_like.h"
#include "core/export/formats.h"
#include "core/export/program_c_like.h"
#include "core/image/colour.h"

#include <fmt/format.h>

namespace evofilter {
namespace {

constexpr auto pattern = R"(/* Written by evofilter. C99; link with -lm, and do not use -ffast-math.
 *
 * evofilter_apply filters `input` into `output`, which must not overlap it. Both hold whole
 * pixels, row by row. {channels} */
#include <math.h>
#include <stddef.h>
#include <stdint.h>

// One channel of one pixel.
typedef struct {{
    const {input} *samples;
    int width, height, channels, x, y, channel;
}} Place;
{program}
void evofilter_apply(const {input} *input, {output} *output, int width, int height{parameter}) {{
    Place at = {{input, width, height, {inputs}, 0, 0, 0}};
    for (at.y = 0; at.y < height; ++at.y)
    for (at.x = 0; at.x < width; ++at.x)
    for (at.channel = 0; at.channel < {outputs}; ++at.channel) {{
        const float value = program(at) * {white}f;
        *output++ = {result};
    }}
}}
)";

constexpr auto samplePattern = R"(
static float sampleOf(Place at, int channel, int dx, int dy) {{
    const int x = inside(at.x + dx, at.width), y = inside(at.y + dy, at.height);
    if (x < 0 || y < 0) return 0;
    const float value = at.samples[((size_t)y * at.width + x) * at.channels + channel % at.channels];
    return {};
}}
)";

constexpr auto lumaPattern = R"(
static float luma(Place at, int dx, int dy) {{
    return (float)({} * sampleOf(at, 0, dx, dy) + {} * sampleOf(at, 1, dx, dy) +
                   {} * sampleOf(at, 2, dx, dy));
}}
)";

constexpr Dialect c{.spelling = {"{}f", "    const float {} = {};\n", "fminf", "fmaxf", "fabsf"},
                    .linkage = "static ",
                    .exactFloat = "float",
                    .openTable = "{",
                    .closeTable = "}",
                    .withoutInputs = "    (void)at;\n"};

std::vector<Definition> primitives(Depth source) {
    const char* sample =
        source == Depth::Float32 ? "isfinite(value) ? limited(value) : 0" : "value";
    return {
        {"quotient", "\nstatic float quotient(float a, float b) { return a / b; }\n"},
        {"addProduct",
         "\nstatic float addProduct(float sum, float a, float b) { return fmaf(a, b, sum); }\n"},
        {"root", "\nstatic float root(float a) { return sqrtf(fabsf(a)); }\n"},
        {"sampleOf", fmt::format(samplePattern, sample)},
        {"luma", fmt::format(lumaPattern, lumaWeights[0], lumaWeights[1], lumaWeights[2])}};
}

std::string resultFor(const ValueRange& target) {
    const std::string value = target.clips()
                                  ? fmt::format("fminf(fmaxf(value, {}f), {}f)",
                                                floatLiteral(target.low), floatLiteral(target.high))
                                  : "value";
    return target.depth == Depth::Float32
               ? value
               : fmt::format("({})lrintf({})", sampleType(target.depth), value);
}

} // namespace

Exported programToC(const FilterFile& file) {
    const Filter& filter = file.filter;
    const bool shared = filter.colour == ColourModel::Shared;
    using namespace fmt::literals;
    return {fmt::format(
        fmt::runtime(pattern), "channels"_a = channelsInC(filter),
        "input"_a = sampleType(filter.source.depth), "output"_a = sampleType(filter.target.depth),
        "program"_a = programFunction(filter, c, primitives(filter.source.depth)),
        "parameter"_a = shared ? ", int channels" : "", "inputs"_a = shared ? "channels" : "3",
        "outputs"_a = shared ? "channels" : fmt::to_string(outputChannels(filter, 3)),
        "white"_a = floatLiteral(filter.target.scale), "result"_a = resultFor(filter.target))};
}

} // namespace evofilter
