// Runs slow work off the GUI thread, and hands back only the results that are still wanted.
#pragma once

#include <QObject>

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace evofilter::ui {

/// Returns why `work` failed, or nothing if it ended or was stopped.
QString failureOf(const std::function<void()>& work);

/// Jobs run one at a time, in order. Destruction waits for all that have not been cancelled.
class JobQueue : public QObject {
    Q_OBJECT

public:
    /// Calls `work(stopToken)` on another thread, then `done(result)` on this one.
    template <typename Work, typename Done>
    void add(Work work, Done done) {
        enqueue([work = std::move(work), done = std::move(done)](const std::stop_token& stop) {
            return Delivery([done, result = work(stop)] { done(result); });
        });
    }

    /// For a job that reports as it goes: calls `news` on the GUI thread, before the job's `done`.
    void post(std::function<void()> news);

    /// Stops the jobs added so far, and drops their results.
    void cancel();

    [[nodiscard]] bool busy() const { return settled_ < added_; }

signals:
    /// In place of `done`, when the work throws.
    void failed(const QString& message);

protected:
    void customEvent(QEvent* event) override;

private:
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(const std::stop_token&)>;

    void enqueue(Job job);
    void serve(const std::stop_token& closing);
    void deliver(std::uint64_t number, const Delivery& delivery);

    /// Jobs are numbered from 1. Those up to `settled_` are delivered or cancelled.
    std::uint64_t added_ = 0;
    std::uint64_t settled_ = 0;
    std::stop_source stop_;

    // Everything changes hands under this mutex, where ThreadSanitizer can follow it.
    std::mutex mutex_;
    std::condition_variable_any jobAdded_;
    std::deque<std::function<void()>> waiting_;
    std::deque<std::function<void()>> posted_;
    /// Started by the first job.
    std::jthread thread_;
};

/// A queue for work that is pointless once its owner has gone.
class DisposableJobQueue : public JobQueue {
public:
    ~DisposableJobQueue() override { cancel(); }
};

} // namespace evofilter::ui
