// The strokes on one pair, with those that can be brought back.
#pragma once

#include "core/project/strokes.h"

namespace evofilter::ui {

class StrokeHistory {
public:
    void add(Stroke stroke) { record(std::move(stroke)); }
    /// Can be undone, like a stroke.
    void clear() {
        if (!empty())
            record(std::nullopt);
    }

    [[nodiscard]] bool canUndo() const { return done_ > 0; }
    [[nodiscard]] bool canRedo() const { return done_ < steps_.size(); }
    void undo() { done_ -= canUndo() ? 1 : 0; }
    void redo() { done_ += canRedo() ? 1 : 0; }

    [[nodiscard]] bool empty() const { return done_ == 0 || !steps_[done_ - 1]; }
    [[nodiscard]] std::vector<Stroke> strokes() const {
        std::vector<Stroke> current;
        for (const std::optional<Stroke>& step : std::span(steps_).first(done_)) {
            if (step)
                current.push_back(*step);
            else
                current.clear();
        }
        return current;
    }

private:
    void record(std::optional<Stroke> step) {
        steps_.resize(done_++);
        steps_.push_back(std::move(step));
    }

    /// An empty one clears all before it.
    std::vector<std::optional<Stroke>> steps_;
    std::size_t done_ = 0;
};

} // namespace evofilter::ui
