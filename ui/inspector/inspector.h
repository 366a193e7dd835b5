// What the cards that show and edit a filter have in common. Each model has one.
#pragma once

#include "core/settings/settings.h"
#include "ui/widgets/card.h"

namespace evofilter::ui {

class FilterEditor;
class Workspace;

class Inspector : public Card {
    Q_OBJECT

public:
    [[nodiscard]] ModelKind model() const { return model_; }

protected:
    Inspector(const QString& title, ModelKind model, Workspace& workspace, FilterEditor& editor);

    /// Called whenever inspected() may have changed.
    virtual void showFilter() = 0;

    /// The shown filter if it is of this model, or else null.
    [[nodiscard]] const Filter* inspected() const;
    [[nodiscard]] Workspace& workspace() const { return workspace_; }

    /// Buttons for undo, redo and the inspector's own actions.
    [[nodiscard]] QWidget* makeButtons(const QList<QAction*>& own) const;

private:
    ModelKind model_;
    Workspace& workspace_;
    FilterEditor& editor_;
};

} // namespace evofilter::ui
