// The stage that turns a cube's bands into a few components.
#pragma once

#include "core/channels/channel_options.h"
#include "core/channels/recipe.h"
#include "core/fitness/engine.h"
#include "core/image/image.h"

namespace evofilter {

/// For sources with the same bands, of which `white` is the sample value that the stage sees as 1.
/// The components are all on one scale, on which the first has a deviation of about 0.25. What was
/// chosen and what was left out is told in `notes`.
Mix spectralStage(std::span<const Image> sources, double white, const ChannelOptions& options,
                  const Engine& engine, std::vector<std::string>& notes,
                  const std::stop_token& stop);

} // namespace evofilter
