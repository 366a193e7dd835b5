// The choice between the light theme, the dark one and that of the desktop.
#include "ui/widgets/theme_menu.h"

#include "ui/support/menus.h"
#include "ui/support/tool_bar.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>

namespace evofilter::ui {

ThemeMenu::ThemeMenu(QMainWindow& window) : QObject(&window), choices_(new QActionGroup(this)) {
    const auto add = [this](const ActionLabel& label, Theme theme) {
        QAction* action = makeAction(*this, label, [this, theme, name = label.name] {
            applyTheme(theme);
            emit chosen(name);
        });
        choices_->addAction(action)->setCheckable(true);
        return action;
    };
    add({"desktopTheme", tr("Like the des&ktop")}, Theme::Desktop)->setChecked(true);
    add({"lightTheme", tr("&Light")}, Theme::Light);
    add({"darkTheme", tr("&Dark")}, Theme::Dark);

    QMenu& view = Menus::named(window, "View");
    view.addSeparator();
    QMenu* menu = view.addMenu(tr("&Theme"));
    menu->addActions(choices_->actions());
    menu->addSeparator();
    menu->addAction(makeAction(
        *this,
        {.name = "switchTheme", .text = tr("&Switch light and dark"), .key = tr("Ctrl+Shift+T")},
        [this] { choose(themeIsDark() ? "lightTheme" : "darkTheme"); }));
}

void ThemeMenu::choose(const QString& name) {
    for (QAction* action : choices_->actions())
        if (action->objectName() == name)
            action->trigger();
}

} // namespace evofilter::ui
