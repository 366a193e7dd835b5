// A self-contained C function. An integer filter is exact, in integer arithmetic.
#include "core/export/c_like.h"
#include "core/export/formats.h"
#include "core/export/weight_table.h"
#include "core/filter/integer_mask.h"

#include <fmt/format.h>

namespace evofilter {

namespace {

constexpr auto pattern = R"(/* Written by evofilter. C99{library}.
 *
 * evofilter_apply filters `input` into `output`, which must not overlap it. Both hold whole
 * pixels, row by row. {channels} */
#include <stddef.h>
#include <stdint.h>
{helpers}
/* Correlation masks, not flipped: [output][input][row][column]. */
static const {number} weights[] = {{
{weights}}};
static const {number} biases[] = {{{biases}}};

static int inside(int i, int size) {{
{border}}}

void evofilter_apply(const {input} *input, {output} *output, int width, int height{parameter}) {{
    const int inputs = {inputs}, outputs = {outputs};
    for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
    for (int c = 0; c < outputs; ++c) {{
        const {number} *weight = weights + {mask} * {taps};
        {number} sum = biases[{mask}];
        for (int from = {firstInput}; from < {endInput}; ++from)
        for (int dy = -{reachY}; dy <= {reachY}; ++dy)
        for (int dx = -{reachX}; dx <= {reachX}; ++dx, ++weight) {{
            const int row = inside(y + dy, height), column = inside(x + dx, width);
            if (row >= 0 && column >= 0)
                sum += *weight * {read}(input[((size_t)row * width + column) * inputs + from]);
        }}
{finish}        *output++ = ({output})value;
    }}
}}
)";

std::string finishing(const Filter& filter, const WeightTable& table) {
    const bool toFloats = filter.target.depth == Depth::Float32;
    std::string lines;
    if (filter.divisor == 0)
        lines = "        double value = sum;\n";
    else if (toFloats)
        lines = fmt::format("        double value = (double)sum / {} * {:#} / {:#};\n",
                            filter.divisor, filter.target.scale, filter.source.scale);
    else
        lines = fmt::format("        int64_t value = (sum + {}) / {};\n",
                            roundingTerm(filter.divisor, filter.rounding), filter.divisor);
    if (filter.target.clips())
        lines += fmt::format("        value = value < {0} ? {0} : value > {1} ? {1} : value;\n",
                             table.low, table.high);
    if (filter.linearLight)
        lines += fmt::format("        value = {} * stored(value);\n", filter.target.scale);
    if (filter.divisor == 0 && !toFloats)
        lines += "        value += 0.5;\n";
    return lines;
}

} // namespace

Exported toC(const FilterFile& file) {
    const Filter& filter = file.filter;
    const bool exact = filter.divisor > 0;
    const bool light = filter.linearLight;
    WeightTable table = light ? unitTable(filter) : sampleTable(filter);
    if (exact)
        table = wholeTable(filter);
    const bool shared = table.inputs == 1;
    const std::string helpers =
        fmt::format("#include <math.h>\n\nstatic double linear(double v) {{\n    v /= {};\n    "
                    "return {};\n}}\n\n"
                    "static double stored(double v) {{\n    return {};\n}}\n",
                    filter.source.scale, toLinearInC, toStoredInC);

    using namespace fmt::literals;
    return {fmt::format(
        fmt::runtime(pattern), "library"_a = light ? "; link with -lm" : "",
        "channels"_a = channelsInC(filter), "helpers"_a = light ? helpers : "",
        "number"_a = exact ? "int64_t" : "double",
        "weights"_a = formatRows(table, "    ", ", ", ",\n"),
        "biases"_a = fmt::format("{:.15g}", fmt::join(table.biases, ", ")),
        "border"_a = borderStatements(filter.border), "input"_a = sampleType(filter.source.depth),
        "output"_a = sampleType(filter.target.depth),
        "parameter"_a = shared ? ", int channels" : "", "inputs"_a = shared ? "channels" : "3",
        "outputs"_a = shared ? "channels" : fmt::to_string(table.outputs),
        "mask"_a = shared ? "0" : "c", "taps"_a = table.inputs * table.size.taps(),
        "firstInput"_a = shared ? "c" : "0", "endInput"_a = shared ? "c + 1" : "3",
        "reachY"_a = table.size.height / 2, "reachX"_a = table.size.width / 2,
        "read"_a = light ? "linear" : "", "finish"_a = finishing(filter, table))};
}

} // namespace evofilter
