// What the user can ask of a project, and the questions that keep its work from being lost.
#include "ui/project/project_commands.h"

#include "core/project/project_file.h"
#include "core/project/project_images.h"
#include "ui/model/drags.h"
#include "ui/support/menus.h"
#include "ui/support/question.h"
#include "ui/support/text.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/file_dialogs.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>

namespace evofilter::ui {
namespace {

QString projectFilter() {
    return ProjectCommands::tr("Projects (*.evoproj)");
}

} // namespace

ProjectCommands::ProjectCommands(QMainWindow& window, Workspace& workspace, SettingsForm& form,
                                 FileDialogs& dialogs)
    : QObject(&window),
      window_(window),
      dialogs_(dialogs),
      document_(workspace, form),
      recent_(makeMenu(window, {"recentProjects", tr("Open &recent")})) {
    Menus::named(window, "File")
        .addActions({
            makeAction(
                *this,
                {.name = "newProject", .text = tr("&New project"), .key = tr("Ctrl+Shift+N")},
                [this] { afterSaving([this] { document_.clear(); }); }),
            makeAction(
                *this,
                {.name = "openProject", .text = tr("Open pro&ject…"), .key = tr("Ctrl+Shift+P")},
                [this] {
                    dialogs_.openFile(tr("Open a project"), projectFilter(),
                                      [this](const QString& path) { open(path); });
                }),
            recent_->menuAction(),
            makeAction(*this,
                       {.name = "saveProject",
                        .text = tr("Sa&ve project"),
                        .help = tr("Keep the pairs, the settings and the runs"),
                        .key = tr("Ctrl+S")},
                       [this] { save({}); }),
            makeAction(*this,
                       {.name = "saveProjectAs",
                        .text = tr("Save project &as…"),
                        .key = tr("Ctrl+Shift+S")},
                       [this] { saveAs({}); }),
        });
    showRecent({});
    connect(&document_, &Document::changed, this, &ProjectCommands::showTitle);
    showTitle();
    window.setAcceptDrops(true);
    // The panes take drops of their own, so a project has to be seen before they see it.
    qApp->installEventFilter(this);
}

ProjectCommands& ProjectCommands::of(const QMainWindow& window) {
    return *window.findChild<ProjectCommands*>();
}

void ProjectCommands::open(const QString& path, const TypedSettings& typed) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    afterSaving([=, this] { read(absolute, {.path = absolute, .typed = typed}); });
}

void ProjectCommands::open(const Example& example) {
    afterSaving([this, &example] { document_.open(example); });
}

void ProjectCommands::recover(const QString& copy, const QString& origin, const Then& then) {
    afterSaving([=, this] { read(copy, {.path = origin, .recovered = true, .then = then}); });
}

void ProjectCommands::showRecent(const QStringList& paths) {
    for (QAction* action : recent_->actions()) {
        recent_->removeAction(action);
        action->deleteLater();
    }
    for (const QString& path : paths)
        recent_->addAction(makeAction(
            *this, {"recentProject", QFileInfo(path).fileName().replace('&', "&&"), path},
            [this, path] { open(path); }));
    recent_->addSeparator();
    recent_->addAction(makeAction(*this, {"clearRecent", tr("&Clear the list")},
                                  [this] { emit recentCleared(); }));
    recent_->menuAction()->setEnabled(!paths.isEmpty());
}

void ProjectCommands::afterSaving(const Then& then) {
    document_.readForm();
    if (!document_.unsaved()) {
        then();
        return;
    }
    ask(window_, tr("Save the changes to %1?").arg(document_.name()),
        tr("Its pairs, settings and runs have changes that would be lost."),
        {{"saveWork", tr("&Save"), QMessageBox::AcceptRole, [this, then] { save(then); }},
         {"discardWork", tr("&Discard"), QMessageBox::DestructiveRole, then},
         {"keepWorking", tr("Cancel"), QMessageBox::RejectRole}});
}

void ProjectCommands::save(const Then& then) {
    if (document_.path().isEmpty())
        saveAs(then);
    else
        document_.save(document_.path(), then);
}

void ProjectCommands::saveAs(const Then& then) {
    const QString suggestion = document_.path().isEmpty() ? "project.evoproj" : document_.path();
    dialogs_.save(
        tr("Save the project"), projectFilter(), suggestion,
        [this, then](const QString& path) { document_.save(path, then); },
        // The 2 of "blur 1.2" is no extension.
        [](const QString& typed) { return isProjectName(toPath(typed)); });
}

void ProjectCommands::read(const QString& path, const Document::Opening& opening) {
    document_.read(path,
                   [this, opening](const Project& project) { locateImages(project, opening); });
}

void ProjectCommands::locateImages(Project project, const Document::Opening& opening) {
    const std::vector<std::string> missing = missingFiles(project);
    if (missing.empty()) {
        document_.open(std::move(project), opening);
        return;
    }
    Document::Opening changed = opening;
    changed.altered = true;
    const QString name = fileName(missing.front());
    const auto locate = [=, this] {
        dialogs_.openImage(tr("Where is %1 now?").arg(name), [=, this](const QString& path) {
            locateImages(relocated(project, missing.front(), toPath(path)), changed);
        });
    };
    QString detail = tr("It was at %1.").arg(toQt(missing.front()));
    if (missing.size() > 1)
        detail += '\n' + tr("%1 images are missing in all. Those that moved with it are found too.")
                             .arg(missing.size());
    ask(window_, tr("The image %1 has been moved or deleted.").arg(name), detail,
        {{"locateImage", tr("&Locate…"), QMessageBox::AcceptRole, locate},
         {"leaveOutImages", missing.size() > 1 ? tr("Open &without them") : tr("Open &without it"),
          QMessageBox::DestructiveRole,
          [=, this] { document_.open(without(project, missing), changed); }},
         {"cancelOpening", tr("Cancel"), QMessageBox::RejectRole}});
}

bool ProjectCommands::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Close && watched == &window_ && holdsBackClosing()) {
        event->ignore();
        return true;
    }
    const QStringList files = filesDraggedOver(window_, watched, *event);
    if (files.size() != 1 || !isProjectName(toPath(files.front())))
        return false;
    if (acceptDrag(*event))
        open(files.front());
    return true;
}

bool ProjectCommands::holdsBackClosing() {
    const Then close = [this] {
        mayClose_ = true;
        window_.close();
    };
    if (!mayClose_) {
        document_.readForm();
        if (document_.unsaved()) {
            if (QApplication::activeModalWidget() == nullptr)
                afterSaving(close);
            return true;
        }
    }
    mayClose_ = false;
    emit closing();
    return false;
}

void ProjectCommands::showTitle() {
    window_.setWindowTitle(tr("%1[*] – evofilter").arg(document_.name()));
    window_.setWindowModified(document_.unsaved());
}

} // namespace evofilter::ui
