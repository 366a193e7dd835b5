// Keeps a copy of the unsaved work on disk, and offers back what a crashed window has left.
#include "ui/project/recovery.h"

#include "core/base/files.h"
#include "core/project/project_file.h"
#include "ui/project/project_commands.h"
#include "ui/support/question.h"
#include "ui/support/text.h"

#include <QDateTime>
#include <QLockFile>
#include <QUuid>

namespace evofilter::ui {
namespace {

/// With the time that writing takes, this keeps the copy under ten seconds old.
constexpr std::chrono::seconds interval{3};

QString workIn(const QString& folder) {
    return folder + "/work.evoproj";
}

/// Holds the path of the project that the work belongs to.
std::filesystem::path originIn(const QString& folder) {
    return toPath(folder + "/origin");
}

QString originOf(const QString& folder) {
    QString origin;
    failureOf([&] { origin = toQt(readFile(originIn(folder))); });
    return origin;
}

} // namespace

Recovery::Recovery(QWidget& window, ProjectCommands& projects, const QString& folder)
    : window_(window), projects_(projects), document_(projects.document()), folder_(folder) {
    folder_.mkpath(".");
    own_ = claim(folder_.filePath(QUuid::createUuid().toString(QUuid::Id128)));
    connect(&timer_, &QTimer::timeout, this, &Recovery::checkpoint);
    connect(&document_, &Document::stored, this, &Recovery::checkpoint);
    connect(&projects, &ProjectCommands::closing, this, [this] {
        timer_.stop();
        erase(own_.folder, own_.lock);
    });
    connect(&jobs_, &JobQueue::failed, this, [this](const QString& why) {
        kept_.clear();
        if (!std::exchange(failing_, true))
            emit document_.failed(tr("A crash would lose your unsaved work. %1").arg(why));
    });
    timer_.start(interval);
}

Recovery::~Recovery() = default;

Recovery::Slot Recovery::claim(const QString& folder) {
    auto lock = std::make_shared<QLockFile>(folder + ".lock");
    // Only the end of its process frees a lock, never its age.
    lock->setStaleLockTime(0);
    return {folder, lock->tryLock(0) ? lock : nullptr};
}

void Recovery::checkpoint() {
    if (jobs_.busy() || document_.opening() || !timer_.isActive())
        return;
    const std::string now = document_.unsaved() ? document_.fingerprint() : std::string();
    if (std::exchange(kept_, now) == now)
        return;
    if (now.empty()) {
        erase(own_.folder, own_.lock);
        return;
    }
    jobs_.add(
        [folder = own_.folder, origin = document_.path(),
         project = document_.capture()](const std::stop_token&) {
            QDir().mkpath(folder);
            writeFile(originIn(folder), origin.toStdString());
            saveProject(toPath(workIn(folder)), project, Paths::Absolute);
            return true;
        },
        [this](bool) { failing_ = false; });
}

void Recovery::erase(const QString& folder, const std::shared_ptr<QLockFile>& lock) {
    // The job holds the lock until the folder has gone.
    jobs_.add([folder, lock](const std::stop_token&) { return QDir(folder).removeRecursively(); },
              [](bool) {});
}

void Recovery::offer() {
    // Looking at a lock clears it away if its window crashed with nothing to keep.
    for (const QFileInfo& lock : folder_.entryInfoList({"*.lock"}, QDir::Files))
        const Slot looked = claim(folder_.filePath(lock.completeBaseName()));
    for (const QFileInfo& each :
         folder_.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        const QFileInfo work(workIn(each.filePath()));
        const Slot left = claim(each.filePath());
        if (!left.lock || !work.exists())
            continue;
        const QString origin = originOf(left.folder);
        ask(window_, tr("Restore your unsaved work?"),
            tr("evofilter ended unexpectedly. It kept %1 as it was on %2.")
                .arg(origin.isEmpty() ? tr("an untitled project") : QFileInfo(origin).fileName(),
                     work.lastModified().toString("d\u00a0MMMM, HH:mm:ss")),
            {{"restoreWork", tr("&Restore"), QMessageBox::AcceptRole,
              [this, left] { restore(left); }},
             {"discardRecovered", tr("&Discard"), QMessageBox::DestructiveRole,
              [this, left] {
                  erase(left.folder, left.lock);
                  jobs_.add([](const std::stop_token&) { return true; }, [this](bool) { offer(); });
              }},
             {"restoreLater", tr("&Later"), QMessageBox::RejectRole}});
        return;
    }
}

void Recovery::restore(const Slot& left) {
    projects_.recover(workIn(left.folder), originOf(left.folder), [this, left] {
        // Taking the folder over leaves no moment at which the work is not on disk.
        erase(own_.folder, own_.lock);
        own_ = left;
        kept_ = "restored";
    });
}

} // namespace evofilter::ui
