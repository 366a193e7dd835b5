// Channels that are fitted to labels, because no mask alone tells most classes apart.
#pragma once

#include "core/learn/labels/labelled_pixels.h"

namespace evofilter {

/// A small network on the recipe's channels gives first scores. A second one reads the same
/// channels and how those scores lie around a pixel, and its units become the channels.
Recipe withLearnedChannels(Recipe recipe, const LabelledPixels& pixels, int units, int seed,
                           const Engine& engine, const std::stop_token& stop);

/// For layout: the units of one network, which is fitted to the segments of all segmentations.
Recipe withLearnedChannels(Recipe recipe, const LabelledSamples& segments, int units, int seed,
                           const std::stop_token& stop);

} // namespace evofilter
