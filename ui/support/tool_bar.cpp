// Actions, and the tool bar buttons that show them.
#include "ui/support/tool_bar.h"

#include "ui/support/theme.h"

#include <QAction>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace evofilter::ui {

QAction* makeAction(QObject& owner, const ActionLabel& label, const std::function<void()>& run) {
    auto* action = new QAction(label.text, &owner);
    action->setObjectName(label.name);
    action->setShortcut(label.key);
    action->setToolTip(
        label.key.isEmpty() || label.help.isEmpty()
            ? label.help
            : QObject::tr("%1 (%2)").arg(label.help, label.key.toString(QKeySequence::NativeText)));
    action->setIconVisibleInMenu(false);
    if (label.icon != nullptr)
        action->setIcon(buttonIcon(label.icon));
    if (label.menu != nullptr) {
        static int made = 0;
        action->setProperty("listedIn", label.menu);
        action->setProperty("listedAs", ++made);
    }
    if (run)
        QObject::connect(action, &QAction::triggered, &owner, run);
    return action;
}

QMenu* makeMenu(QWidget& owner, const ActionLabel& label) {
    auto* menu = new QMenu(label.text, &owner);
    menu->setToolTipsVisible(true);
    makeAction(owner, label)->setMenu(menu);
    return menu;
}

void addButtons(QToolBar& bar, std::initializer_list<QAction*> actions) {
    bar.setIconSize(buttonIconSize);
    bar.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QAction* action : actions) {
        bar.addAction(action);
        auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(action));
        button->setObjectName(action->objectName());
        button->setAccessibleName(action->iconText());
        button->setFocusPolicy(Qt::TabFocus);
        if (action->menu() != nullptr)
            button->setPopupMode(QToolButton::InstantPopup);
    }
}

void addStretch(QToolBar& bar) {
    auto* stretch = new QWidget;
    stretch->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(stretch);
}

} // namespace evofilter::ui
