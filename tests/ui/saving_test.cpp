// Exporting the filter and saving the output from the window.
#include "core/base/files.h"
#include "core/export/export.h"
#include "tests/support/suites.h"
#include "tests/ui/project_fixture.h"
#include "ui/support/text.h"

#include <QClipboard>
#include <QListWidget>
#include <QPlainTextEdit>

namespace evofilter::test {
namespace {

void saveAs(WindowFixture& app, const QString& path) {
    app.answerDialog(path);
    waitUntil([&] { return app.message().startsWith("Saved") || app.showsProblem(); });
}

void chooseExport(WindowFixture& app, const QString& title) {
    app.choose("export", title);
    waitUntil([&] { return app.button("saveExport").isEnabled(); });
}

void exportAs(WindowFixture& app, const QString& title, const QString& path) {
    chooseExport(app, title);
    app.click("saveExport");
    saveAs(app, path);
}

void dropMask(WindowFixture& app, const char* name, std::string_view bytes) {
    writeFile(ui::toPath(app.path(name)), bytes);
    QVERIFY(app.drop("source", {app.path(name)}));
    app.settle();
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
            exportAs(app, ui::toQt(format.title), stem);
            QCOMPARE(readFile(ui::toPath(stem + '.' + ui::toQt(format.extension))),
                     format.format(app.run()->file()).bytes);
        }
        const FilterFile file = loadFilterFile(ui::toPath(app.path("json.json")));
        QCOMPARE_LT(app.distanceFromTruth(file.filter.masks[0]), 0.005);
        QCOMPARE(file.settings.at("start"), "mixed");
        QVERIFY(file.scores.has_value());
    }

    void exportShowsTheTextItsNotesOrTheRefusal() {
        WindowFixture app;
        dropMask(app, "mask.csv", "0.25,0.5,0.125");
        chooseExport(app, "ImageMagick");
        const QString text = app.find<QPlainTextEdit>("exportText").toPlainText();
        VERIFY_CONTAINS(text, "3x1:0.25");
        VERIFY_CONTAINS(app.find<QDialog>().findChild<ui::MessageBar*>()->text(), "border");
        app.click("copyExport");
        QCOMPARE(QGuiApplication::clipboard()->text(), text);

        auto& formats = app.find<QListWidget>("exportFormats");
        QTest::keyClick(&formats, Qt::Key_End);
        waitUntil([&] { return app.button("copyExport").isEnabled(); });
        QVERIFY(app.find<QLabel>("exportPicture").isVisible());
        formats.setCurrentItem(formats.findItems("Xilinx", Qt::MatchStartsWith).front());
        VERIFY_CONTAINS(app.label("exportWords"), "whole numbers");
        QVERIFY(!app.button("saveExport").isEnabled() && !app.button("copyExport").isEnabled());
    }

    void aDroppedMaskTakesTheDepthOfImagesThatComeLater() {
        WindowFixture app(openCpu, CV_16UC3);
        dropMask(app, "mask.txt", "# bias: 1000\n1");
        app.loadPair();
        app.click("saveOutput");
        saveAs(app, app.path("output"));
        const auto read = [](const QString& path) {
            return cv::imread(path.toStdString(), cv::IMREAD_UNCHANGED);
        };
        QCOMPARE(
            cv::norm(read(app.path("output.png")), read(app.sourceFile) + cv::Scalar::all(1000)),
            0.0);

        for (const char* format : {"json", "npy"}) {
            const QByteArray name = QByteArray("again.") + format;
            dropMask(app, name, exportFormat(format).format(app.run()->file()).bytes);
            QCOMPARE(app.run()->name, name);
        }
    }

    void exportWhilePausedWritesTheBestSoFar() {
        WindowFixture app;
        app.loadPair();
        app.trainEndlessly();
        app.click("pause");
        waitUntil([&] { return app.phase() == ui::Phase::Paused; });
        exportAs(app, "Filter file", app.path("so-far.json"));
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

        exportAs(app, "Filter file", belowAFile + "filter.json");
        QVERIFY(app.showsProblem());
        VERIFY_CONTAINS(app.message(), "filter.json");
        app.click("saveOutput");
        saveAs(app, belowAFile + "output.png");
        QVERIFY(app.showsProblem());
        VERIFY_CONTAINS(app.message(), "output.png");

        exportAs(app, "Filter file", app.path("filter.json"));
        QVERIFY(!app.showsProblem());
        QVERIFY(loadFilterFile(ui::toPath(app.path("filter.json"))) == app.run()->file());
    }

    void noSaveReplacesAFileOfTheProject() {
        ProjectFixture app;
        app.loadPair();
        const cv::Mat white(app.source.size(), CV_8U, cv::Scalar(255));
        app.workspace().pair().openWeights(app.write("weights.png", white), false);
        app.workspace().pair().add();
        QMimeData picture;
        picture.setImageData(QImage(app.sourceFile));
        app.drop("source", picture);
        app.drop("target", {app.write("second.png", app.target)});
        app.settle();
        app.trainBriefly();
        app.saveAs(app.path("earlier.json"));
        app.saveAs(app.path("open.json"));
        const QString pasted =
            QDir(app.path("open-images")).entryInfoList(QDir::Files)[0].filePath();

        // Without its extension, a name gets past the file dialog's own question.
        const auto isRefused = [&](const QString& file) {
            const std::string bytes = readFile(ui::toPath(file));
            app.answerDialog(file.section('.', 0, -2));
            app.answer("replaceFile");
            waitUntil([&] { return app.message().contains(QFileInfo(file).fileName()); });
            return app.message().contains("would be overwritten") &&
                   readFile(ui::toPath(file)) == bytes;
        };
        for (const QString& image : {app.sourceFile, app.targetFile, app.path("weights.png"),
                                     app.path("second.png"), pasted}) {
            app.click("saveOutput");
            QVERIFY2(isRefused(image), qPrintable(app.message()));
        }
        for (const auto& [title, name] : {std::pair{"Filter file", "open.json"},
                                          {"Filter file", "earlier.json"},
                                          {exportFormat("png").title.data(), "target.png"}}) {
            chooseExport(app, title);
            app.click("saveExport");
            QVERIFY2(isRefused(app.path(name)), qPrintable(app.message()));
        }
    }

    void anAddedExtensionReplacesNothingUnasked() {
        WindowFixture app;
        dropMask(app, "mask.csv", "1");
        app.loadPair();
        const QString file = app.write("output.png", app.target);
        for (const bool replaces : {false, true}) {
            app.click("saveOutput");
            app.answerDialog(app.path("output"));
            QCOMPARE(app.question(), "Replace output.png?");
            app.answer(replaces ? "replaceFile" : "keepFile");
            waitUntil([&] { return !replaces || app.message().startsWith("Saved"); });
            QVERIFY(samePixels(cv::imread(file.toStdString(), cv::IMREAD_UNCHANGED),
                               replaces ? app.source : app.target));
        }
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
