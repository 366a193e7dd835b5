// What `train` prints when it has ended.
#pragma once

#include "core/fitness/engine.h"
#include "core/learn/progress.h"

namespace evofilter::cli {

/// The mask as a grid, then the scores and how the run went.
std::string textReport(const Result& result, const Engine& engine);

std::string jsonReport(const Result& result, const Engine& engine);

} // namespace evofilter::cli
