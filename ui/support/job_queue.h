// Runs slow work off the GUI thread, and hands back only the results that are still wanted.
#pragma once

#include <QObject>
#include <QThreadPool>

#include <cstdint>
#include <functional>
#include <stop_token>
#include <utility>

namespace evofilter::ui {

/// Returns why `work` failed, or nothing if it ended or was stopped.
QString failureOf(const std::function<void()>& work);

/// Jobs run one at a time, in order. Destruction waits for all that have not been cancelled.
class JobQueue : public QObject {
    Q_OBJECT

public:
    JobQueue();
    ~JobQueue() override;

    /// Calls `work(stopToken)` on another thread, then `done(result)` on this one.
    template <typename Work, typename Done>
    void add(Work work, Done done) {
        enqueue([work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
            return Delivery([done, result = work(stop)] { done(result); });
        });
    }

    /// Stops the jobs added so far, and drops their results.
    void cancel();

    [[nodiscard]] bool busy() const { return settled_ < added_; }

signals:
    /// In place of `done`, when the work throws.
    void failed(const QString& message);

private:
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(const std::stop_token&)>;

    void enqueue(Job job);
    void deliver(std::uint64_t number, const Delivery& delivery);

    /// Jobs are numbered from 1. Those up to `settled_` are delivered or cancelled.
    std::uint64_t added_ = 0;
    std::uint64_t settled_ = 0;
    std::stop_source stop_;
    QThreadPool thread_;
};

/// A queue for work that is pointless once its owner has gone.
class DisposableJobQueue : public JobQueue {
public:
    ~DisposableJobQueue() override { cancel(); }
};

} // namespace evofilter::ui
