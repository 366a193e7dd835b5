// Keeps a copy of the unsaved work on disk, and offers back what a crashed window has left.
#pragma once

#include "ui/support/job_queue.h"

#include <QDir>
#include <QTimer>

#include <memory>

class QLockFile;

namespace evofilter::ui {

class Document;
class ProjectCommands;

/// Each window has a folder of its own, which it holds locked. A folder whose lock can be taken
/// has lost its window.
class Recovery : public QObject {
    Q_OBJECT

public:
    Recovery(QWidget& window, ProjectCommands& projects, const QString& folder);
    ~Recovery() override;

    /// Asks about the newest work that was left behind, if there is any.
    void offer();

private:
    struct Slot {
        QString folder{};
        std::shared_ptr<QLockFile> lock{};
    };

    /// Has no lock if another window holds it.
    [[nodiscard]] static Slot claim(const QString& folder);
    void checkpoint();
    void restore(const Slot& left);
    void erase(const QString& folder, const std::shared_ptr<QLockFile>& lock);

    QWidget& window_;
    ProjectCommands& projects_;
    Document& document_;
    QDir folder_;
    Slot own_;
    /// The fingerprint of what is in the slot; empty if nothing is.
    std::string kept_;
    bool failing_ = false;
    QTimer timer_;
    JobQueue jobs_;
};

} // namespace evofilter::ui
