// The sentences that tell a user what was chosen, and what to know about a result.
#pragma once

#include "core/learn/progress.h"
#include "core/learn/training_data.h"

namespace evofilter {

/// What the settings left to `auto`, and how it came out.
std::vector<std::string> notesOnChoices(const Settings& settings, const Filter& filter,
                                        bool hasColour, double ridge);

std::vector<std::string> notesOnResult(const Result& result, const Settings& settings,
                                       std::span<const ImagePair> pairs);

} // namespace evofilter
