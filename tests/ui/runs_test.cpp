// The list of runs, and the command that repeats one.
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/evolution/curve_view.h"
#include "ui/runs/run_row.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QListWidget>
#include <QProcess>

namespace evofilter::test {
namespace {

void trainBriefly(WindowFixture& app, const QString& seed = "1") {
    app.set("size", "3");
    app.set("generations", "12");
    app.set("seed", seed);
    app.trainAtFullSpeed();
}

void clickRow(WindowFixture& app, int row, int x = 100) {
    auto& list = app.find<QListWidget>("runList");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      {x, list.visualItemRect(list.item(row)).center().y()});
    app.settle();
}

QStringList overlaid(WindowFixture& app) {
    QStringList names;
    for (const ui::Curve& curve : app.find<ui::CurveView>().curves().all)
        if (curve.kind == ui::Curve::Kind::Overlaid)
            names << curve.name;
    return names;
}

/// Has a shell run the copied line in the fixture's folder, and reads the filter that it makes.
Filter repeated(WindowFixture& app, const QString& output) {
    app.choose("runActions", "Copy as command");
    const QString line = QGuiApplication::clipboard()->text();
    if (app.message().contains("It needs")) {
        app.choose("runActions", "Save the command's inputs");
        app.answerDialog(app.path({}));
        waitUntil([&] { return app.message().startsWith("Saved"); });
    }
    QProcess shell;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH", QCoreApplication::applicationDirPath());
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(app.path({}));
    shell.start("/bin/sh", {"-c", line + " --engine cpu"});
    if (!shell.waitForFinished(-1) || shell.exitCode() != 0)
        throw Error("{}: {}", line.toStdString(), shell.readAllStandardError().toStdString());
    return loadFilterFile(ui::toPath(app.path(output))).filter;
}

} // namespace

class RunsTest : public QObject {
    Q_OBJECT

private slots:
    void runsAreKeptComparedAndRestored() {
        WindowFixture app;
        app.loadPair();
        trainBriefly(app, "7");
        const ui::Run first = *app.run();
        const QImage output = app.picture("output");
        trainBriefly(app, "8");
        QCOMPARE(overlaid(app), QStringList{"Run 1"});
        VERIFY_CONTAINS(app.find<ui::RunRow>().settingsOf(first), "3×3 · seed 7 · MAE");
        QCOMPARE(app.find<ui::RunRow>().scoreOf(*app.run()), app.label("psnr"));

        clickRow(app, 0, 10);
        QCOMPARE(overlaid(app), QStringList());
        QCOMPARE(app.run()->name, "Run 2");
        clickRow(app, 0);
        QCOMPARE(overlaid(app), QStringList{"Run 2"});
        QVERIFY(app.shownMask() == first.filter.masks.front());
        QCOMPARE(difference(app.picture("output"), output), 0);

        app.choose("runActions", "Restore");
        app.trainAtFullSpeed();
        QCOMPARE(app.run()->name, "Run 3");
        QVERIFY(app.run()->settings == first.settings && app.run()->filter == first.filter);

        app.set("loss", "mse");
        app.trainAtFullSpeed();
        QCOMPARE(overlaid(app), QStringList());
    }

    void renamingAndDeleting() {
        WindowFixture app;
        app.loadPair();
        trainBriefly(app);
        const Filter filter = app.run()->filter;
        for (const char* name : {" sharp  one ", " "}) {
            app.choose("runActions", "Rename");
            auto* editor = app.find<QListWidget>("runList").findChild<QLineEdit*>();
            QTest::keyClicks(editor, name);
            QTest::keyClick(editor, Qt::Key_Return);
            QApplication::processEvents();
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            QCOMPARE(app.run()->name, "sharp one");
        }
        app.choose("runActions", "Delete");
        app.settle();
        QVERIFY(app.run() == nullptr && app.picture("output").isNull());
        QVERIFY(!app.button("export").isEnabled());
        app.trigger("undoEdit");
        QVERIFY(app.run()->name == "sharp one" && app.run()->filter == filter);
    }

    void earlierRunsCanBeUsedWhileOneGoesOn() {
        WindowFixture app;
        app.loadPair();
        trainBriefly(app);
        const Filter first = app.run()->filter;
        app.trainEndlessly();
        waitUntil([&] { return app.run()->name == "Run 2"; });
        QVERIFY(!app.find<QAction>("deleteRun").isEnabled());
        app.choose("runActions", "Previous run");
        app.set("seed", "5");
        const auto live = [&] { return app.workspace().runs().all().back(); };
        const int before = live().progress.generation;
        waitUntil([&] { return live().progress.generation > before; });
        QVERIFY(*app.workspace().shownFilter() == first);
        app.choose("runActions", "Delete");
        app.drop("target", {app.sourceFile});
        app.settle();
        QCOMPARE(app.workspace().runs().all().size(), 1U);
        QVERIFY(live().result && live().settings.seed == 1);
    }

    void clearingTheListEndsTheRun() {
        WindowFixture app;
        app.loadPair();
        app.trainEndlessly();
        app.workspace().runs().clear();
        app.settle();
        QVERIFY(app.run() == nullptr);
    }

    void commandRepeatsAStoppedRunOnOddlyNamedFiles() {
        WindowFixture app;
        app.drop("source", {app.write("it's a $source; é.png", app.source),
                            app.write("-\"target\" *.png", app.target)});
        app.settle();
        app.set("size", "3x5");
        app.set("loss", "mse");
        app.set("start", "random");
        app.trainEndlessly();
        app.click("stop");
        app.settle();
        QVERIFY(repeated(app, "run-1.json") == app.run()->filter);

        app.set("start", "mixed");
        app.set("generations", "9");
        app.click("continue");
        app.settle();
        QVERIFY(repeated(app, "run-2.json") == app.run()->filter);
    }

    void commandRepeatsAnExample() {
        WindowFixture app;
        app.choose("examples", "Recover");
        app.settle();
        trainBriefly(app);
        QVERIFY(repeated(app, "run-1.json") == app.run()->filter);
    }

    void commandRepeatsRegionsAndPastedImages() {
        WindowFixture app;
        app.loadPair();
        for (const bool leftOut : {false, true}) {
            app.workspace().pair().editRegions([leftOut](std::vector<PixelRegion>& regions) {
                regions = {{{8, 6, 70, 50}, leftOut}};
            });
            app.settle();
            trainBriefly(app);
            QVERIFY(repeated(app, leftOut ? "run-2.json" : "run-1.json") == app.run()->filter);
            QCOMPARE(QFile::exists(app.path("run-2-weights.png")), leftOut);
        }
        QMimeData picture;
        picture.setImageData(QImage(app.sourceFile));
        app.drop("source", picture);
        app.settle();
        trainBriefly(app);
        app.choose("runActions", "Copy as command");
        VERIFY_CONTAINS(app.message(), "It needs run-3-source.png");
        QVERIFY(repeated(app, "run-3.json") == app.run()->filter);
    }
};

EVOFILTER_TEST(RunsTest)

} // namespace evofilter::test

#include "runs_test.moc"
