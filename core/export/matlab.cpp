// A MATLAB or Octave function that needs no toolbox.
#include "core/export/formats.h"
#include "core/export/weight_table.h"

#include <fmt/format.h>

namespace evofilter {

namespace {

constexpr auto pattern = R"(function output = evofilter(image)
% Written by evofilter. Takes a grey or RGB image as imread gives it. Call it by its file's name.
% Correlation masks, one below the other, output by output, on values from 0 to 1.
weights = [
{weights}];
biases = [{biases}];

white = 1;
if isinteger(image), white = double(intmax(class(image))); end
if isa(image, '{sourceType}'), white = {sourceScale}; end
v = double(image) / white;
{decode}[rows, columns, channels] = size(v);
v(rows + 1, columns + 1, :) = 0;
v = v(inside(-{y}:rows - 1 + {y}, rows) + 1, inside(-{x}:columns - 1 + {x}, columns) + 1, :);
correlate = @(channel, mask) filter2(weights(mask * {height} + (1:{height}), :), v(:, :, channel), 'valid');

output = zeros(rows, columns, {outputs});
for c = 1:size(output, 3)
{sum}
end
v = min(max(output, {low}), {high});
{encode}output = {targetType}(v * {targetScale});
end

function i = inside(i, n)
% The index from 0 that stands in for i; n is a zero.
{border}
end
)";

std::string_view className(Depth depth) {
    return std::array{"uint8", "uint16", "single"}[static_cast<std::size_t>(depth)];
}

} // namespace

Exported toMatlab(const FilterFile& file) {
    constexpr std::array borders{"i = mod(i, max(2 * n - 2, 1));\ni = min(i, 2 * n - 2 - i);",
                                 "i = mod(i, 2 * n);\ni = min(i, 2 * n - 1 - i);",
                                 "i = min(max(i, 0), n - 1);", "i = mod(i, n);",
                                 "i(i < 0 | i >= n) = n;"};
    constexpr auto eachChannel = "    output(:, :, c) = correlate(c, 0) + biases;";
    constexpr auto mixed = "    output(:, :, c) = biases(c);\n    for from = 1:3\n"
                           "        output(:, :, c) = output(:, :, c) + correlate(min(from, "
                           "channels), 3 * c + from - 4);\n    end";
    const Filter& filter = file.filter;
    const WeightTable table = unitTable(filter);
    const bool light = filter.linearLight;
    using namespace fmt::literals;
    return {fmt::format(
        fmt::runtime(pattern), "weights"_a = formatRows(table, "    ", ", ", "\n"),
        "biases"_a = fmt::format("{}", fmt::join(table.biases, ", ")),
        "sourceType"_a =
            filter.source.depth == Depth::Float32 ? "float" : className(filter.source.depth),
        "sourceScale"_a = filter.source.scale, "targetType"_a = className(filter.target.depth),
        "targetScale"_a = filter.target.scale, "x"_a = table.size.width / 2,
        "y"_a = table.size.height / 2, "height"_a = table.size.height,
        "outputs"_a = table.inputs == 1 ? "channels" : fmt::to_string(table.outputs),
        "sum"_a = table.inputs == 1 ? eachChannel : mixed, "low"_a = table.low,
        "high"_a = table.high, "border"_a = borders[static_cast<std::size_t>(filter.border)],
        "decode"_a = light ? "dark = v <= 0.04045;\nv = dark .* v / 12.92 + ~dark .* ((max(v, 0) + "
                             "0.055) / 1.055) .^ 2.4;\n"
                           : "",
        "encode"_a = light ? "dark = v <= 0.0031308;\nv = dark .* v * 12.92 + ~dark .* (1.055 * "
                             "max(v, 0) .^ (1 / 2.4) - 0.055);\n"
                           : "")};
}

} // namespace evofilter
