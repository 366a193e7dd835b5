// The ways in which images get into the window, and what happens to bad ones.
#include "core/base/files.h"
#include "core/examples/examples.h"
#include "core/formats/image_file.h"
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/launch.h"
#include "ui/support/text.h"

#include <QClipboard>

namespace evofilter::test {

using ui::Role;

class LoadingTest : public QObject {
    Q_OBJECT

private slots:
    void emptyWindowSaysWhatToDo() {
        WindowFixture app;
        VERIFY_CONTAINS(app.message(), "Load a source and a target");
        VERIFY_CONTAINS(app.pane("source").view().placeholder(), "Drop or paste");
        for (const char* name : {"train", "pause", "stop", "export", "saveOutput"})
            QVERIFY2(!app.button(name).isEnabled(), name);
    }

    void dialogsLoadBothImages() {
        WindowFixture app;
        app.click("openSource");
        app.answerDialog(app.sourceFile);
        app.settle();
        VERIFY_CONTAINS(app.message(), "Now load the target");

        QTest::mouseClick(&app.pane("target").view(), Qt::LeftButton);
        app.answerDialog(app.targetFile);
        app.settle();
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        QVERIFY(samePixels(app.image(Role::Target).planes[0], app.target));
        QCOMPARE(app.pane("target").caption(), "target.png · 112 x 81, grey, 8-bit");
        QVERIFY(app.button("train").isEnabled());
    }

    void takesACubeAsASourceButNotAsATarget() {
        WindowFixture app;
        app.set("generations", "2");
        for (const int bands : {2, 9}) {
            const Image cube{.planes = std::vector(bands, app.source)};
            writeImage(ui::toPath(app.path("cube.tif")), cube);
            app.drop("source", {app.targetFile, app.path("cube.tif")});
            app.settle();
            VERIFY_CONTAINS(app.message(), QString("has %1 bands").arg(bands));
            app.drop("source", {app.path("cube.tif"), app.targetFile});
            app.settle();
            QCOMPARE(qRed(app.picture("source").pixel(3, 2)), app.source.at<uchar>(2, 3));
            app.trainAtFullSpeed();
            QVERIFY2(app.workspace().runOnPair() != nullptr, qPrintable(app.message()));
        }
    }

    void dropGoesToItsPaneAndShowsInItsColours() {
        WindowFixture app;
        const cv::Mat blueGreenRed(4, 6, CV_8UC3, cv::Scalar(10, 20, 200));
        QVERIFY(app.drop("target", {app.write("naïve red.png", blueGreenRed)}));
        app.settle();
        QVERIFY(app.picture("source").isNull());
        QCOMPARE(app.picture("target").pixel(2, 2), qRgb(200, 20, 10));
    }

    void dropsThatAreNoPairAreRefused() {
        WindowFixture app;
        QMimeData words;
        words.setText("some words");
        QVERIFY(!app.drop("source", words));
        app.drop("source", {app.sourceFile, app.targetFile, app.sourceFile});
        VERIFY_CONTAINS(app.message(), "3 files");
    }

    void pasteFillsTheSourceAndThenTheTarget() {
        WindowFixture app;
        QApplication::clipboard()->setImage(
            QImage(app.sourceFile).convertedTo(QImage::Format_ARGB32));
        QTest::keySequence(&app.window(), QKeySequence::Paste);
        QApplication::clipboard()->setText(app.targetFile + "\n");
        QTest::keySequence(&app.window(), QKeySequence::Paste);
        app.settle();
        QCOMPARE(describe(app.image(Role::Source)), "112 x 81, grey, 8-bit");
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        QVERIFY(samePixels(app.image(Role::Target).planes[0], app.target));

        QApplication::clipboard()->setText("some words");
        QTest::keySequence(&app.window(), QKeySequence::Paste);
        VERIFY_CONTAINS(app.message(), "The clipboard holds no image");
    }

    void pastedPngKeepsItsSixteenBitsAndColours() {
        WindowFixture app(openCpu, CV_16UC3);
        auto* data = new QMimeData;
        data->setData("image/png", QByteArray::fromStdString(readFile(ui::toPath(app.sourceFile))));
        QApplication::clipboard()->setMimeData(data);
        QTest::keySequence(&app.window(), QKeySequence::Paste);
        app.settle();
        cv::Mat red;
        cv::extractChannel(app.source, red, 2);
        QCOMPARE(app.image(Role::Source).channels(), 3);
        QVERIFY(samePixels(app.image(Role::Source).planes[0], red));
    }

