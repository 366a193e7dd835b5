// The limit on the CPU's threads.
#include "core/base/threads.h"
#include "tests/support/suites.h"

#include <QTest>
#include <opencv2/core/utility.hpp>
#undef emit // TBB has a function of this name.
#include <tbb/parallel_for.h>

#include <mutex>
#include <set>
#include <thread>

namespace evofilter::test {

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void boundsTbbAndOpenCv() {
        std::mutex mutex;
        std::set<std::thread::id> threads;
        const auto work = [&](const auto& /*part*/) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            const std::scoped_lock lock(mutex);
            threads.insert(std::this_thread::get_id());
        };
        const ThreadLimit limit(1);
        tbb::parallel_for(0, 32, work);
        cv::parallel_for_(cv::Range(0, 32), work);
        QCOMPARE(threads.size(), 1);
    }

    void neverCountsMoreThanTheMachineHas() {
        QCOMPARE(usableThreads(1), 1);
        QCOMPARE(usableThreads(4096), usableThreads(0));
    }
};

EVOFILTER_TEST(ThreadsTest)

} // namespace evofilter::test

#include "threads_test.moc"
