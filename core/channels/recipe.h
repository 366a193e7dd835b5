// How the channels that a filter reads are derived from an image.
#pragma once

#include "core/base/array_of.h"
#include "core/channels/layout.h"
#include "core/channels/texture_options.h"

#include <optional>
#include <string>
#include <variant>

namespace evofilter {

enum class Activation : std::uint8_t {
    None,
    /// max(0, x)
    Rectified,
};

constexpr auto names(Activation /*tag*/) {
    return arrayOf<std::string_view>({"none", "rectified"});
}

/// Weighted sums of planes, pixel by pixel: luma, spectral components, or a classifier's units.
struct Mix {
    /// What its planes are called, such as "component".
    std::string name{};
    std::vector<int> inputs{};
    /// For each output, one for each input.
    std::vector<float> weights{};
    /// One for each output.
    std::vector<float> biases{};
    Activation activation = Activation::None;

    bool operator==(const Mix&) const = default;
};

/// For each input and then for each deviation of a Gaussian, the planes of scale_formulas.inc.
struct Scales {
    static constexpr auto features = arrayOf<std::string_view>(
        {"smooth", "gradient", "laplacian", "hessian high", "hessian low"});
    static constexpr double largestSigma = 32;

    std::vector<int> inputs{};
    std::vector<double> sigmas{};

    bool operator==(const Scales&) const = default;
};

/// A plane for each feature.
struct Texture {
    int input = 0;
    TextureOptions options{};
    /// What each feature is multiplied by; empty for 1.
    std::vector<float> gains{};

    bool operator==(const Texture&) const = default;
};

using Stage = std::variant<Mix, Scales, Texture>;

/// Planes are numbered from the image's own, where white is 1, and each stage appends some. Beyond
/// the image's edge, every stage sees its inputs reflected (reflect-101).
struct Recipe {
    /// How many planes the image has.
    int bands = 1;
    std::vector<Stage> stages{};
    /// The planes that are the channels.
    std::vector<int> channels{};
    /// With this, the first planes are not a photo's own, but the cues of its segments and then a
    /// picture of each segmentation. The stages, which are mixes, run on each segmentation, and a
    /// channel is its mean over them.
    std::optional<Layout> layout{};

    /// Returns the numbers of the stage's planes.
    std::vector<int> append(Stage stage);
    [[nodiscard]] int planes() const;

    bool operator==(const Recipe&) const = default;
};

int planesOf(const Stage& stage);

/// How far from a pixel its channels look.
int reachOf(const Recipe& recipe);

/// From a recipe for layout, one whose channels are the pictures of the segmentations.
Recipe segmentationsOf(Recipe recipe);

/// One side of a Gaussian that is cut off at three deviations, whose taps sum to 1.
std::vector<float> gaussianTaps(double sigma);

/// Such as "grey", "gradient 2 of red" or "component 3".
std::vector<std::string> channelNames(const Recipe& recipe);

} // namespace evofilter
