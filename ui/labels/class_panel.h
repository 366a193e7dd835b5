// The classes, how well the shown classifier finds each, and which it mixes up.
#pragma once

#include "ui/inspector/inspector.h"

class QTreeWidget;

namespace evofilter::ui {

class ConfusionView;

class ClassPanel : public Inspector {
    Q_OBJECT

public:
    ClassPanel(Workspace& workspace, FilterEditor& editor);

protected:
    void showFilter() override;

private:
    void showClasses();
    void showScores();

    QTreeWidget* list_;
    ConfusionView* matrix_;
};

} // namespace evofilter::ui
