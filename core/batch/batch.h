// Runs a filter over many files, overlapping their reading, filtering and writing.
#pragma once

#include "core/batch/plan.h"
#include "core/filter/filter.h"

#include <functional>
#include <stop_token>

namespace evofilter {

struct ApplyOutcome {
    /// Empty if nothing was written.
    std::filesystem::path written{};
    /// What had to be converted, unless an earlier file has said the same.
    std::vector<std::string> notes{};
    /// Names the file and the cause. Empty for a job that succeeded or was stopped.
    std::string failure{};
};

/// For ApplyOptions::labels.
inline std::optional<Depth> depthOfMaps(const Filter& filter) {
    return filter.classes.empty() ? std::nullopt : std::optional(filter.target.depth);
}

/// Calls `tell` for each job that was begun, one at a time and in order, from any thread. A job
/// that fails does not stop the others.
void applyToFiles(const Filter& filter, const std::vector<ApplyJob>& jobs,
                  const std::stop_token& stop,
                  const std::function<void(const ApplyOutcome&)>& tell);

} // namespace evofilter
