// Takes edits of the shown filter, of any model, and keeps the steps for undo and redo.
#pragma once

#include "core/filter/filter.h"
#include "ui/support/job_queue.h"

#include <deque>

class QAction;

namespace evofilter::ui {

class Workspace;

class FilterEditor : public QObject {
    Q_OBJECT

public:
    FilterEditor(Workspace& workspace, QObject* parent);

    /// For edits while the filter that the last one led to is shown, and otherwise for the current
    /// pair's strokes.
    [[nodiscard]] QAction* undoAction() const { return undo_; }
    [[nodiscard]] QAction* redoAction() const { return redo_; }

    /// Shows the filter. If it `amends` the last step, the two are undone as one.
    /// Returns false if the workspace turns it down.
    bool record(const Filter& filter, bool amends = false);

    /// Refuses with `failure` and the cause if `work` throws.
    void attempt(const QString& failure, const std::function<void()>& work);

    [[nodiscard]] bool pairsAreReady() const;
    /// Later gives `use` the filter that passes those pairs' sources through unchanged, unless it
    /// is called again first.
    void withIdentity(const std::function<void(const Filter&)>& use);

private:
    [[nodiscard]] bool atLastStep() const;
    [[nodiscard]] bool stepsAreStrokes() const;
    /// Takes -1 to undo, and 1 to redo.
    void move(int direction);
    void show(std::size_t step);
    void updateAvailability();

    Workspace& workspace_;
    /// The filter before the first edit, and after each.
    std::deque<Filter> steps_;
    std::size_t step_ = 0;
    QAction* undo_;
    QAction* redo_;
    DisposableJobQueue identities_;
};

} // namespace evofilter::ui
