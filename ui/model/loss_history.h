// The losses of a run by generation, thinned so that a long run takes little memory.
#pragma once

#include "core/learn/progress.h"

#include <vector>

namespace evofilter::ui {

class LossHistory {
public:
    /// Takes generations in rising order.
    void add(const Progress& progress);

    /// The generations that are remembered, and then the newest.
    [[nodiscard]] const std::vector<Progress>& points() const { return points_; }

private:
    std::vector<Progress> points_;
};

} // namespace evofilter::ui
