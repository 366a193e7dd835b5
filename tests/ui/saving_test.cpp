// Exporting the filter and saving the output from the window.
#include "core/base/files.h"
#include "core/export/export.h"
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/support/text.h"

namespace evofilter::test {
namespace {

void saveAs(WindowFixture& app, const QString& path) {
    app.answerDialog(path);
    waitUntil([&] { return app.message().startsWith("Saved") || app.showsProblem(); });
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void exportWritesWhatTheFormatMakes() {
        WindowFixture app;
        app.loadPair();
        app.trainAtFullSpeed();
        for (const char* name : {"json", "csv", "c", "png"}) {
            const ExportFormat& format = exportFormat(name);
            const QString stem = app.path(ui::toQt(format.name));
            app.choose("export", ui::toQt(format.title));
            saveAs(app, stem);
            QCOMPARE(readFile(ui::toPath(stem + '.' + ui::toQt(format.extension))),
                     format.format(app.run()->file()).bytes);
        }
        const FilterFile file = loadFilterFile(ui::toPath(app.path("json.json")));
        QCOMPARE_LT(app.distanceFromTruth(file.filter.masks[0]), 0.005);
        QCOMPARE(file.settings.at("start"), "mixed");
        QVERIFY(file.scores.has_value());

        app.choose("export", "Xilinx");
        saveAs(app, app.path("refused"));
        VERIFY_CONTAINS(app.message(), "whole numbers");
        QVERIFY(!QFile::exists(app.path("refused.coe")));
    }

    void exportWhilePausedWritesTheBestSoFar() {
        WindowFixture app;
        app.loadPair();
        app.trainEndlessly();
        app.click("pause");
        waitUntil([&] { return app.phase() == ui::Phase::Paused; });
        app.choose("export", "Filter file");
        saveAs(app, app.path("so-far.json"));
        QVERIFY(loadFilterFile(ui::toPath(app.path("so-far.json"))).filter.masks[0] ==
                app.shownMask());
    }

    void outputIsSavedAtFullSizeAndDepth() {
        WindowFixture app(openCpu, CV_16UC3);
        app.loadPair();
        app.trainAtFullSpeed();
        app.click("saveOutput");
        saveAs(app, app.path("output"));
        const cv::Mat saved =
            cv::imread(app.path("output.png").toStdString(), cv::IMREAD_UNCHANGED);
        QCOMPARE(saved.type(), CV_16UC3);
        QCOMPARE_GT(cv::PSNR(saved, app.target, 65535), 60);
    }

    void unwritableFileIsNamedAndNothingIsLost() {
        WindowFixture app;
        app.loadPair();
        app.trainAtFullSpeed();
        // Unlike a folder without write permission, this also stops the superuser.
        const QString belowAFile = app.sourceFile + "/";

        app.choose("export", "Filter file");
        saveAs(app, belowAFile + "filter.json");
        QVERIFY(app.showsProblem());
        VERIFY_CONTAINS(app.message(), "filter.json");
        app.click("saveOutput");
        saveAs(app, belowAFile + "output.png");
        QVERIFY(app.showsProblem());
        VERIFY_CONTAINS(app.message(), "output.png");

        app.choose("export", "Filter file");
        saveAs(app, app.path("filter.json"));
        QVERIFY(!app.showsProblem());
        QVERIFY(loadFilterFile(ui::toPath(app.path("filter.json"))) == app.run()->file());
    }

    void closingWaitsForASave() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("output.png");
        {
            WindowFixture app;
            app.loadPair();
            app.trainAtFullSpeed();
            app.workspace().saver().saveOutput(app.run()->filter, app.workspace().outputSource(),
                                               path);
        }
        QCOMPARE(QImage(path).size(), QSize(112, 81));
    }
};

EVOFILTER_TEST(SavingTest)

} // namespace evofilter::test

#include "saving_test.moc"
