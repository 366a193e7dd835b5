// What the cards that show and edit a filter have in common.
#include "ui/inspector/inspector.h"

#include "ui/inspector/filter_editor.h"
#include "ui/model/workspace.h"
#include "ui/support/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QToolButton>

namespace evofilter::ui {

Inspector::Inspector(const QString& title, ModelKind model, Workspace& workspace,
                     FilterEditor& editor)
    : Card(title), model_(model), workspace_(workspace), editor_(editor) {
    setProperty("inspector", true);
    setFocusPolicy(Qt::ClickFocus);
    connect(&workspace, &Workspace::shownFilterChanged, this, &Inspector::showFilter);
}

const Filter* Inspector::inspected() const {
    const Filter* shown = workspace_.shownFilter();
    return shown != nullptr && modelOf(*shown) == model_ ? shown : nullptr;
}

QWidget* Inspector::makeButtons(const QList<QAction*>& own) const {
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (QAction* action : editor_.undoActions() + own) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setIconSize(buttonIconSize);
        button->setObjectName(action->objectName());
        button->setAccessibleName(action->iconText());
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    return buttons;
}

} // namespace evofilter::ui
