// The window's work as a project: its file, whether it is saved, and saving and opening it.
#pragma once

#include "core/project/project.h"
#include "core/settings/typed_settings.h"
#include "ui/support/job_queue.h"

#include <QTimer>

namespace evofilter {
struct Example;
}

namespace evofilter::ui {

class SettingsForm;
class Workspace;

/// Files are read and written off the GUI thread. What fails to open changes nothing.
class Document : public QObject {
    Q_OBJECT

public:
    struct Opening {
        /// Where it will be saved; empty for an untitled project.
        QString path{};
        /// In place of those settings of the project.
        TypedSettings typed{};
        /// Both mean that it differs from the file at `path`.
        bool recovered = false;
        bool altered = false;
        std::function<void()> then{};
    };

    Document(Workspace& workspace, SettingsForm& form);

    [[nodiscard]] const QString& path() const;
    [[nodiscard]] QString name() const;
    /// An untitled project with nothing but a built-in pair has no work to lose.
    [[nodiscard]] bool unsaved() const;
    /// Changes whenever the work does, and is quick to make.
    [[nodiscard]] std::string fingerprint() const;
    [[nodiscard]] Project capture() const;
    [[nodiscard]] bool opening() const;
    [[nodiscard]] bool busy() const { return opening() || saves_.busy(); }

    /// Takes in a value that is still being typed.
    void readForm();
    /// `then` is called only if the file was written.
    void save(const QString& path, const std::function<void()>& then);
    void read(const QString& path, const std::function<void(const Project&)>& then);
    void open(Project project, const Opening& opening);
    /// As an untitled project, with the example's own settings.
    void open(const Example& example);
    void clear();

signals:
    /// The name has changed, or perhaps whether it is saved.
    void changed();
    /// It has been written to this file or opened from it.
    void stored(const QString& path);
    void failed(const QString& message);

private:
    void finishOpening(const Project& project, const Opening& opening);

    Workspace& workspace_;
    SettingsForm& form_;
    /// The form's last that were allowed.
    Settings settings_;
    /// The fingerprint of what the file holds.
    std::string saved_;
    /// How many projects have been opened, so that a slow save does not name a later one.
    int opened_ = 0;
    QTimer announcer_;
    DisposableJobQueue reads_;
    JobQueue saves_;
};

} // namespace evofilter::ui
