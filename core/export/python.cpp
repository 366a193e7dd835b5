// Python: a runnable script on NumPy and OpenCV, and a PyTorch module.
#include "core/base/names.h"
#include "core/export/formats.h"
#include "core/export/python_script.h"
#include "core/export/weight_table.h"

#include <fmt/format.h>

namespace evofilter {

namespace {

constexpr auto scriptPattern = R"("""Written by evofilter. Usage: python filter.py INPUT OUTPUT"""

import sys

import cv2
import numpy as np

# Correlation masks, not flipped: output x input x rows x columns, on values from 0 to 1.
WEIGHTS = np.array([
{weights}]).reshape{shape}
BIASES = [{biases}]


def apply(image):
    """Takes rows x columns, or rows x columns x 3 as red, green and blue."""
    white = {white}
    planes = list(np.atleast_3d(image / white).transpose(2, 0, 1).astype(float))
{decode}    planes = [cv2.copyMakeBorder(p, {y}, {y}, {x}, {x}, cv2.{border}) for p in planes]
    rows, columns = image.shape[:2]

    def correlate(plane, mask):
        return cv2.filter2D(plane, -1, mask)[{y} : {y} + rows, {x} : {x} + columns]

{outputs}
    values = np.dstack(outputs){clip}
{encode}    values = values * {targetScale}
    return {result}.astype(np.{targetType})


{main})";

constexpr auto modulePattern =
    R"("""Written by evofilter. Filter() takes batch x channels x rows x columns, with white as 1."""

import torch
from torch.nn import functional

# Output x input x rows x columns, as conv2d takes them.
WEIGHTS = torch.tensor([
{weights}], dtype=torch.float32).reshape{shape}
BIASES = torch.tensor([{biases}], dtype=torch.float32)


class Filter(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = torch.nn.Parameter(WEIGHTS.clone())
        self.bias = torch.nn.Parameter(BIASES.clone())

    def forward(self, images):
        values = {inputs}
{decode}        values = functional.pad(values, ({x}, {x}, {y}, {y}), mode="{mode}")
        values = functional.conv2d(values, self.weight, self.bias){clip}
{encode}        return values.reshape(len(images), -1, *images.shape[2:])
)";

/// Both take the module that has `where`, and clamp first because it computes both branches.
std::string decoded(std::string_view module, std::string_view name) {
    return fmt::format(
        "{0}.where({1} <= 0.04045, {1} / 12.92, (({1}.clip(0.04) + 0.055) / 1.055) ** 2.4)", module,
        name);
}

std::string encoded(std::string_view module) {
    return fmt::format("values = {}.where(values <= 0.0031308, 12.92 * values, 1.055 * "
                       "values.clip(0.003) ** (1 / 2.4) - 0.055)\n",
                       module);
}

std::string fill(std::string_view pattern, const Filter& filter, const auto&... own) {
    const WeightTable table = unitTable(filter);
    using namespace fmt::literals;
    return fmt::format(
        fmt::runtime(pattern), "weights"_a = formatRows(table, "    [", ", ", "],\n"),
        "shape"_a = fmt::format("({}, {}, {}, {})", table.outputs, table.inputs, table.size.height,
                                table.size.width),
        "biases"_a = fmt::format("{}", fmt::join(table.biases, ", ")), "x"_a = table.size.width / 2,
        "y"_a = table.size.height / 2,
        "clip"_a = filter.target.clips() ? fmt::format(".clip({}, {})", table.low, table.high) : "",
        own...);
}

} // namespace

Exported toPython(const FilterFile& file) {
    constexpr std::array borders{"BORDER_REFLECT_101", "BORDER_REFLECT", "BORDER_REPLICATE",
                                 "BORDER_WRAP", "BORDER_CONSTANT"};
    constexpr auto eachChannel =
        "    outputs = [correlate(plane, WEIGHTS[0, 0]) + BIASES[0] for plane in planes]";
    constexpr auto mixed = "    inputs = (planes * 3)[:3]  # grey is three equal channels\n"
                           "    outputs = [sum(map(correlate, inputs, masks)) + bias for masks, "
                           "bias in zip(WEIGHTS, BIASES)]";
    const Filter& filter = file.filter;
    const bool light = filter.linearLight;
    using namespace fmt::literals;
    return {fill(scriptPattern, filter, "white"_a = whiteInPython(filter.source),
                 "main"_a = scriptMain(filter), "targetScale"_a = filter.target.scale,
                 "targetType"_a = nameOf(filter.target.depth),
                 "border"_a = borders[static_cast<std::size_t>(filter.border)],
                 "outputs"_a = filter.colour == ColourModel::Shared ? eachChannel : mixed,
                 "decode"_a =
                     light ? fmt::format("    planes = [{} for p in planes]\n", decoded("np", "p"))
                           : "",
                 "encode"_a = light ? "    " + encoded("np") : "",
                 "result"_a = filter.target.depth == Depth::Float32 ? "values" : "values.round()")};
}

Exported toPyTorch(const FilterFile& file) {
    constexpr std::array modes{"reflect", "reflect", "replicate", "circular", "constant"};
    const Filter& filter = file.filter;
    const bool light = filter.linearLight;
    using namespace fmt::literals;
    return {fill(modulePattern, filter, "mode"_a = modes[static_cast<std::size_t>(filter.border)],
                 "inputs"_a = filter.colour == ColourModel::Shared
                                  ? "images.reshape(-1, 1, *images.shape[2:])"
                                  : "images.expand(-1, 3, -1, -1)",
                 "decode"_a =
                     light ? fmt::format("        values = {}\n", decoded("torch", "values")) : "",
                 "encode"_a = light ? "        " + encoded("torch") : ""),
            borderNote(filter,
                       filter.border == Border::Reflect ? Border::Reflect101 : filter.border,
                       "PyTorch")};
}

} // namespace evofilter
