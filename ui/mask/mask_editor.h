// Edits the shown filter, and keeps the steps for undo and redo. It has no widgets.
#pragma once

#include "core/filter/mask_text.h"
#include "ui/support/job_queue.h"

#include <QPoint>

#include <deque>

namespace evofilter::ui {

class Workspace;

/// `mask` is an index into the shown filter's masks. What cannot be done is refused with its cause.
class MaskEditor : public QObject {
    Q_OBJECT

public:
    explicit MaskEditor(Workspace& workspace);

    void setWeight(int mask, QPoint cell, const QString& text);
    void setBias(int mask, const QString& text);
    /// With no filter shown, makes one for the current pairs.
    void paste(int mask);
    void copy(int mask);

    void undo();
    void redo();
    /// Only while the filter that the last step led to is shown.
    [[nodiscard]] bool canUndo() const { return atLastStep() && step_ > 0; }
    [[nodiscard]] bool canRedo() const { return atLastStep() && step_ + 1 < steps_.size(); }

private:
    [[nodiscard]] bool atLastStep() const;
    /// Refuses if `work` throws.
    void attempt(const QString& failure, const std::function<void()>& work);
    void pasteInto(const Filter& filter, int mask, const MaskText& text);
    /// Returns false if the workspace turns it down.
    bool record(const Filter& filter);
    void show(std::size_t step);

    Workspace& workspace_;
    /// The filter before the first edit, and after each.
    std::deque<Filter> steps_;
    std::size_t step_ = 0;
    DisposableJobQueue firstFilters_;
};

} // namespace evofilter::ui
