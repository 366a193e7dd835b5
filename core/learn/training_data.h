// Pairs made ready for training, from which a set can be cut for any mask.
#pragma once

#include "core/fitness/training_set.h"
#include "core/pairs/pixel_weights.h"
#include "core/pairs/ranges.h"

namespace evofilter {

/// What has to be settled about a filter before its weights are sought.
struct Structure {
    MaskSize size{};
    ColourModel colour = ColourModel::Shared;
};

class TrainingData {
public:
    /// With `derived`, the sources are a filter's channels, which its masks must mix.
    TrainingData(std::span<const ImagePair> pairs, const PairRanges& ranges, bool linearLight,
                 bool derived = false);

    [[nodiscard]] bool derived() const { return derived_; }
    /// See Filter::bands.
    [[nodiscard]] int mixedBands() const { return mixedBands_; }

    /// Grey that was saved as colour counts as 1.
    [[nodiscard]] int sourceChannels() const { return sourceChannels_; }
    [[nodiscard]] int targetChannels() const { return targetChannels_; }
    /// Of the pair that has the most pixels.
    [[nodiscard]] cv::Size largestSize() const;
    /// One level of an integer target in a mask's units, or FP32's precision for a float one.
    [[nodiscard]] double quantum() const { return quantum_; }

    [[nodiscard]] Model model(const Structure& structure, Border border, Loss loss) const;
    /// One sheet for each pair. Sets of the sheets of different channels have the same tiles.
    [[nodiscard]] std::vector<Sheet> sheets(const Model& model, ColourModel colour,
                                            int targetChannel);

private:
    struct Pair {
        std::vector<Plane> source{};
        std::vector<Plane> target{};
        PixelWeights weights;
        /// Made when first needed: luma, and what each channel has beyond it.
        Plane luma{};
        std::vector<Plane> chroma{};
    };

    static void splitLuma(Pair& pair);

    std::vector<Pair> pairs_;
    int mixedBands_;
    bool derived_;
    int sourceChannels_ = 1;
    int targetChannels_ = 1;
    /// The clip limits and the data range.
    Model limits_;
    double quantum_ = 0;
};

/// Throws a UsageError beyond the limit.
void requireFewEnoughWeights(std::ptrdiff_t weights);

/// Throws an Error that says why there are none.
void requirePixels(TileRange all, Loss loss);

/// Whether one mask serves all the target's channels.
constexpr bool sharesOneMask(ColourModel colour) {
    return colour == ColourModel::Shared || colour == ColourModel::Luma;
}

} // namespace evofilter
