// The choice between the light theme, the dark one and that of the desktop.
#pragma once

#include "ui/support/theme.h"

#include <QObject>

class QActionGroup;
class QMainWindow;

namespace evofilter::ui {

class ThemeMenu : public QObject {
    Q_OBJECT

public:
    explicit ThemeMenu(QMainWindow& window);

    /// "desktopTheme", "lightTheme" or "darkTheme". Any other name changes nothing.
    void choose(const QString& name);

signals:
    void chosen(const QString& name);

private:
    QActionGroup* choices_;
};

} // namespace evofilter::ui
