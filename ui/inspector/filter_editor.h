// Takes edits of the shown filter, of any model.
#pragma once

#include "core/filter/filter.h"
#include "ui/support/job_queue.h"

class QAction;

namespace evofilter::ui {

class Workspace;

class FilterEditor : public QObject {
    Q_OBJECT

public:
    FilterEditor(Workspace& workspace, QObject* parent);

    /// The window's, for the buttons beside a filter.
    [[nodiscard]] const QList<QAction*>& undoActions() const { return undoActions_; }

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
    Workspace& workspace_;
    QList<QAction*> undoActions_;
    DisposableJobQueue identities_;
};

} // namespace evofilter::ui
