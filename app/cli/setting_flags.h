// The settings as flags of a command.
#pragma once

#include "app/cli/command.h"
#include "core/settings/command_words.h"
#include "core/settings/typed_settings.h"

#include <optional>

namespace evofilter::cli {

/// Adds a flag for each setting, which notes its value in `typed`. The help shows `defaults`,
/// if they are known before the command line is read.
void addSettingFlags(std::vector<Argument>& arguments, TypedSettings& typed,
                     const std::optional<Settings>& defaults);

} // namespace evofilter::cli
