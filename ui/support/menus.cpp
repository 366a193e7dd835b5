// The window's menus, which gather the actions that name one of them.
#include "ui/support/menus.h"

#include "ui/support/accessibility.h"

#include <QEvent>
#include <QMainWindow>
#include <QMenuBar>

#include <map>
#include <utility>

namespace evofilter::ui {

Menus::Menus(QMainWindow& window) : QObject(&window), window_(window) {
    for (const char* title :
         {QT_TR_NOOP("&File"), QT_TR_NOOP("&Edit"), QT_TR_NOOP("&View"), QT_TR_NOOP("&Pairs"),
          QT_TR_NOOP("&Labels"), QT_TR_NOOP("&Train"), QT_TR_NOOP("&Help")}) {
        QMenu* menu = window.menuBar()->addMenu(tr(title));
        menu->setObjectName(QString(title).remove('&'));
        menu->setToolTipsVisible(true);
    }
    window.installEventFilter(this);
}

QMenu& Menus::named(const QMainWindow& window, const QString& name) {
    return *window.menuBar()->findChild<QMenu*>(name);
}

bool Menus::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show) {
        window_.removeEventFilter(this);
        gather();
        setTabOrderByLayout(window_);
    }
    return false;
}

void Menus::gather() {
    std::map<QString, std::map<int, QAction*>> listed;
    for (QAction* action : window_.findChildren<QAction*>()) {
        if (const QVariant name = action->property("listedIn"); name.isValid())
            listed[name.toString()][action->property("listedAs").toInt()] = action;
    }
    for (const auto& [name, actions] : listed) {
        QMenu& menu = named(window_, name);
        QAction* before = nullptr;
        for (QAction* own : menu.actions())
            before = own->isSeparator() ? own : before;
        const QObject* owner = nullptr;
        for (const auto& [order, action] : actions) {
            if (std::exchange(owner, action->parent()) != action->parent())
                menu.insertSeparator(before);
            menu.insertAction(before, action);
        }
    }
    for (QAction* title : window_.menuBar()->actions())
        title->setVisible(!title->menu()->isEmpty());
}

} // namespace evofilter::ui
