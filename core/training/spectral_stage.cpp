// The stage that turns a cube's bands into a few components.
#include "core/training/spectral_stage.h"

#include "core/base/error.h"

namespace evofilter {

Mix spectralStage(std::span<const Image> /*sources*/, double /*white*/,
                  const ChannelOptions& /*options*/, const Engine& /*engine*/,
                  std::vector<std::string>& /*notes*/, const std::stop_token& /*stop*/) {
    throw Error("This build has no spectral components.");
}

} // namespace evofilter
