// The scenes that are drawn from derived channels.
#pragma once

#include "ui/scenes/channel_cache.h"
#include "ui/scenes/scene.h"

namespace evofilter::ui {

/// One of the channels of a filter, which needs no masks.
struct ShownChannel {
    Filter frame{};
    int number = 0;
    QString name{};

    bool operator==(const ShownChannel&) const = default;
};

/// In the error pane of a classifier, as 0xRRGGBB. Red and green would be alike to many.
inline constexpr unsigned rightColour = 0x3f7fb8;
inline constexpr unsigned wrongColour = 0xff3b30;

/// The first layer alone. The cache must outlive the drawing, here and below.
std::shared_ptr<Scene> channelScene(ChannelCache& cache, const Image& source,
                                    const ShownChannel& channel);

/// As outputScene, for a filter that has channels and is no classifier.
std::shared_ptr<Scene> derivedOutputScene(ChannelCache& cache, const ImagePair& pair,
                                          const Filter& filter, DisplayRange target,
                                          std::optional<double> errorLimit);

/// A classifier's prediction in the `looks` of its classes, or its confidence in one of them; and
/// where it agrees with the labels, of which the pair need have none.
std::shared_ptr<Scene> predictionScene(ChannelCache& cache, const ImagePair& pair,
                                       const Filter& filter, const ClassLooks& looks,
                                       const std::vector<Label>& labelled,
                                       std::optional<int> confidence);

} // namespace evofilter::ui
