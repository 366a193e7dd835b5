// Turns the choice of channels into a recipe for particular sources, and cuts pairs of those.
#pragma once

#include "core/channels/recipe.h"
#include "core/channels/shared_recipe.h"
#include "core/fitness/engine.h"
#include "core/image/image.h"
#include "core/settings/settings.h"

namespace evofilter {

/// What the setting comes to for a source of so many bands.
Subset<ChannelKind> channelKinds(const Settings& settings, int bands);

/// Null where the filter reads a grey or colour image as it is. `range` is the sources'.
SharedRecipe chooseChannels(std::span<const Image> sources, const ValueRange& range,
                            const Settings& settings, const Engine& engine,
                            std::vector<std::string>& notes, const std::stop_token& stop);

/// Channels look around already, so a mask's size is 1 unless it is given. Throws a UsageError for
/// a setting that does not go with derived channels.
Settings settingsForChannels(Settings settings);

struct PairBlock {
    std::size_t pair = 0;
    cv::Rect area{};
};

/// The blocks in which a pixel counts, in random order, up to about so many pixels in all.
/// `counted` has a mask for each pair, or an empty one where all pixels count.
std::vector<PairBlock> sampleBlocks(const Recipe& recipe, std::span<const ImagePair> pairs,
                                    std::span<const cv::Mat> counted, double pixels);

/// Pairs with the channels as their sources. Of large images, a sample that fits in a gigabyte.
std::vector<ImagePair> pairsOfChannels(std::span<const ImagePair> pairs, const Filter& frame,
                                       const Engine& engine, const std::stop_token& stop);

} // namespace evofilter
