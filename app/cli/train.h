// The `train` command's work, apart from its flags.
#pragma once

#include "app/cli/command.h"
#include "app/cli/train_inputs.h"
#include "core/settings/engine_opener.h"

namespace evofilter::cli {

struct TrainOptions {
    InputOptions inputs{};
    std::string output{};
    Settings settings{};
    /// The filter to continue from.
    std::optional<Filter> from{};
    bool json = false;
};

/// Once evolution has begun, the best filter so far is saved however the run ends.
Exit train(const TrainOptions& options, const EngineOpener& open, const std::stop_token& stop);

/// On the engine that the settings name, until the run ends or Ctrl-C stops it.
Exit train(const TrainOptions& options);

} // namespace evofilter::cli
