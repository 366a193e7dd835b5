// The best filters of earlier generations, thinned so that a long run takes little memory.
#include "ui/model/snapshots.h"

#include "ui/model/thinning.h"

namespace evofilter::ui {

bool snapshotDue(int generation, const Filter& filter) {
    const auto weights = static_cast<unsigned>(filter.masks.size() * filter.masks[0].size.taps());
    return isRemembered(generation,
                        std::clamp(std::bit_floor(limits::filterWeights / weights), 4U, 32U));
}

} // namespace evofilter::ui
