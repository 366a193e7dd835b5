// Runs slow work off the GUI thread, and hands back only the results that are still wanted.
#include "ui/support/job_queue.h"

#include "core/base/error.h"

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

JobQueue::JobQueue() {
    thread_.setMaxThreadCount(1);
}

JobQueue::~JobQueue() {
    thread_.waitForDone();
}

void JobQueue::cancel() {
    settled_ = added_;
    std::exchange(stop_, {}).request_stop();
}

void JobQueue::enqueue(Job job) {
    thread_.start([this, job = std::move(job), number = ++added_, stop = stop_.get_token()] {
        if (stop.stop_requested())
            return;
        Delivery delivery;
        try {
            delivery = job(stop);
        } catch (const std::exception&) {
            delivery = [this, message = currentFailure()] { emit failed(message); };
        }
        QMetaObject::invokeMethod(
            this, [this, number, delivery] { deliver(number, delivery); }, Qt::QueuedConnection);
    });
}

void JobQueue::deliver(std::uint64_t number, const Delivery& delivery) {
    if (number <= settled_)
        return;
    settled_ = number;
    delivery();
}

} // namespace evofilter::ui
