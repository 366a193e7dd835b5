// Runs slow work off the GUI thread, and hands back only the results that are still wanted.
#include "ui/support/job_queue.h"

#include "core/base/error.h"

#include <QCoreApplication>

#include <exception>
#include <new>

namespace evofilter::ui {
namespace {

/// The sentence to show for the exception that is being handled.
QString currentFailure() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return JobQueue::tr("There is not enough memory.");
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

std::function<void()> takeFirst(std::deque<std::function<void()>>& queue) {
    std::function<void()> first = std::move(queue.front());
    queue.pop_front();
    return first;
}

} // namespace

QString failureOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Cancelled&) {
        return {};
    } catch (const std::exception&) {
        return currentFailure();
    }
    return {};
}

void JobQueue::cancel() {
    settled_ = added_;
    std::exchange(stop_, {}).request_stop();
}

void JobQueue::enqueue(Job job) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace_back(
        [this, job = std::move(job), number = ++added_, stop = stop_.get_token()] {
            if (stop.stop_requested())
                return;
            Delivery delivery;
            try {
                delivery = job(stop);
            } catch (const std::exception&) {
                delivery = [this, message = currentFailure()] { emit failed(message); };
            }
            post([this, number, delivery = std::move(delivery)] { deliver(number, delivery); });
        });
    jobAdded_.notify_one();
    if (!thread_.joinable())
        thread_ = std::jthread([this](const std::stop_token& closing) { serve(closing); });
}

/// Ends when the queue is closing and no job is left.
void JobQueue::serve(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    while (jobAdded_.wait(lock, closing, [this] { return !waiting_.empty(); })) {
        std::function<void()> job = takeFirst(waiting_);
        lock.unlock();
        std::exchange(job, {})();
        lock.lock();
    }
}

void JobQueue::post(std::function<void()> news) {
    const std::scoped_lock lock(mutex_);
    posted_.push_back(std::move(news));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void JobQueue::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(mutex_);
    const std::function<void()> news = takeFirst(posted_);
    lock.unlock();
    news();
}

void JobQueue::deliver(std::uint64_t number, const Delivery& delivery) {
    if (number <= settled_)
        return;
    settled_ = number;
    delivery();
}

} // namespace evofilter::ui