    void commandLineLoadsAPair() {
        WindowFixture app;
        ui::parseLaunch({"evofilter", app.sourceFile, app.targetFile}).loadInto(app.window());
        app.settle();
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        QVERIFY(samePixels(app.image(Role::Target).planes[0], app.target));
    }

    void commandLineOpensAnExampleReadyToTrain() {
        WindowFixture app;
        const Example& last = examples().back();
        ui::parseLaunch({"evofilter", "--example", ui::toQt(last.name)}).loadInto(app.window());
        app.settle();
        QVERIFY(samePixels(app.image(Role::Target).planes[0], last.draw().target.planes[0]));
        VERIFY_CONTAINS(app.message(), ui::toQt(last.description));
        QVERIFY(app.button("train").isEnabled());
    }

    void commandLineSettingsOverrideAnExamples() {
        const ui::Launch launch = ui::parseLaunch(
            {"evofilter", "--example", "edges", "--size", "5", "--engine=cpu", "--threads", "1"});
        std::vector<EngineSettings> opened;
        WindowDriver app(
            [&](const EngineSettings& settings) { return openCpu(opened.emplace_back(settings)); },
            launch.settings);
        launch.loadInto(app.window());
        app.settle();
        QCOMPARE(app.find<QComboBox>("size").currentText(), "5");
        QCOMPARE(app.find<QComboBox>("start").currentText(), "random");
        waitUntil([&] { return app.label("engineDescription").startsWith("CPU"); });
        QVERIFY(opened ==
                (std::vector<EngineSettings>{{.choice = EngineChoice::Cpu, .threads = 1}}));
    }

    void wrongCommandLinesAreUsageErrors() {
        for (const char* line : {"a b c", "--example nothing", "--example blur a", "--what",
                                 "--size 4", "--engine cpu --method dm"}) {
            QVERIFY_THROWS_EXCEPTION(
                UsageError, ui::parseLaunch(QString("evofilter ").append(line).split(' ')));
        }
        VERIFY_CONTAINS(ui::parseLaunch({"evofilter", "--help"}).reply, "--example");
    }

    void unreadableFileIsNamedAndNothingIsLost() {
        WindowFixture app;
        app.loadPair();
        app.trainAtFullSpeed();
        const Mask learned = app.shownMask();
        writeFile(ui::toPath(app.path("broken.png")), "not a picture");

        app.drop("source", {app.path("broken.png"), app.path("missing.png")});
        app.settle();
        QVERIFY(app.showsProblem());
        VERIFY_CONTAINS(app.message(), "broken.png");
        VERIFY_CONTAINS(app.message(), "missing.png");
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        QVERIFY(app.shownMask() == learned);
        QVERIFY(!app.picture("output").isNull());
    }

    void sizeMismatchNamesBothSizesAndKeepsTheMask() {
        WindowFixture app;
        app.loadPair();
        app.trainAtFullSpeed();
        const Mask learned = app.shownMask();

        app.drop("target", {app.write("small.png", app.target(cv::Rect(0, 0, 50, 40)))});
        app.settle();
        QVERIFY(app.showsProblem());
        app.trainAtFullSpeed();
        VERIFY_CONTAINS(app.message(), "112 x 81");
        VERIFY_CONTAINS(app.message(), "50 x 40");
        QVERIFY(app.picture("error").isNull());
        QVERIFY(app.shownMask() == learned);
        QVERIFY(app.button("export").isEnabled());

        app.drop("target", {app.targetFile});
        app.settle();
        QVERIFY(!app.showsProblem());
    }

    void theLastOfTwoLoadsWins() {
        WindowFixture app;
        app.choose("examples", ui::toQt(examples().front().title));
        app.loadPair();
        QCOMPARE(app.picture("source").size(), QSize(112, 81));
        QVERIFY(app.workspace().pair().example() == nullptr);
    }

    void swapExchangesTheImages() {
        WindowFixture app;
        app.loadPair();
        app.find<QAction>("swap").trigger();
        app.settle();
        QCOMPARE(qGray(app.picture("source").pixel(3, 5)), app.target.at<uchar>(5, 3));
        QVERIFY(samePixels(app.image(Role::Target).planes[0], app.source));
    }
};

EVOFILTER_TEST(LoadingTest)

} // namespace evofilter::test

#include "loading_test.moc"
