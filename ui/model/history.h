// The one undo stack of a window, and the edits that are still on their way to it.
#pragma once

#include "ui/support/job_queue.h"

#include <QUndoStack>

namespace evofilter::ui {

/// A model makes its change and then records it. Since every edit is recorded, in order, each step
/// finds the work as it left it.
class History : public QObject {
    Q_OBJECT

public:
    /// Holds the other value of what was edited, and exchanges it with the model's. So the same
    /// call undoes and redoes.
    using Exchange = std::function<void()>;

    /// The oldest steps are given up once they alone keep more than `budget` bytes of images.
    explicit History(std::size_t budget = std::size_t{2} << 30);
    ~History() override;

    /// `name` follows the word "Undo", as in "removing the pair". `bytes` are those of the images
    /// that only `exchange` keeps in memory.
    void record(const QString& name, Exchange exchange, std::size_t bytes = 0);
    /// Makes one step of all that `work` records. If it `amends` a last step of the same name, it
    /// joins that.
    void group(const QString& name, const std::function<void()>& work, bool amends = false);

    /// For an edit that begins with slow work, as in JobQueue::add. They arrive in order.
    template <typename Work, typename Done>
    void prepare(Work work, Done done) {
        pending_.add(std::move(work), [this, done = std::move(done)](const auto& result) {
            done(result);
            emit changed();
        });
        emit started();
        emit changed();
    }
    [[nodiscard]] bool pending() const { return pending_.busy(); }
    void cancelPending();

    /// Keeps the last step, and so those before it, from being undone until unlock().
    void lock();
    void unlock();

    /// Edits that are pending are the newest, so it first cancels those.
    void undo();
    void redo();
    /// Pending edits still arrive.
    void clear();

    [[nodiscard]] bool canUndo() const;
    [[nodiscard]] bool canRedo() const { return !pending() && stack_.canRedo(); }
    /// Empty if there is no such step.
    [[nodiscard]] QString undoName() const;
    [[nodiscard]] QString redoName() const { return stack_.redoText(); }

signals:
    /// The user has asked for slow work, or to undo or redo.
    void started();
    void changed();
    void noticed(const QString& message);
    /// A pending edit has come to nothing.
    void failed(const QString& message);

private:
    class Step;

    void keepToBudget();
    /// Null if there is none, or it has been given up.
    [[nodiscard]] const QUndoCommand* last() const;

    std::size_t budget_;
    QUndoStack stack_;
    /// The step that group() is gathering.
    std::unique_ptr<Step> open_;
    const QUndoCommand* locked_ = nullptr;
    DisposableJobQueue pending_;
};

} // namespace evofilter::ui
