// Drops the channels that a program does not read.
#include "core/filter/unread_channels.h"

#include "core/channels/recipe.h"

namespace evofilter {

std::optional<Filter> withoutUnreadChannels(const Filter& filter) {
    if (!filter.channels || filter.program.empty())
        return std::nullopt;
    const bool readsThem = std::ranges::any_of(filter.program, [](const Node& node) {
        const Statistic statistic = inputTable[node.input].statistic;
        return statistic > Statistic::Value && statistic <= Statistic::Channel;
    });
    // `p` is the image's own plane only if each output has one, and those come first.
    const Recipe& recipe = *filter.channels;
    bool readsOwnPlanes =
        recipe.bands == outputChannels(filter, recipe.bands) && recipe.bands <= filter.bands;
    for (int band = 0; readsOwnPlanes && band < recipe.bands; ++band)
        readsOwnPlanes = recipe.channels[band] == band;
    if (readsThem || !readsOwnPlanes)
        return std::nullopt;
    return Filter{.masks = {{.weights = {1}}},
                  .border = filter.border,
                  .source = filter.source,
                  .target = filter.target,
                  .program = filter.program,
                  .trainedOn = filter.trainedOn};
}

} // namespace evofilter
