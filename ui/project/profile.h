// What outlives a window: its layout and theme, the recent projects, and unsaved work.
#pragma once

#include "ui/project/recovery.h"

#include <QSettings>

class QMainWindow;

namespace evofilter::ui {

/// A window without one reads and writes nothing of the kind. Make it before the window is shown.
class Profile : public QObject {
    Q_OBJECT

public:
    Profile(QMainWindow& window, const QString& folder);

    /// The folder for the user who runs the program.
    [[nodiscard]] static QString userFolder();

    void offerRecovery() { recovery_.offer(); }

private:
    void restoreLayout();
    void saveLayout();
    void addRecent(const QString& path);

    QMainWindow& window_;
    ProjectCommands& projects_;
    QSettings settings_;
    Recovery recovery_;
};

} // namespace evofilter::ui
