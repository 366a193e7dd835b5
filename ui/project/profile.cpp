// What outlives a window: its layout and theme, the recent projects, and unsaved work.
#include "ui/project/profile.h"

#include "ui/project/project_commands.h"
#include "ui/widgets/theme_menu.h"

#include <QMainWindow>
#include <QSplitter>
#include <QStandardPaths>
#include <QTabWidget>
#include <QToolButton>

namespace evofilter::ui {
namespace {

constexpr int recentCount = 10;

/// Calls `visit(key, widget)` for each widget of that type. The keys change with their number, so
/// that a release with other panels starts from its own layout.
template <typename Widget>
void forEach(const QMainWindow& window, const auto& visit) {
    const QList<Widget*> all = window.centralWidget()->findChildren<Widget*>();
    for (qsizetype i = 0; i < all.size(); ++i)
        visit(QStringLiteral("layout/%1-%2-of-%3")
                  .arg(Widget::staticMetaObject.className())
                  .arg(i + 1)
                  .arg(all.size()),
              *all[i]);
}

QList<QToolButton*> foldsIn(const QMainWindow& window) {
    QList<QToolButton*> folds = window.findChildren<QToolButton*>();
    folds.removeIf([](const QToolButton* button) { return !button->property("fold").toBool(); });
    return folds;
}

} // namespace

Profile::Profile(QMainWindow& window, const QString& folder)
    : window_(window),
      projects_(ProjectCommands::of(window)),
      settings_(folder + "/window.ini", QSettings::IniFormat),
      recovery_(window, projects_, folder + "/recovery") {
    auto* themes = window.findChild<ThemeMenu*>();
    themes->choose(settings_.value("theme").toString());
    connect(themes, &ThemeMenu::chosen, this,
            [this](const QString& name) { settings_.setValue("theme", name); });

    projects_.showRecent(settings_.value("recent").toStringList());
    connect(&projects_.document(), &Document::stored, this, &Profile::addRecent);
    connect(&projects_, &ProjectCommands::recentCleared, this, [this] {
        settings_.remove("recent");
        projects_.showRecent({});
    });

    restoreLayout();
    connect(&projects_, &ProjectCommands::closing, this, &Profile::saveLayout);
}

QString Profile::userFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/evofilter";
}

void Profile::restoreLayout() {
    window_.restoreGeometry(settings_.value("layout/window").toByteArray());
    forEach<QSplitter>(window_, [this](const QString& key, QSplitter& splitter) {
        splitter.restoreState(settings_.value(key).toByteArray());
    });
    forEach<QTabWidget>(window_, [this](const QString& key, QTabWidget& tabs) {
        tabs.setCurrentIndex(settings_.value(key, tabs.currentIndex()).toInt());
    });
    for (QToolButton* fold : foldsIn(window_))
        fold->setChecked(
            settings_.value("unfolded/" + fold->objectName(), fold->isChecked()).toBool());
}

void Profile::saveLayout() {
    settings_.setValue("layout/window", window_.saveGeometry());
    forEach<QSplitter>(window_, [this](const QString& key, const QSplitter& splitter) {
        settings_.setValue(key, splitter.saveState());
    });
    forEach<QTabWidget>(window_, [this](const QString& key, const QTabWidget& tabs) {
        settings_.setValue(key, tabs.currentIndex());
    });
    for (const QToolButton* fold : foldsIn(window_))
        settings_.setValue("unfolded/" + fold->objectName(), fold->isChecked());
}

void Profile::addRecent(const QString& path) {
    // Another window may have added to the list.
    settings_.sync();
    QStringList recent = settings_.value("recent").toStringList();
    recent.removeAll(path);
    recent.prepend(path);
    recent = recent.mid(0, recentCount);
    settings_.setValue("recent", recent);
    projects_.showRecent(recent);
}

} // namespace evofilter::ui
