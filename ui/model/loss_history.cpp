// The losses of a run by generation, thinned so that a long run takes no more memory.
#include "ui/model/loss_history.h"

namespace evofilter::ui {

void LossHistory::add(const Progress& progress) {
    if (!points_.empty() && !onGrid(points_.back()))
        points_.pop_back();
    if (points_.size() == capacity) {
        stride_ *= 2;
        std::erase_if(points_, [this](const Progress& point) { return !onGrid(point); });
    }
    points_.push_back(progress);
}

} // namespace evofilter::ui
