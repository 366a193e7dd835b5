// Makes a window usable from the keyboard: the order of its controls, and the list of its keys.
#include "ui/support/accessibility.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenuBar>
#include <QSplitter>
#include <QToolBar>
#include <QTreeWidget>

namespace evofilter::ui {
namespace {

QWidgetList widgetsIn(const QLayout& layout) {
    QWidgetList widgets;
    for (int i = 0; i < layout.count(); ++i) {
        if (QLayoutItem* item = layout.itemAt(i); item->widget() != nullptr)
            widgets.append(item->widget());
        else if (item->layout() != nullptr)
            widgets.append(widgetsIn(*item->layout()));
    }
    return widgets;
}

QWidgetList partsOf(const QWidget& widget) {
    QWidgetList parts = widget.layout() != nullptr ? widgetsIn(*widget.layout()) : QWidgetList();
    if (const auto* splitter = qobject_cast<const QSplitter*>(&widget))
        for (int i = 0; i < splitter->count(); ++i)
            parts.append(splitter->widget(i));
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (!child->isWindow() && !parts.contains(child))
            parts.append(child);
    return parts;
}

void chain(QWidget& widget, QWidget*& last) {
    if ((widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr) {
        if (last != nullptr)
            QWidget::setTabOrder(last, &widget);
        last = &widget;
    }
    for (QWidget* part : partsOf(widget))
        chain(*part, last);
}

QList<QAction*> actionsIn(const QMenu& menu) {
    QList<QAction*> actions;
    for (QAction* action : menu.actions())
        actions.append(action->menu() != nullptr ? actionsIn(*action->menu()) : QList{action});
    return actions;
}

/// An action of a submenu among `inMenus` is named after that too.
void addGroup(QTreeWidget& list, const QString& title, const QList<QAction*>& actions,
              const QList<QAction*>& inMenus = {}) {
    QTreeWidgetItem* group = nullptr;
    for (const QAction* action : actions) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys.append(key.toString(QKeySequence::NativeText));
        if (keys.isEmpty())
            continue;
        if (group == nullptr) {
            group = new QTreeWidgetItem(&list, {title});
            QFont bold = list.font();
            bold.setBold(true);
            group->setFont(0, bold);
        }
        QString name = action->text();
        for (const QObject* holder : action->associatedObjects())
            if (const auto* menu = qobject_cast<const QMenu*>(holder);
                menu != nullptr && inMenus.contains(menu->menuAction()))
                name.prepend(menu->title() + ": ");
        name.remove('&').remove(u'…');
        (new QTreeWidgetItem(group, {name, keys.join(", ")}))->setToolTip(0, action->toolTip());
    }
}

} // namespace

void setTabOrderByLayout(QMainWindow& window) {
    QWidget* last = nullptr;
    for (QToolBar* bar : window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        chain(*bar, last);
    chain(*window.centralWidget(), last);
}

void showShortcuts(QMainWindow& window) {
    auto* list = new QTreeWidget;
    list->setObjectName("shortcutList");
    list->setAccessibleName(QObject::tr("Keyboard shortcuts"));
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setFrameShape(QFrame::NoFrame);
    QList<QAction*> others = window.findChildren<QAction*>();
    for (const QAction* title : window.menuBar()->actions()) {
        const QList<QAction*> listed = actionsIn(*title->menu());
        addGroup(*list, title->iconText(), listed, title->menu()->actions());
        others.removeIf([&](QAction* action) { return listed.contains(action); });
    }
    addGroup(*list, QObject::tr("In a panel"), others);
    list->expandAll();
    list->resizeColumnToContents(0);
    list->setColumnWidth(0, list->columnWidth(0) + 24);

    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(list->accessibleName());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(list);
    layout->addWidget(buttons);
    dialog->resize(480, 620);
    dialog->open();
}

} // namespace evofilter::ui
