// Actions, and the tool bar buttons that show them.
#pragma once

#include <QKeySequence>

#include <functional>

class QAction;
class QMenu;
class QObject;
class QToolBar;
class QWidget;

namespace evofilter::ui {

struct ActionLabel {
    /// The object name of the action and of its button, such as "train".
    const char* name;
    QString text;
    QString help{};
    const char* icon = nullptr;
    QKeySequence key{};
    /// For a panel's action: the menu that also lists it, such as "View".
    const char* menu = nullptr;
};

QAction* makeAction(QObject& owner, const ActionLabel& label,
                    const std::function<void()>& run = {});

/// Its menuAction() has the label.
QMenu* makeMenu(QWidget& owner, const ActionLabel& label);

void addButtons(QToolBar& bar, std::initializer_list<QAction*> actions);
void addStretch(QToolBar& bar);

} // namespace evofilter::ui
