// Continuing a run from a saved filter.
#pragma once

#include "core/learn/training_data.h"
#include "core/pairs/ranges.h"

namespace evofilter {

ModelKind modelOf(const Filter& filter);

/// The settings, with the filter's size, colour model and border in place of `auto`, and its light
/// and divisor unless they ask for their own. Throws an Error if its masks would not fit.
Settings settingsToContinue(Settings settings, const Filter& from);

/// The filter's masks for one output of `structure`, as parameters of its model. Throws an Error
/// if that structure cannot express them.
std::vector<double> parametersOf(const Filter& from, const Structure& structure, int output);

} // namespace evofilter
