// The part of a program's C and GLSL that both languages share.
#include "core/export/program_c_like.h"

#include "core/export/c_like.h"
#include "core/export/weight_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace evofilter {
namespace {

using namespace fmt::literals;

constexpr auto limitedPattern =
    "float limited(float a) {{ return {min}({max}(a, -{largest}f), {largest}f); }}\n";

constexpr auto fixedFunctions = std::to_array<std::pair<const char*, const char*>>({
    {"divided", R"(float divided(float a, float b) {{
    return {abs}(b) < {smallest}f ? 0.0f : limited(quotient(a, b));
}}
)"},
    {"above", "float above(float a, float b) {{ return a > b ? 1.0f : 0.0f; }}\n"},
    {"choose", "float choose(float test, float a, float b) {{ return test > 0.0f ? a : b; }}\n"},
    {"own", "float own(Place at, int dx, int dy) {{ return {own}; }}\n"},
    {"meanAt", R"(float meanAt(Place at, int reach, int x, int y) {{
    {exact} sum = 0.0f, count = 0.0f;
    for (int dy = -reach; dy <= reach; ++dy)
    for (int dx = -reach; dx <= reach; ++dx, ++count)
        sum += own(at, x + dx, y + dy);
    return quotient(sum, count * {white}f);
}}
)"},
    {"medianAt", R"(float medianAt(Place at, int reach, int x, int y) {{
    float sorted[49];
    int count = 0;
    for (int dy = -reach; dy <= reach; ++dy)
    for (int dx = -reach; dx <= reach; ++dx, ++count) {{
        float next = own(at, x + dx, y + dy);
        for (int i = 0; i < count; ++i) {{
            float lower = {min}(sorted[i], next);
            next = {max}(sorted[i], next);
            sorted[i] = lower;
        }}
        sorted[count] = next;
    }}
    return quotient(sorted[count / 2], {white}f);
}}
)"},
    {"devAt", R"(float devAt(Place at, int reach, int x, int y) {{
    {exact} centre = own(at, x, y), sum = 0.0f, squares = 0.0f, count = 0.0f;
    for (int dy = -reach; dy <= reach; ++dy)
    for (int dx = -reach; dx <= reach; ++dx, ++count) {{
        {exact} difference = own(at, x + dx, y + dy) - centre;
        sum += difference;
        squares = addProduct(squares, difference, difference);
    }}
    float mean = quotient(sum, count);
    return quotient(root(addProduct(quotient(squares, count), -mean, mean)), {white}f);
}}
)"},
});

constexpr auto extremePattern = R"(float {name}(Place at, int reach, int x, int y) {{
    float extreme = own(at, x, y);
    for (int dy = -reach; dy <= reach; ++dy)
    for (int dx = -reach; dx <= reach; ++dx)
        extreme = {pick}(extreme, own(at, x + dx, y + dy));
    return quotient(extreme, {white}f);
}}
)";

constexpr auto gradientPattern = R"({table}{linkage}float {name}At(Place at, int x, int y) {{
    float sum = 0.0f;
    for (int tap = 0; tap < {side} * {side}; ++tap)
        sum = addProduct(sum, {name}Weights[tap],
                         own(at, x + tap % {side} - {reach}, y + tap / {side} - {reach}));
    return quotient(sum, {divisor}f);
}}
)";

constexpr auto linearPattern = R"({tables}{linkage}float linearAt(Place at, int x, int y) {{
    float sum = linearBiases[{output}];
    int tap = {output} * {taps};
{channels}    for (int dy = -{reachY}; dy <= {reachY}; ++dy)
    for (int dx = -{reachX}; dx <= {reachX}; ++dx, ++tap)
        sum = addProduct(sum, linearWeights[tap], {sample}x + dx, y + dy));
    return limited(quotient(sum, {white}f));
}}
)";

class FunctionWriter {
public:
    FunctionWriter(const Filter& filter, const Dialect& dialect)
        : filter_(filter), dialect_(dialect) {}

    /// A pattern that begins with its function, or else places {linkage} itself.
    [[nodiscard]] Definition define(std::string name, std::string_view pattern,
                                    const auto&... own) const {
        const Spelling& spelling = dialect_.spelling;
        return {std::move(name),
                fmt::format("\n{}", pattern.starts_with('{') ? "" : dialect_.linkage) +
                    fmt::format(fmt::runtime(pattern), own..., "linkage"_a = dialect_.linkage,
                                "exact"_a = dialect_.exactFloat, "min"_a = spelling.min,
                                "max"_a = spelling.max, "abs"_a = spelling.abs,
                                "largest"_a = largestValue, "smallest"_a = smallestDivisor,
                                "white"_a = floatLiteral(filter_.source.scale),
                                "own"_a = readsLuma(filter_) ? "luma(at, dx, dy)"
                                                             : "sampleOf(at, at.channel, dx, dy)")};
    }

