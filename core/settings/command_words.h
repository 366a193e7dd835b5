// Writes the words of a command line, for a POSIX shell.
#pragma once

#include "core/settings/settings.h"

#include <string>

namespace evofilter {

/// In quotes if it needs them.
std::string shellWord(std::string_view text);

/// The flags for whatever differs from the defaults, each after a space.
std::string flagsFor(const Settings& settings);

} // namespace evofilter
