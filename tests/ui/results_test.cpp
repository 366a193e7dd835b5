// How the window shows each kind of filter and loss, and how it goes on from a filter.
#include "core/image/colour.h"
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/evolution/fitness_plot.h"
#include "ui/support/text.h"

#include <QCheckBox>
#include <QSemaphore>

namespace evofilter::test {

class ResultsTest : public QObject {
    Q_OBJECT

private slots:
    void everyColourModelIsPreviewed_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("masks");
        QTest::newRow("colour to grey") << "colour to grey" << 3;
        QTest::newRow("grey to colour") << "grey to colour" << 3;
        QTest::newRow("grey as RGB") << "grey as RGB" << 1;
        QTest::newRow("swapped channels") << "swapped channels" << 9;
        QTest::newRow("linear light") << "linear light" << 1;
    }
    void everyColourModelIsPreviewed() {
        QFETCH(const QString, kind);
        QFETCH(const int, masks);
        WindowFixture app(openCpu,
                          kind.startsWith("grey") || kind == "linear light" ? CV_8UC1 : CV_8UC3);
        if (kind == "colour to grey") {
            cv::cvtColor(app.source, app.target, cv::COLOR_BGR2GRAY);
        } else if (kind == "grey to colour") {
            cv::merge(std::vector<cv::Mat>{app.source / 2, app.target, 255 - app.source},
                      app.target);
        } else if (kind == "grey as RGB") {
            cv::cvtColor(app.source, app.source, cv::COLOR_GRAY2BGR);
        } else if (kind == "swapped channels") {
            cv::cvtColor(app.source, app.target, cv::COLOR_BGR2RGB);
        } else {
            cv::Mat light;
            cv::blur(toLinear(app.source, 255), light, {3, 3});
            app.target = toStored(light, CV_8U, 255);
            app.click("Advanced");
            QTest::mouseClick(&app.find<QCheckBox>("linear-light"), Qt::LeftButton);
        }
        app.write("source.png", app.source);
        app.write("target.png", app.target);
        app.loadPair();
        app.set("start", "least-squares");
        app.trainAtFullSpeed();
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
        QImage noError(app.picture("error").size(), QImage::Format_RGB32);
        noError.fill(QColor(24, 26, 32));
        QCOMPARE(app.workspace().previewer().errorLimit(), 5);
        // No error is above one level, which the palette may round up by a step.
        QCOMPARE_LE(difference(app.picture("error"), noError), errorColour(0.2)[0] - 24 + 1);

        auto& picker = app.find<QComboBox>("maskPicker");
        QCOMPARE(picker.count(), masks);
        QCOMPARE(picker.isVisible(), masks > 1);
        QTest::keyClick(&picker, Qt::Key_End);
        QVERIFY(app.shownMask() == app.run()->filter.masks.back());
    }

    void lossesAreNamedAndTheHeldOutOneIsPlotted() {
        WindowFixture app;
        cv::Mat large;
        cv::resize(app.source, large, {400, 400});
        cv::medianBlur(large, app.target, 9);
        app.drop("source", {app.write("source.png", large), app.write("target.png", app.target)});
        app.settle();
        app.set("loss", "mse");
        app.set("size", "3");
        app.set("generations", "5");
        app.trainAtFullSpeed();
        QCOMPARE(app.label("lossTitle"), "Search loss: MSE");
        QCOMPARE(app.find<ui::FitnessPlot>().caption(), "MSE by generation:");
        const double rmse = app.label("rmse").toDouble();
        QCOMPARE_LT(std::abs(app.label("heldOutLoss").toDouble() / (rmse * rmse) - 1), 0.2);
        QCOMPARE(app.find<ui::FitnessPlot>().heldOutCurve().back().y(),
                 app.run()->history.points().back().heldOutLoss.value_or(0));
        VERIFY_CONTAINS(app.label("notes"), "explains this pair");
        VERIFY_CONTAINS(app.message(), "Read the note");
    }

    void anOpenedIntegerMaskShowsWholeNumbersAndBringsItsConstraints() {
        WindowFixture app;
        const ValueRange bytes = nominalRange(Depth::UInt8);
        const FilterFile file{.filter = {.masks = {{{3, 1}, {0.25, 0.875, -0.125}, 0.5}},
                                         .source = bytes,
                                         .target = bytes,
                                         .divisor = 8},
                              .settings = {{"integer", "8"}, {"bits", "4"}}};
        saveFilterFile(ui::toPath(app.path("f.json")), file);
        app.find<QAction>("openFilter").trigger();
        app.answerDialog(app.path("f.json"));
        app.settle();
        QVERIFY((app.shownMask().weights == std::vector{2.0, 7.0, -1.0}));
        QCOMPARE(app.label("maskSummary"), "3 × 1  ·  sum 8  ·  all over 8");
        QCOMPARE(app.find<QLineEdit>("biasField").text(), "4");
        QCOMPARE(app.button("Constraints").text(), "Constraints (2 set)");
        QVERIFY(app.run()->file() == file);
        QVERIFY(!app.button("saveOutput").isEnabled());

        app.loadPair();
        QVERIFY(!app.picture("output").isNull());
        QCOMPARE_GT(app.label("mae").toDouble(), 1);

        app.find<QAction>("openFilter").trigger();
        app.answerDialog(app.sourceFile);
        app.settle();
        QVERIFY(app.showsProblem());
        QVERIFY(app.run()->file() == file);
    }

    void continuingStartsWhereTheLastRunEnded() {
        WindowFixture app;
        app.loadPair();
        QVERIFY(!app.button("continue").isEnabled());
        app.set("start", "random");
        app.set("generations", "5");
        app.trainAtFullSpeed();
        const ui::Run first = *app.run();
        app.set("generations", "500");
        app.click("continue");
        app.settle();
        QVERIFY(app.run()->from == first.filter);
        QCOMPARE_LT(app.run()->history.points().front().bestLoss, 1.1 * first.progress.bestLoss);
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
    }

    void preparingIsAnnouncedAndCanBeStopped() {
        QSemaphore gate;
        WindowFixture app([&](const EngineSettings& settings) {
            gate.acquire();
            return openCpu(settings);
        });
        app.loadPair();
        app.click("train");
        const QString message = app.message();
        app.click("stop");
        gate.release(100);
        app.settle();
        VERIFY_CONTAINS(message, "Preparing");
        VERIFY_CONTAINS(app.message(), "Stopped while preparing");
        QVERIFY(app.run() == nullptr);
        QVERIFY(app.button("train").isEnabled());
    }
};

EVOFILTER_TEST(ResultsTest)

} // namespace evofilter::test

#include "results_test.moc"
