// A GLSL fragment shader.
#include "core/export/c_like.h"
#include "core/export/formats.h"
#include "core/export/weight_table.h"

#include <fmt/format.h>

namespace evofilter {

namespace {

constexpr auto pattern = R"(#version 330 core
// Written by evofilter. Draw it at the texture's size. Texel row 0 is the image's first row, and
// the texture must not be an sRGB one.
uniform sampler2D image;
out vec4 colour;

// Correlation masks, not flipped: [output][input][row][column].
const float weights[{count}] = float[](
{weights});

int inside(int i, int size) {{
{border}}}

float linear(float v) {{ return {linear}; }}
float stored(float v) {{ return {stored}; }}

void main() {{
    ivec2 size = textureSize(image, 0), at = ivec2(gl_FragCoord.xy);
    vec3 sum = vec3({biases});
    for (int tap = 0; tap < {taps}; ++tap) {{
        int x = inside(at.x + tap % {width} - {reachX}, size.x);
        int y = inside(at.y + tap / {width} - {reachY}, size.y);
        if (x < 0 || y < 0) continue;
        vec3 texel = texelFetch(image, ivec2(x, y), 0).rgb / {sourceWhite:#};
        texel = vec3(linear(texel.r), linear(texel.g), linear(texel.b));
        {add}
    }}
{clip}    sum = vec3(stored(sum.r), stored(sum.g), stored(sum.b)) * {targetWhite:#};
    colour = vec4(sum, texelFetch(image, at, 0).a);
}}
)";

} // namespace

Exported toGlsl(const FilterFile& file) {
    const Filter& filter = file.filter;
    const WeightTable table = unitTable(filter);
    std::string weights = formatRows(table, "    ", ", ", ",\n");
    weights.resize(weights.size() - 2); // GLSL allows no comma after the last
    const int taps = table.size.taps();
    const std::string mix =
        fmt::format("for (int c = 0; c < 3; ++c) {{\n            int first = c % {0} * {1} + tap;\n"
                    "            sum[c] += dot(texel, vec3(weights[first], weights[first + {2}], "
                    "weights[first + {3}]));\n"
                    "        }}",
                    table.outputs, 3 * taps, taps, 2 * taps);
    // A texture of integers is read as 0 to 1, and one of floats as it is.
    const auto white = [](const ValueRange& range) {
        return range.scale / nominalScale(range.depth);
    };

    using namespace fmt::literals;
    return {fmt::format(
        fmt::runtime(pattern), "count"_a = table.weights.size(), "weights"_a = weights,
        "border"_a = borderStatements(filter.border),
        "linear"_a = filter.linearLight ? toLinearInC : "v",
        "stored"_a = filter.linearLight ? toStoredInC : "v",
        "biases"_a = fmt::format("{:#.9g}", fmt::join(table.biases, ", ")), "taps"_a = taps,
        "width"_a = table.size.width, "reachX"_a = table.size.width / 2,
        "reachY"_a = table.size.height / 2, "sourceWhite"_a = white(filter.source),
        "targetWhite"_a = white(filter.target),
        "add"_a = table.inputs == 1 ? "sum += weights[tap] * texel;" : mix,
        "clip"_a = filter.target.clips()
                       ? fmt::format("    sum = clamp(sum, {:#}, {:#});\n", table.low, table.high)
                       : "")};
}

} // namespace evofilter
