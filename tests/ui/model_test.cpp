// The parts behind the window that need no widgets.
#include "tests/support/suites.h"
#include "ui/model/training_worker.h"
#include "ui/support/job_queue.h"
#include "ui/support/text.h"

#include <QSemaphore>
#include <QTest>

namespace evofilter::test {

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void longHistoryKeepsItsStartAndStaysSmall() {
        ui::LossHistory history;
        constexpr int generations = 1'000'003;
        for (int generation = 1; generation <= generations; ++generation)
            history.add({.generation = generation});
        const std::vector<Progress>& points = history.points();
        QCOMPARE(points.size(), 1781U);
        QCOMPARE(points[255].generation, 256);
        QCOMPARE(points[256].generation, 258);
        QCOMPARE(points.back().generation, generations);
    }

    void pacingMakesATypicalRunLastAFewSeconds() {
        const auto secondsFor = [](int generations) {
            double seconds = 0;
            for (int generation = 1; generation <= generations; ++generation)
                seconds += ui::pacedDuration(generation).count();
            return seconds;
        };
        QCOMPARE_GT(secondsFor(10), 1);
        QCOMPARE_GT(secondsFor(100), 3);
        QCOMPARE_LT(secondsFor(300), 6);
        QCOMPARE_LT(secondsFor(100'000), 10);
    }

    void cancelledJobsAreDroppedEvenIfTheyFinish() {
        ui::JobQueue jobs;
        QSemaphore started;
        QList<int> delivered;
        const auto deliver = [&](int result) { delivered.append(result); };
        jobs.add([&](const std::stop_token&) { return started.release(), 1; }, deliver);
        started.acquire();
        jobs.cancel();
        jobs.add([](const std::stop_token&) { return 2; }, deliver);
        jobs.add([](const std::stop_token&) { return 3; }, deliver);
        QTRY_VERIFY(!jobs.busy());
        QCOMPARE(delivered, QList<int>({2, 3}));
    }

    void numbersAreReadable() {
        QCOMPARE(ui::formatCount(12345.4), "12,345");
        QCOMPARE(ui::formatValue(0.24961), "0.250");
        QCOMPARE(ui::formatValue(16383.75), "16384");
        QCOMPARE(ui::formatValue(3.2e-8), "3.2e-08");
        QCOMPARE(ui::formatPsnr(54.14), "54.1 dB");
        QCOMPARE(ui::formatPsnr(qInf()), "exact");
    }
};

EVOFILTER_TEST(ModelTest)

} // namespace evofilter::test

#include "model_test.moc"
