// The best filters of earlier generations, thinned so that a long run takes little memory.
#pragma once

#include "core/learn/population.h"

#include <memory>

namespace evofilter::ui {

struct Snapshot {
    int generation = 0;
    Filter filter{};
    Population population{};
};

/// In rising order of generation. Copies of a run share them.
using Snapshots = std::vector<std::shared_ptr<const Snapshot>>;

/// The larger the run's filter, the fewer snapshots it gets.
bool snapshotDue(int generation, const Filter& filter);

} // namespace evofilter::ui