    [[nodiscard]] Definition gradient(const Input& input) const {
        const auto [weights, divisor] = windowWeights(input);
        return define(fmt::format("{}At", input.name), gradientPattern, "name"_a = input.name,
                      "table"_a = table(fmt::format("{}Weights", input.name),
                                        {weights.begin(), weights.end()}, input.side),
                      "side"_a = input.side, "reach"_a = input.side / 2,
                      "divisor"_a = floatLiteral(filter_.source.scale * divisor));
    }

    [[nodiscard]] Definition linear() const {
        const bool mixing = filter_.colour == ColourModel::Mixing;
        const MaskSize size = filter_.masks.front().size;
        std::vector<double> weights;
        for (const Mask& mask : filter_.masks)
            weights.insert(weights.end(), mask.weights.begin(), mask.weights.end());
        std::vector<double> biases = unitTable(filter_).biases;
        for (double& bias : biases)
            bias *= filter_.source.scale;
        return define("linearAt", linearPattern,
                      "tables"_a = table("linearWeights", weights, size.width) +
                                   table("linearBiases", biases, 3),
                      "output"_a = biases.size() == 1 ? "0" : "at.channel",
                      "taps"_a = weights.size() / biases.size(),
                      "channels"_a = mixing ? "    for (int from = 0; from < 3; ++from)\n" : "",
                      "sample"_a = mixing ? "sampleOf(at, from, " : "own(at, ",
                      "reachX"_a = size.width / 2, "reachY"_a = size.height / 2);
    }

    [[nodiscard]] std::string read(const Node& node) const {
        const Input& input = inputTable[node.input];
        const std::string offset = fmt::format("{}, {}", +node.dx, +node.dy);
        const std::string white = floatLiteral(filter_.source.scale);
        if (const auto colour = colourOf(input))
            return fmt::format("quotient(sampleOf(at, {}, {}), {}f)", *colour, offset, white);
        if (input.isPixel())
            return fmt::format("quotient(own(at, {}), {}f)", offset, white);
        if (input.statistic == Statistic::Linear || input.statistic >= Statistic::GradientX)
            return fmt::format("{}At(at, {})", input.name, offset);
        return fmt::format("{}At(at, {}, {})", statisticName(input), input.side / 2, offset);
    }

private:
    [[nodiscard]] std::string table(std::string_view name, const std::vector<double>& numbers,
                                    std::size_t columns) const {
        std::string rows;
        for (std::size_t i = 0; i < numbers.size(); ++i)
            rows += fmt::format("{}{}{}f", i > 0 ? "," : "", i % columns == 0 ? "\n    " : " ",
                                floatLiteral(numbers[i]));
        return fmt::format("{}const float {}[{}] = {}{}{};\n", dialect_.linkage, name,
                           numbers.size(), dialect_.openTable, rows, dialect_.closeTable);
    }

    const Filter& filter_;
    const Dialect& dialect_;
};

} // namespace

std::string programFunction(const Filter& filter, const Dialect& dialect,
                            std::vector<Definition> primitives) {
    const FunctionWriter writer(filter, dialect);
    std::vector<Definition> all{writer.define("inside", "int inside(int i, int size) {{\n{0}}}\n",
                                              borderStatements(filter.border)),
                                writer.define("limited", limitedPattern)};
    std::ranges::move(primitives, std::back_inserter(all));
    for (const auto& [name, pattern] : fixedFunctions)
        all.push_back(writer.define(name, pattern));
    for (const auto& [name, pick] :
         {std::pair("minAt", dialect.spelling.min), {"maxAt", dialect.spelling.max}})
        all.push_back(writer.define(name, extremePattern, "name"_a = name, "pick"_a = pick));
    for (const Input& input : imageInputs)
        if (input.statistic >= Statistic::GradientX)
            all.push_back(writer.gradient(input));
    all.push_back(writer.linear());

    const bool constant = std::ranges::count(filter.program, Op::Input, &Node::op) == 0;
    const std::string body = formatListing(filter.program, dialect.spelling,
                                           [&](const Node& node) { return writer.read(node); });
    return fmt::format("{}\n{}{}float program(Place at) {{\n{}{}    return value;\n}}\n",
                       definitionsFor(body, all), formulaComment(filter.program, "// "),
                       dialect.linkage, constant ? dialect.withoutInputs : "", body);
}

} // namespace evofilter
