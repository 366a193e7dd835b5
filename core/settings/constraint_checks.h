// Refuses constraints that contradict each other or the other settings.
#pragma once

#include "core/settings/settings.h"

namespace evofilter {

/// Throws a UsageError that says why they cannot be met, and what to change.
void requireSoundConstraints(const Settings& settings);

} // namespace evofilter
