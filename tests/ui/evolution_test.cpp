// Watching a run: its curves, the slider and replay, single steps, the pace and the population.
#include "core/base/files.h"
#include "core/training/trainer.h"
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/evolution/curve_view.h"
#include "ui/evolution/population_view.h"
#include "ui/support/text.h"

#include <QSlider>

namespace evofilter::test {
namespace {

void trainFor(WindowFixture& app, int generations) {
    app.loadPair();
    app.set("size", "3");
    app.set("patience", "0");
    app.set("generations", QString::number(generations));
    app.trainAtFullSpeed();
}

void turnWheel(QWidget& widget, QPoint place, int notches, Qt::KeyboardModifiers keys = {}) {
    QWheelEvent event(place, widget.mapToGlobal(place), {}, {0, 120 * notches}, {}, keys,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &event);
}

} // namespace

class EvolutionTest : public QObject {
    Q_OBJECT

private slots:
    void sliderShowsTheMaskAndOutputOfEarlierGenerations() {
        WindowFixture app;
        trainFor(app, 50);
        const QImage last = app.picture("output");
        const auto engine = makeCpuEngine();
        Trainer again(app.run()->pairs, app.run()->settings, *engine);
        auto& slider = app.find<QSlider>("generationSlider");
        QTest::keyClick(&slider, Qt::Key_Home);
        for (int generation = 1; generation <= 2; ++generation) {
            QTest::keyClick(&slider, Qt::Key_Right);
            again.step();
        }
        app.settle();
        QCOMPARE(app.label("sliderPosition"), "2 of 50");
        QVERIFY(*app.workspace().shownFilter() == again.best());
        QVERIFY(app.shownMask() == again.best().masks.front());
        QCOMPARE_GT(difference(app.picture("output"), last), 0);
        QCOMPARE(app.find<ui::PopulationView>().population().diversity,
                 again.population(1).diversity);

        app.click("keepSnapshot");
        QCOMPARE(app.run()->name, "Run 1 at 2");
        QVERIFY(app.run()->file().filter == again.best());
        app.choose("runActions", "Previous run");
        app.settle();
        QCOMPARE(difference(app.picture("output"), last), 0);
    }

    void replayVisitsEveryGenerationInOrder() {
        WindowFixture app;
        trainFor(app, 5);
        QList<int> seen;
        const QObject scope;
        connect(&app.workspace(), &ui::Workspace::shownFilterChanged, &scope, [&] {
            const ui::Snapshot* shown = app.workspace().shownSnapshot();
            seen << (shown != nullptr ? shown->generation : -1);
        });
        app.click("replay");
        waitUntil([&] { return !app.button("replay").isChecked(); });
        QCOMPARE(seen, QList<int>({0, 1, 2, 3, 4, 5, -1}));
    }

    void sliderStaysPutWhileTheRunGoesOn() {
        WindowFixture app;
        app.loadPair();
        app.trainEndlessly();
        QTest::keyClick(&app.find<QSlider>("generationSlider"), Qt::Key_Home);
        const int before = app.generation();
        waitUntil([&] { return app.generation() > before + 2; });
        QVERIFY(*app.workspace().shownFilter() == app.run()->snapshots.front()->filter);
    }

    void stepDoesOneGeneration() {
        WindowFixture app;
        app.loadPair();
        for (int generation = 1; generation <= 3; ++generation) {
            app.click("step");
            waitUntil(
                [&] { return app.phase() == ui::Phase::Paused && app.generation() >= generation; });
            QCOMPARE(app.generation(), generation);
        }
        app.click("stop");
        app.settle();
        QCOMPARE(app.generation(), 3);
    }

    void paceLimitsTheRunUntilFullSpeedOverridesIt() {
        WindowFixture app;
        app.loadPair();
        app.set("pace", "5 a second");
        app.trainEndlessly();
        QCOMPARE(app.workspace().training().pace(), ui::Pace{.limit = 5});
        app.click("fullSpeed");
        waitUntil([&] { return app.generation() > 400; });
    }

    void populationShowsItsBestAndClosesIn() {
        WindowFixture app;
        trainFor(app, 120);
        const Population& last = app.find<ui::PopulationView>().population();
        const ui::Snapshot& first = *app.run()->snapshots[1];
        QCOMPARE(last.leaders.size(), 6U);
        QVERIFY(std::ranges::is_sorted(last.leaders, {}, &Population::Leader::loss));
        QVERIFY(last.leaders[0].mask != last.leaders[1].mask);
        QVERIFY(first.population.leaders[0].mask == first.filter.masks[0]);
        QCOMPARE(first.population.leaders[0].loss, app.run()->history.points()[0].bestLoss);
        QCOMPARE_LT(last.diversity, first.population.diversity / 2);
    }

