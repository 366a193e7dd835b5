// The Benchmark dialog, through its widgets, on tiny workloads.
#include "core/base/files.h"
#include "core/benchmark/results.h"
#include "tests/support/suites.h"
#include "tests/support/tampered_engine.h"
#include "tests/ui/window_fixture.h"
#include "ui/benchmark/sweep_plot.h"
#include "ui/support/text.h"

#include <QCheckBox>
#include <QTreeWidget>

#include <thread>

namespace evofilter::test {
namespace {

OpenedEngine openWithoutGpu(const EngineSettings& settings) {
    if (settings.choice == EngineChoice::Cuda)
        throw Error("There is no driver.");
    return {.engine = makeCpuEngine()};
}

/// A machine whose "GPU" is the CPU engine, with `tamper` after each batch.
EngineOpener withGpu(const Tamper& tamper = {}) {
    return [tamper](const EngineSettings& settings) {
        if (settings.choice != EngineChoice::Cuda)
            return openWithoutGpu(settings);
        return OpenedEngine{std::make_shared<TamperedEngine>("cuda", tamper)};
    };
}

/// Its GPU never ends a batch until it is stopped, and then not before `released`.
EngineOpener withStuckGpu(std::atomic<bool>& entered, const std::atomic<bool>& released) {
    return withGpu([&](std::span<double>, TileRange, const std::stop_token& stop) {
        entered = true;
        while (!stop.stop_requested() || !released)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        throw Cancelled();
    });
}

class DialogFixture : public WindowFixture {
public:
    explicit DialogFixture(EngineOpener opener) : WindowFixture(std::move(opener)) {
        loadPair();
        openBenchmark();
        set("sweep-image", "16, 32x24");
        set("sweep-population", "4");
        set("sweep-seconds", "0");
    }

    void toggle(const QString& method) { QTest::keyClick(&find<QCheckBox>(method), Qt::Key_Space); }
    QDialog& dialog() { return find<ui::BenchmarkDialog>(); }
    QString status() { return dialog().findChild<ui::MessageBar*>()->text(); }
    int rows() { return find<QTreeWidget>("results").topLevelItemCount(); }
    const std::vector<Measurement>& results() { return workspace().benchmark().results(); }
    QList<QPointF> curve(const QString& plot, const QString& series) {
        return find<ui::SweepPlot>(plot).curve(series);
    }
};

} // namespace

class BenchmarkDialogTest : public QObject {
    Q_OBJECT

private slots:
    void plotsListsAndExportsEveryMethod() {
        DialogFixture app(withGpu());
        QVERIFY(!app.button("exportCsv").isEnabled());
        app.runBenchmark();
        VERIFY_CONTAINS(app.status(), "Done");
        QCOMPARE(app.rows(), 12);
        const std::vector<Measurement>& results = app.results();
        QCOMPARE(results[2].contender.method, Method::Direct);
        QCOMPARE(
            app.curve("timePlot", "cuda-dm"),
            (QList<QPointF>{{256, results[2].timing.seconds}, {768, results[8].timing.seconds}}));
        QCOMPARE(app.curve("speedUpPlot", "cpu-sbm").value(1).y(),
                 results[6].timing.seconds / results[7].timing.seconds);

        app.click("exportCsv");
        app.answerDialog(app.path("times"));
        waitUntil([&] { return app.status().contains("times.csv"); });
        QCOMPARE(readFile(ui::toPath(app.path("times.csv"))), formatResultsCsv(results));
        app.click("exportJson");
        app.answerDialog(app.path("times"));
        waitUntil([&] { return app.status().contains("times.json"); });
        QCOMPARE(readFile(ui::toPath(app.path("times.json"))),
                 formatResultsJson(Task::Score, results));
    }

    void variesTheMaskWithTheMethodsThatCanRun() {
        DialogFixture app(openWithoutGpu);
        QVERIFY(!app.find<QCheckBox>("cuda-pbm").isEnabled());
        VERIFY_CONTAINS(app.label("gpuProblem"), "There is no driver.");
        app.runBenchmark();
        QCOMPARE(app.rows(), 4);

        app.set("sweep-varies", "Mask size");
        app.set("sweep-image", "20");
        app.toggle("cpu-sequential");
        app.runBenchmark();
        QCOMPARE(app.rows(), 5);
        QCOMPARE(app.curve("timePlot", "cpu-sbm").value(4).x(), 15.0 * 15);
        QVERIFY(app.curve("speedUpPlot", "cpu-sbm").isEmpty());
    }

    void timesPrograms() {
        DialogFixture app(openWithoutGpu);
        app.set("sweep-model", "Programs");
        QVERIFY(!app.find<QCheckBox>("cuda-generations").isEnabled());
        app.set("sweep-image", "16, 32x24");
        app.set("sweep-population", "8");
        app.runBenchmark();
        VERIFY_CONTAINS(app.status(), "Done");
        QCOMPARE(app.rows(), 8);
        QCOMPARE(app.find<QTreeWidget>("results").headerItem()->text(7), "G nodes/s");
        QCOMPARE(app.curve("timePlot", "cpu-opencv").value(1),
                 QPointF(768, app.results()[5].timing.seconds));
    }

    void refusesABadFormAndKeepsTheResults() {
        DialogFixture app(openWithoutGpu);
        app.runBenchmark();
        app.set("sweep-size", "4");
        app.runBenchmark();
        VERIFY_CONTAINS(app.status(), "odd number");
        app.set("sweep-size", "3,5");
        app.runBenchmark();
        VERIFY_CONTAINS(app.status(), "Mask size takes one value");
        app.set("sweep-size", "3");
        app.toggle("cpu-sequential");
        app.toggle("cpu-sbm");
        app.runBenchmark();
        QCOMPARE(app.status(), "Choose at least one method.");
        QCOMPARE(app.rows(), 4);
    }

    void reportsAWrongEngine() {
        DialogFixture app(withGpu([](std::span<double> sums, TileRange, auto&) { sums[0] *= 2; }));
        app.runBenchmark();
        VERIFY_CONTAINS(app.status(), "away from the reference");
        QCOMPARE(app.rows(), 2);
    }

    void stopsAndNeverOverlapsTraining() {
        std::atomic<bool> entered = false;
        std::atomic<bool> released = true;
        DialogFixture app(withStuckGpu(entered, released));
        app.click("runBenchmark");
        waitUntil([&] { return entered.exchange(false); });
        app.click("stopBenchmark");
        waitUntil([&] { return app.status() == "Stopped after 2 of 12 measurements."; });

        released = false;
        app.click("runBenchmark");
        waitUntil([&] { return entered.load(); });
        app.dialog().close();
        const bool couldTrain = app.button("train").isEnabled();
        released = true;
        QVERIFY(!couldTrain);
        waitUntil([&] { return app.button("train").isEnabled(); });
        app.trainEndlessly();
        QVERIFY(!app.find<QAction>("benchmark").isEnabled());
    }

    void windowClosesDuringASweep() {
        std::atomic<bool> entered = false;
        const std::atomic<bool> released = true;
        std::optional<DialogFixture> app(std::in_place, withStuckGpu(entered, released));
        app->click("runBenchmark");
        waitUntil([&] { return entered.load(); });
        const QPointer<QDialog> dialog = &app->dialog();
        app.reset();
        QCoreApplication::processEvents();
        QVERIFY(dialog.isNull());
    }
};

EVOFILTER_TEST(BenchmarkDialogTest)

} // namespace evofilter::test

#include "benchmark_dialog_test.moc"
