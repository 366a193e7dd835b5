// Training in the window: the result, the live views, the controls, and engines that fail.
#include "core/training/trainer.h"
#include "tests/support/suites.h"
#include "tests/support/tampered_engine.h"
#include "tests/ui/window_fixture.h"
#include "ui/evolution/fitness_plot.h"

namespace evofilter::test {
namespace {

using ui::Phase;
using Hook = std::function<void(const std::stop_token&)>;

/// The CPU engine, with a hook in each batch.
EngineOpener hooked(const Hook& hook) {
    return [hook](const EngineSettings&) {
        return OpenedEngine{std::make_shared<TamperedEngine>(
            "cpu",
            [hook](std::span<double>, TileRange, const std::stop_token& stop) { hook(stop); })};
    };
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

private slots:
    void trainWithNothingTouchedEndsOnTheRightMask() {
        WindowFixture app;
        app.loadPair();
        app.click("train");
        QVERIFY(!app.button("train").isEnabled());
        QVERIFY(app.workspace().training().paced());

        // Held, so that the look at an early generation does not race the run.
        app.click("pause");
        waitUntil([&] {
            return app.phase() == Phase::Paused && !app.picture("error").isNull() &&
                   app.label("mae").toDouble() > 0;
        });
        const QImage earlyError = app.picture("error");
        QCOMPARE_GT(app.distanceFromTruth(app.shownMask()), 0.02);
        QCOMPARE_GT(app.label("mae").toDouble(), 1);

        app.click("pause");
        app.settle();
        VERIFY_CONTAINS(app.message(), "Converged");
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
        QCOMPARE_LT(std::abs(app.shownMask().bias - WindowFixture::bias), 0.5);
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
        QVERIFY(app.picture("error") != earlyError);
        QCOMPARE_LT(app.label("mae").toDouble(), 0.1);

        const QList<QPointF> curve = app.find<ui::FitnessPlot>().bestCurve();
        QCOMPARE(curve.front().x(), 1);
        QCOMPARE(curve.back().x(), app.generation());
        QCOMPARE_LT(curve.back().y(), curve.front().y() / 10);
    }

    void exactResultSaysWhyTheErrorIsBlank() {
        WindowFixture app;
        app.drop("source", {app.sourceFile, app.sourceFile});
        app.settle();
        app.trainAtFullSpeed();
        QCOMPARE(app.label("psnr"), "exact");
        QCOMPARE(app.pane("error").view().note(), "No difference");
        app.loadPair();
        QCOMPARE(app.pane("error").view().note(), "");
    }

    void everyKindOfImageTrains_data() {
        QTest::addColumn<int>("type");
        QTest::newRow("colour") << CV_8UC3;
        QTest::newRow("16-bit") << CV_16UC1;
        QTest::newRow("float") << CV_32FC1;
    }
    void everyKindOfImageTrains() {
        QFETCH(const int, type);
        WindowFixture app(openCpu, type);
        app.loadPair();
        app.trainAtFullSpeed();
        QVERIFY2(app.run() != nullptr, qPrintable(app.message()));
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
    }

    void outputOfADeeperSourceIsShownLikeTheTarget() {
        WindowFixture app;
        cv::Mat deep;
        app.source.convertTo(deep, CV_16U, 257);
        app.drop("source", {app.write("deep.png", deep), app.targetFile});
        app.settle();
        app.trainAtFullSpeed();
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
    }

    void livePreviewOfATallImageShowsItsRows() {
        WindowFixture app;
        cv::Mat ramp(4000, 64, CV_8U);
        for (int y = 0; y < ramp.rows; ++y)
            ramp.row(y).setTo(y / 16.0);
        app.drop("source", {app.write("ramp.png", ramp), app.path("ramp.png")});
        app.settle();
        const Filter identity{.masks = {{.weights = {1}}},
                              .source = nominalRange(Depth::UInt8),
                              .target = nominalRange(Depth::UInt8)};
        app.workspace().previewer().setFilter(identity, ui::FilterState::Live, Loss::Mae, false);
        app.settle();
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
    }

    void pausingDoesNotChangeTheResult() {
        WindowFixture app;
        app.loadPair();
        app.set("generations", "60");
        app.click("train");
        app.click("pause");
        waitUntil([&] { return app.phase() == Phase::Paused; });
        app.click("fullSpeed");
        app.click("pause");
        app.settle();

        Trainer trainer(app.run()->pairs, app.run()->settings, *makeCpuEngine());
        while (trainer.step()) {
        }
        QVERIFY(app.run()->file() == trainer.finish().file);
    }

    void pauseHoldsResumeGoesOnAndStopKeepsTheBest() {
        std::atomic<int> batches = 0;
        WindowFixture app(hooked([&](const std::stop_token&) { ++batches; }));
        app.loadPair();
        app.set("start", "random");
        app.trainEndlessly();

        app.click("pause");
        waitUntil([&] { return app.phase() == Phase::Paused; });
        QCOMPARE(app.button("pause").text(), "Resume");
        const int batchesAtPause = batches;
        const int generationAtPause = app.generation();
        QTest::qWait(300);
        QCOMPARE(batches.load(), batchesAtPause);

        app.click("pause");
        waitUntil([&] { return app.generation() > generationAtPause; });
        app.click("pause");
        waitUntil([&] { return app.phase() == Phase::Paused; });
        const Mask best = app.shownMask();
        app.click("stop");
        app.settle();
        VERIFY_CONTAINS(app.message(), "Stopped at generation");
        QVERIFY(app.shownMask() == best);
        QVERIFY(app.run()->file().scores.has_value());
        QVERIFY(app.button("train").isEnabled());
        QCOMPARE(app.button("pause").text(), "Pause");
    }

    void stopInterruptsAGenerationAndTheLeastSquaresMaskJoins() {
        std::atomic<bool> hang = false;
        std::atomic<bool> hanging = false;
        WindowFixture app(hooked([&](const std::stop_token& stop) {
            while (hang) {
                hanging = true;
                throwIfStopped(stop);
                std::this_thread::yield();
            }
        }));
        app.loadPair();
        app.trainEndlessly();
        hang = true;
        waitUntil([&] { return hanging.load(); });
        QTest::keyClick(&app.window(), Qt::Key_Escape);
        app.settle();
        VERIFY_CONTAINS(app.message(), "Stopped at generation");
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
    }

    void engineFailureIsShownAndTheBestIsKept() {
        std::atomic<bool> broken = false;
        WindowFixture app(hooked([&](const std::stop_token&) {
            if (broken)
                throw Error("The GPU ran out of memory.");
        }));
        app.loadPair();
        app.trainEndlessly();
        broken = true;
        app.settle();
        QVERIFY(app.showsProblem());
        VERIFY_CONTAINS(app.message(), "The GPU ran out of memory.");
        QVERIFY(app.run()->file().scores.has_value());
        QVERIFY(app.button("export").isEnabled());

        const FilterFile learned = app.run()->file();
        app.set("size", "7");
        app.trainAtFullSpeed();
        QVERIFY(app.showsProblem());
        QVERIFY(app.run()->file() == learned);

        broken = false;
        app.set("generations", "3");
        app.trainAtFullSpeed();
        QVERIFY(!app.showsProblem());
        QCOMPARE(app.shownMask().size.width, 7);
    }

    void engineIsOpenedOnceOffTheGuiThreadAndExplained() {
        std::atomic<int> openings = 0;
        std::atomic<bool> onGuiThread = false;
        WindowFixture app([&](const EngineSettings& settings) {
            if (settings.choice == EngineChoice::Cuda)
                throw Error("There is no GPU.");
            ++openings;
            onGuiThread = onGuiThread || QThread::currentThread() == qApp->thread();
            return OpenedEngine{makeCpuEngine(), "Running on the CPU. There is no GPU."};
        });
        waitUntil([&] { return app.label("engineDescription").startsWith("CPU"); });
        QCOMPARE(app.label("engineNote"), "Running on the CPU. There is no GPU.");
        app.loadPair();
        for (const char* generations : {"2", "3"}) {
            app.set("generations", generations);
            app.trainAtFullSpeed();
        }
        QCOMPARE(openings.load(), 1);
        app.set("method", "sbm");
        app.trainAtFullSpeed();
        QCOMPARE(openings.load(), 2);
        QVERIFY(!onGuiThread);

        app.set("engine", "cuda");
        app.trainAtFullSpeed();
        QCOMPARE(app.message(), "There is no GPU.");
        QCOMPARE(app.generation(), 3);
    }

    void leastSquaresStartIsNotPaced() {
        WindowFixture app;
        app.loadPair();
        app.set("start", "least-squares");
        app.click("train");
        QVERIFY(!app.workspace().training().paced());
    }

    void loadingAnImageStopsTheRunAndKeepsItsMask() {
        WindowFixture app;
        app.loadPair();
        app.trainEndlessly();
        app.drop("target", {app.sourceFile});
        app.settle();
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
        QVERIFY(app.picture("output").isNull());
        VERIFY_CONTAINS(app.message(), "the last pair");
    }

    void closingEndsTheRun_data() {
        QTest::addColumn<bool>("paused");
        QTest::newRow("evolving") << false;
        QTest::newRow("paused") << true;
    }
    void closingEndsTheRun() {
        QFETCH(const bool, paused);
        const auto heldByScorer = std::make_shared<int>();
        {
            WindowFixture app(hooked([heldByScorer](const std::stop_token&) {}));
            app.loadPair();
            app.trainEndlessly();
            if (paused) {
                app.click("pause");
                waitUntil([&] { return app.phase() == Phase::Paused; });
            }
            app.find<QWidget>("population").setFocus();
            QVERIFY(!app.window().close());
            app.find<QAbstractButton>("discardWork").click();
            waitUntil([&] { return !app.window().isVisible(); });
        }
        QCOMPARE(heldByScorer.use_count(), 1);
    }
};

EVOFILTER_TEST(TrainingTest)

} // namespace evofilter::test

#include "training_test.moc"
