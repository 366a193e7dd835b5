// What the user can ask of a project, and the questions that keep its work from being lost.
#pragma once

#include "ui/project/document.h"

class QMainWindow;
class QMenu;

namespace evofilter::ui {

class FileDialogs;

class ProjectCommands : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    /// Adds its actions to the File menu, and takes projects that are dropped on the window.
    ProjectCommands(QMainWindow& window, Workspace& workspace, SettingsForm& form,
                    FileDialogs& dialogs);

    [[nodiscard]] static ProjectCommands& of(const QMainWindow& window);
    [[nodiscard]] Document& document() { return document_; }

    /// `typed` takes the place of those settings of the project.
    void open(const QString& path, const TypedSettings& typed = {});
    void open(const Example& example);
    /// Opens `copy` as unsaved changes to `origin`, which is empty for an untitled project.
    void recover(const QString& copy, const QString& origin, const Then& then);
    void showRecent(const QStringList& paths);

signals:
    /// The work has been saved or given up, and the window is about to close.
    void closing();
    void recentCleared();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void afterSaving(const Then& then);
    void save(const Then& then);
    void saveAs(const Then& then);
    void read(const QString& path, const Document::Opening& opening);
    void locateImages(Project project, const Document::Opening& opening);
    bool holdsBackClosing();
    void showTitle();

    QMainWindow& window_;
    FileDialogs& dialogs_;
    Document document_;
    QMenu* recent_;
    bool mayClose_ = false;
};

} // namespace evofilter::ui
