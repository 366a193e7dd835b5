// The arguments that go between ImageMagick's input and output names. They do the same in
// versions 6 and 7.
#include "core/export/formats.h"
#include "core/export/weight_table.h"

#include <fmt/format.h>

namespace evofilter {
namespace {

constexpr std::string_view tool = "ImageMagick";
/// As a percentage: 100% is 65536 to ImageMagick.
constexpr double white = 100 * 65535.0 / 65536;

/// One mask for all of red, green and blue, or one for each. -convolve would normalise them.
std::string correlation(std::span<const Mask> masks) {
    // Alpha would weight the colours. Version 6 leaves that out for named channels; 7 does not.
    std::string arguments = " -alpha deactivate";
    for (int channel = 0; const Mask& mask : masks)
        arguments += fmt::format(
            " -channel {} -define convolve:bias={:.8f}% -morphology Correlate {}x{}:{:.10f}",
            masks.size() == 1 ? "RGB" : std::array{"R", "G", "B"}.at(channel++), white * mask.bias,
            mask.size.width, mask.size.height, fmt::join(mask.weights, ","));
    return arguments + " +channel -alpha activate";
}

Mask maskOf(const WeightTable& table, int output, int input, double bias) {
    const auto weights = table.mask(output, input);
    return {table.size, {weights.begin(), weights.end()}, bias};
}

/// The columns are red, green, blue, black, alpha and a constant.
std::string matrixRow(std::span<const double> gains, double bias) {
    return fmt::format("{:.10f},0,0,{:.10f}", fmt::join(gains, ","), bias);
}

std::string colourMatrix(const auto& rowOf) {
    return fmt::format(" -color-matrix 6x3:{},{},{}", rowOf(0), rowOf(1), rowOf(2));
}

/// Puts one output of a table that mixes colours into all three channels. Images are clipped
/// between steps, so each mask is squeezed to give 0 to 1, and the matrix that adds them undoes
/// that.
std::string mixedOutput(const WeightTable& table, int output) {
    std::vector<Mask> masks;
    std::vector<double> gains;
    double bias = table.biases[output];
    for (int input = 0; input < 3; ++input) {
        Mask& mask = masks.emplace_back(maskOf(table, output, input, 0));
        double lowest = 0;
        double highest = 1e-9; // a mask may be all zeros
        for (const double weight : mask.weights)
            (weight < 0 ? lowest : highest) += weight;
        const double gain = gains.emplace_back(highest - lowest);
        for (double& weight : mask.weights)
            weight /= gain;
        mask.bias = -lowest / gain;
        bias += lowest;
    }
    return correlation(masks) + colourMatrix([&](int) { return matrixRow(gains, bias); });
}

std::string operations(const WeightTable& table, bool mixes) {
    if (!mixes) {
        std::vector<Mask> masks;
        for (int channel = 0; const double bias : table.biases) {
            masks.push_back(maskOf(table, channel, channel, bias));
            ++channel;
        }
        return correlation(masks);
    }
    if (table.size.taps() == 1)
        return colourMatrix([&](int channel) {
            const int output = channel % table.outputs;
            return matrixRow({table.mask(output, 0).data(), 3}, table.biases[output]);
        });
    if (table.outputs == 1)
        return mixedOutput(table, 0);
    return fmt::format(" ( -clone 0{} ) ( -clone 0{} ) ( -clone 0{} )"
                       " ( -clone 1,2 -compose CopyGreen -composite )"
                       " ( -clone 4,3 -compose CopyBlue -composite ) -delete 0-4 -compose Over",
                       mixedOutput(table, 0), mixedOutput(table, 1), mixedOutput(table, 2));
}

} // namespace

Exported toImageMagick(const FilterFile& file) {
    constexpr std::array virtualPixels{"Mirror", "Mirror", "Edge", "Tile", "Black"};
    const Filter& filter = file.filter;
    const WeightTable table = fullRangeTable(filter, tool);
    const bool mixes = filter.colour == ColourModel::Luma || filter.colour == ColourModel::Mixing;

    std::string arguments =
        fmt::format("-virtual-pixel {}", virtualPixels[static_cast<std::size_t>(filter.border)]);
    if (filter.linearLight)
        arguments += " -colorspace RGB";
    else if (table.inputs == 3)
        arguments += " -colorspace sRGB"; // version 7 keeps grey in one channel
    arguments += operations(table, mixes);
    arguments += fmt::format(" -channel RGB -evaluate max {:.6f}% -evaluate min {:.6f}% +channel",
                             white * table.low, white * table.high);
    if (filter.linearLight)
        arguments += " -colorspace sRGB";
    if (table.outputs == 3) // version 6 would save what it read as grey as grey again
        arguments += " -set type TrueColor";
    if (filter.target.depth == Depth::UInt16)
        arguments += " -depth 16";

    Exported exported{
        arguments + '\n',
        borderNote(filter, filter.border == Border::Reflect101 ? Border::Reflect : filter.border,
                   tool)};
    const bool inSteps = mixes && table.size.taps() > 1;
    if (inSteps && table.outputs == 3)
        exported.notes.emplace_back("These arguments take one image at a time, of one page. Pass "
                                    "them as $(cat FILE), or quote each bracket.");
    if ((inSteps || filter.linearLight) && filter.target.depth == Depth::UInt16)
        exported.notes.emplace_back(
            "Unless it was built with HDRI, ImageMagick rounds to 16 bits "
            "between steps, so the output may be up to an 8-bit level off.");
    return exported;
}

} // namespace evofilter
