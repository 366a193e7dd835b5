// The losses of a run by generation, thinned so that a long run takes little memory.
#include "ui/model/loss_history.h"

#include "ui/model/thinning.h"

namespace evofilter::ui {

void LossHistory::add(const Progress& progress) {
    constexpr unsigned perDoubling = 128;
    if (!points_.empty() && !isRemembered(points_.back().generation, perDoubling))
        points_.pop_back();
    points_.push_back(progress);
}

} // namespace evofilter::ui
