// A program as a GLSL fragment shader.
#include "core/export/formats.h"
#include "core/export/program_c_like.h"
#include "core/image/colour.h"

#include <fmt/format.h>

namespace evofilter {
namespace {

constexpr auto pattern = R"(#version 400 core
// Written by evofilter. Draw it at the texture's size. Texel row 0 is the image's first row, and
// the texture must not be sRGB. Doubles and `precise` keep a GPU's shortcuts from breaking ties.
uniform sampler2D image;
out vec4 colour;

// One channel of one pixel.
struct Place {{
    int x, y, channel;
}};
{program}
void main() {{
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec3 value;
    for (int channel = 0; channel < {outputs}; ++channel)
        value[channel] = program(Place(at.x, at.y, channel)) * {white};
{clip}    colour = vec4(value.{channels} / {nominal}, texelFetch(image, at, 0).a);
}}
)";

constexpr auto samplePattern = R"(
float sampleOf(Place at, int channel, int dx, int dy) {{
    ivec2 size = textureSize(image, 0);
    int x = inside(at.x + dx, size.x), y = inside(at.y + dy, size.y);
    if (x < 0 || y < 0) return 0.0;
    float value = texelFetch(image, ivec2(x, y), 0)[channel];
    return {};
}}
)";

constexpr Dialect glsl{.spelling = {"{}", "    precise float {} = {};\n", "min", "max", "abs"},
                       .linkage = "",
                       .exactFloat = "precise float",
                       .openTable = "float[](",
                       .closeTable = ")",
                       .withoutInputs = ""};

Definition inDoubles(std::string name, std::string_view parameters, std::string_view value) {
    std::string text = fmt::format(
        "\nfloat {}({}) {{\n    precise float rounded = float({});\n    return rounded;\n}}\n",
        name, parameters, value);
    return {std::move(name), std::move(text)};
}

/// A texture of integers is read as 0 to 1, and one of floats as it is.
std::vector<Definition> primitives(Depth source) {
    const std::string sample =
        source == Depth::Float32
            ? "isnan(value) || isinf(value) ? 0.0 : limited(value)"
            : fmt::format("round(value * {})", floatLiteral(nominalScale(source)));
    return {inDoubles("quotient", "float a, float b", "double(a) / b"),
            inDoubles("addProduct", "float sum, float a, float b", "sum + double(a) * b"),
            inDoubles("root", "float a", "sqrt(double(abs(a)))"),
            {"sampleOf", fmt::format(samplePattern, sample)},
            inDoubles("luma", "Place at, int dx, int dy",
                      fmt::format(
                          "{}lf * sampleOf(at, 0, dx, dy) +\n"
                          "        {}lf * sampleOf(at, 1, dx, dy) + {}lf * sampleOf(at, 2, dx, dy)",
                          lumaWeights[0], lumaWeights[1], lumaWeights[2]))};
}

} // namespace

Exported programToGlsl(const FilterFile& file) {
    const Filter& filter = file.filter;
    const ValueRange& target = filter.target;
    using namespace fmt::literals;
    return {fmt::format(
        fmt::runtime(pattern),
        "program"_a = programFunction(filter, glsl, primitives(filter.source.depth)),
        "outputs"_a = outputChannels(filter, 3), "white"_a = floatLiteral(target.scale),
        "clip"_a = target.clips() ? fmt::format("    value = clamp(value, {}, {});\n",
                                                floatLiteral(target.low), floatLiteral(target.high))
                                  : "",
        "channels"_a = readsLuma(filter) ? "rrr" : "rgb",
        "nominal"_a = floatLiteral(nominalScale(target.depth)))};
}

} // namespace evofilter