    void axesSwitchZoomAndReadOut() {
        WindowFixture app;
        trainFor(app, 100);
        auto& view = app.find<ui::CurveView>();
        QWidget& canvas = view.canvas();
        const Progress at40 = app.run()->history.points()[39];
        const auto middleLies = [&](double loss) {
            return std::abs(view.placeOf({1, 1}).y() + view.placeOf({1, 9}).y() -
                            2 * view.placeOf({1, loss}).y()) <= 2;
        };
        QVERIFY(middleLies(3));
        app.choose("plotOptions", "Logarithmic");
        QVERIFY(middleLies(5));
        QApplication::processEvents();

        const QPoint place(view.placeOf({40, 1}).x(), canvas.height() / 2);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, place);
        VERIFY_CONTAINS(app.label("curveReadout"), "generation 40<");
        VERIFY_CONTAINS(app.label("curveReadout"), ui::formatValue(at40.meanLoss));

        turnWheel(canvas, place, 3);
        const ui::Interval zoomed = view.zoom().x.value_or(ui::Interval{});
        QCOMPARE(zoomed.to - zoomed.from, 102 * 0.75 * 0.75 * 0.75);
        QCOMPARE_LE(std::abs(view.placeOf({40, 1}).x() - place.x()), 2);
        turnWheel(canvas, place, -1, Qt::ShiftModifier);
        QCOMPARE_GT(view.zoom().x.value_or(ui::Interval{}).from, zoomed.from);
        QTest::mouseDClick(&canvas, Qt::LeftButton, {}, place);
        QVERIFY(!view.zoom().x);

        QApplication::processEvents();
        const QPoint end(view.placeOf({60, 1}).x(), place.y() + 30);
        QTest::mousePress(&canvas, Qt::LeftButton, {}, place);
        QTest::mouseMove(&canvas, end);
        QTest::mouseRelease(&canvas, Qt::LeftButton, {}, end);
        QCOMPARE(qRound(view.zoom().x.value_or(ui::Interval{}).to), 60);
        QVERIFY(view.zoom().y.has_value());

        app.choose("plotOptions", "Loss by time");
        QVERIFY(!view.zoom().x);
        QCOMPARE(view.curves().all.front().points[39], QPointF(at40.seconds, at40.bestLoss));
    }

    void curvesExport() {
        WindowFixture app;
        trainFor(app, 20);
        app.workspace().runs().rename(app.run()->id, "a, \"b\"");
        const auto exported = [&](const QString& type) {
            const QString path = app.path("curves." + type.toLower());
            app.choose("plotOptions", "Export curves as " + type);
            app.answerDialog(path);
            waitUntil([&] { return app.message().contains(path); });
            return QByteArray::fromStdString(readFile(path.toStdString()));
        };
        const QList<QByteArray> lines = exported("CSV").trimmed().split('\n');
        QCOMPARE(lines.size(), 21);
        QVERIFY(lines[20].startsWith(R"("a, ""b""",mae,20,)"));
        QCOMPARE(lines[20].split(',')[5].toDouble(), app.run()->history.points().back().bestLoss);
        const QImage picture = QImage::fromData(exported("PNG"));
        QCOMPARE(picture.size(), QSize(1600, 900));
        QCOMPARE(picture.pixelColor(2, 2), QColor(Qt::white));
        const QByteArray pdf = exported("PDF");
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Font") &&
                !pdf.contains("/Subtype /Image"));
    }

    void aMillionGenerationsKeepFewSnapshots() {
        const auto snapshotsFor = [](int side) {
            const Filter filter{.masks = {{.size = {side, side}}}};
            int count = 0;
            for (int generation = 0; generation <= 1'000'000; ++generation)
                count += ui::snapshotDue(generation, filter) ? 1 : 0;
            return count;
        };
        QCOMPARE(snapshotsFor(5), 510);
        QCOMPARE(snapshotsFor(63), 76);
    }
};

EVOFILTER_TEST(EvolutionTest)

} // namespace evofilter::test

#include "evolution_test.moc"
