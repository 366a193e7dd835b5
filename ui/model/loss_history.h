// The losses of a run by generation, thinned so that a long run takes no more memory.
#pragma once

#include "core/training/progress.h"

#include <vector>

namespace evofilter::ui {

class LossHistory {
public:
    static constexpr std::size_t capacity = 1024;

    /// Takes every generation in turn, in constant time on average.
    void add(const Progress& progress);

    /// Evenly spaced generations from the first on, and then the newest.
    [[nodiscard]] const std::vector<Progress>& points() const { return points_; }

private:
    [[nodiscard]] bool onGrid(const Progress& point) const {
        return (point.generation - 1) % stride_ == 0;
    }

    std::vector<Progress> points_;
    int stride_ = 1;
};

} // namespace evofilter::ui
