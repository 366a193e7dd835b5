// What training learns: masks or a program, and all else that is needed to apply them.
#pragma once

#include "core/base/array_of.h"
#include "core/base/limits.h"
#include "core/channels/shared_recipe.h"
#include "core/filter/source_traits.h"
#include "core/image/border.h"
#include "core/image/label.h"
#include "core/image/value_range.h"
#include "core/program/program.h"

#include <cstddef>
#include <string>
#include <vector>

namespace evofilter {

constexpr bool isMaskSide(std::int64_t side) {
    return side % 2 == 1 && side <= limits::maskSide;
}

/// Both sides are odd.
struct MaskSize {
    int width = 1;
    int height = 1;

    [[nodiscard]] constexpr int taps() const { return width * height; }
    bool operator==(const MaskSize&) const = default;
};

/// How masks meet the channels of a colour image.
enum class ColourModel : std::uint8_t {
    /// One mask, on each channel alike.
    Shared,
    /// One mask on luma; what it changes there is added to every channel.
    Luma,
    /// A mask each for red, green and blue.
    PerChannel,
    /// For each output (grey, or red, green and blue), the sum of three masks on those channels.
    Mixing,
};

constexpr auto names(ColourModel /*tag*/) {
    return arrayOf<std::string_view>({"shared", "luma", "per-channel", "mixing"});
}

/// Whether an integer mask adds half its divisor before dividing.
enum class Rounding : std::uint8_t { Nearest, Truncate };

constexpr auto names(Rounding /*tag*/) {
    return arrayOf<std::string_view>({"nearest", "truncate"});
}

/// A correlation kernel with its anchor at the centre, as in cv::filter2D.
struct Mask {
    MaskSize size{};
    /// Row by row.
    std::vector<double> weights{};
    /// In the target's sample values: grey levels for an 8-bit target.
    double bias = 0;

    [[nodiscard]] double at(int x, int y) const {
        return weights[static_cast<std::size_t>(y) * size.width + x];
    }
    bool operator==(const Mask&) const = default;
};

/// output = clamp(target.scale * sum(weight * input / source.scale) + bias), or with a program
/// clamp(target.scale * program).
struct Filter {
    /// As many as the colour model takes, all of one size. For mixing, output by output.
    std::vector<Mask> masks{};
    Border border = Border::Reflect101;
    ValueRange source{};
    ValueRange target{};
    ColourModel colour = ColourModel::Shared;
    /// Whether sRGB's curve is undone before the masks and put back after them.
    bool linearLight = false;
    /// Unless 0, every weight and bias times this is a whole number, and the filter is applied in
    /// exact integer arithmetic.
    int divisor = 0;
    Rounding rounding = Rounding::Nearest;
    /// Empty for a linear filter. Otherwise the masks only supply the program's input `linear`, and
    /// there is no luma model, linear light or divisor.
    Program program{};
    /// How many planes mixing reads: red, green and blue, or the derived channels.
    int bands = 3;
    /// If there are any, the masks mix these in place of the image's own, with no linear light or
    /// divisor, and white is 1 in them.
    SharedRecipe channels{};
    /// For a classifier, which always has channels: what it writes for each class. Its masks give
    /// each class a score, with no scale or clamp, and the highest wins.
    std::vector<Label> classes{};
    SourceTraits trainedOn{};

    bool operator==(const Filter&) const = default;
};

/// The filter that does the same to a float image of its channels.
Filter onItsChannels(Filter filter);

/// The filter that does the same to an image that is upside down. Derived channels need no change.
Filter upsideDown(Filter filter);

/// What the masks or the program yield: for a classifier, a score for each class.
int outputChannels(const Filter& filter, int inputChannels);

/// The window of the source that a pixel of the output depends on.
MaskSize footprint(const Filter& filter);
/// The same, had the filter a program with these inputs.
MaskSize footprint(const Filter& filter, const Reaches& reaches);

/// Such as "red" or "green to blue"; empty for a mask that all channels share.
std::string maskName(const Filter& filter, std::size_t mask);

} // namespace evofilter
