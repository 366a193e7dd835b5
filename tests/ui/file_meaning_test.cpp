// Stacks, bands, choices in brackets, the order of rows, and images on another scale.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/image/label_map.h"
#include "core/image/pages.h"
#include "core/project/project_file.h"
#include "core/project/project_images.h"
#include "tests/support/suites.h"
#include "tests/ui/label_fixture.h"
#include "ui/apply/batch_dialog.h"
#include "ui/runs/command_line.h"
#include "ui/support/text.h"

#include <QCheckBox>
#include <QInputDialog>
#include <QPlainTextEdit>

namespace evofilter::test {
namespace {

using ui::Role;

QString put(WindowFixture& app, const QString& name, const Image& image) {
    writeImage(ui::toPath(app.path(name)), image);
    return app.path(name);
}

Image stackFrom(const cv::Mat& first, const cv::Mat& second) {
    return stackOf({{.planes = {first}}, {.planes = {second}}});
}

/// Version 1.0 of the format, for 8-bit samples.
QString putArray(WindowFixture& app, const QString& name, const cv::Mat& plane) {
    const QByteArray header =
        QString("{'descr': '|u1', 'fortran_order': False, 'shape': (%1, %2), }")
            .arg(plane.rows)
            .arg(plane.cols)
            .leftJustified(117)
            .toLatin1();
    writeFile(ui::toPath(app.path(name)), std::string("\x93NUMPY\1\0\x76\0", 10) +
                                              header.toStdString() + '\n' +
                                              std::string(plane.ptr<char>(), plane.total()));
    return app.path(name);
}

Image saved(WindowFixture& app, const QString& action, const QString& name) {
    app.trigger(action);
    app.answerDialog(app.path(name));
    waitUntil([&] { return app.message().startsWith("Saved") || app.showsProblem(); });
    return readImage(ui::toPath(app.path(name)));
}

void readAs(WindowFixture& app, const QString& text, int number = 0) {
    for (QAction* action : app.button("sourceReadAs").menu()->actions())
        if (action->text().startsWith(text))
            action->trigger();
    if (number > 0) {
        app.find<QInputDialog>().setIntValue(number);
        app.find<QInputDialog>().accept();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    app.settle();
}

double distance(const cv::Mat& a, const cv::Mat& b) {
    return cv::norm(a, b, cv::NORM_INF);
}

} // namespace

class FileMeaningTest : public QObject {
    Q_OBJECT

private slots:
    void stacksShowTheirFirstPageAndSaveThemAll() {
        ProjectFixture app;
        const cv::Mat flat(app.source.size(), CV_8U, cv::Scalar(100));
        app.drop("source", {put(app, "s.tif", stackFrom(app.source, flat)), app.targetFile});
        app.settle();
        VERIFY_CONTAINS(app.message(), "pages");
        QVERIFY(app.showsProblem());

        app.drop("target", {put(app, "t.tif", stackFrom(app.target, flat + 7))});
        app.settle();
        app.trainAtFullSpeed();
        QCOMPARE_LE(difference(app.picture("output"), QImage(app.targetFile)), 1);
        const std::vector<Image> pages = pagesOf(saved(app, "saveOutput", "out.tif"));
        QCOMPARE(pages.size(), 2U);
        QCOMPARE_LE(distance(pages[0].planes[0], app.target), 1.0);
        QCOMPARE(distance(pages[1].planes[0], flat + 7), 0.0);

        Filter identity = app.run()->filter;
        identity.masks = {{.weights = {1}}};
        app.workspace().editFilter(identity);
        app.settle();
        const double first = cv::norm(app.source, app.target, cv::NORM_L1) / flat.size().area();
        QCOMPARE_LT(
            std::abs(app.workspace().shownScores().value_or(Scores()).mae - (first + 7) / 2), 1e-3);
    }

    void strokesLabelTheFirstPageAndTheClassifierTakesThemAll() {
        LabelFixture app;
        cv::Mat mirrored;
        cv::flip(app.source, mirrored, 1);
        app.drop("source", {put(app, "s.tif", stackFrom(app.source, mirrored))});
        app.settle();
        app.paintBothAndTrain();
        QVERIFY2(app.run() != nullptr, qPrintable(app.message()));
        QCOMPARE(app.run()->pairs[0].source.pages(), 1);
        VERIFY_CONTAINS(ui::toQt(ui::commandLineFor(*app.run()).text), "s.tif[page=1]");

        const std::vector<Image> maps = pagesOf(saved(app, "saveOutput", "out.tif"));
        QCOMPARE(maps.at(0).planes[0].at<uchar>(40, 20), 1);
        QCOMPARE(maps.at(1).planes[0].at<uchar>(40, 20), 2);
        const std::vector<Image> shares = pagesOf(saved(app, "saveConfidence", "shares.tif"));
        QCOMPARE_GT(shares.at(1).planes.at(1).at<float>(40, 20), 0.8);
    }

    void aStrokeKeepsTheOtherPagesOfAStackOfLabels() {
        LabelFixture app;
        const cv::Mat1b ones(app.source.size(), 1);
        app.drop("source", {put(app, "s.tif", stackFrom(app.source, app.target)),
                            put(app, "l.tif", stackFrom(ones, 3 * ones))});
        app.settle();
        app.workspace().pair().addStroke({.label = Label{{2, 2, 2}}, .points = {{5, 5}}});
        app.settle();
        const ImagePair pair = app.workspace().pair().pairs().at(0);
        QCOMPARE(pair.source.pages(), 2);
        QCOMPARE(pair.target.planes[0].at<uchar>(5, 5), 2);
        QCOMPARE(pagesOf(pair.target).at(1).planes[0].at<uchar>(5, 5), 3);
        QCOMPARE(findLabels({&pair.target, 1}, {}).size(), 3U);
    }

    void aStackInAProjectOfVersion1IsItsFirstPage() {
        ProjectFixture app;
        put(app, "s.tif", stackFrom(app.source, app.target));
        writeFile(ui::toPath(app.path("old.evoproj")),
                  R"({"format": "evofilter-project", "version": 1,
                      "pairs": [{"source": {"file": "s.tif"}, "target": {"file": "target.png"}}]})");
        app.open(app.path("old.evoproj"));
        QCOMPARE(app.workspace().pair().mismatch(), "");
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        app.saveAs(app.path("new.evoproj"));
        VERIFY_CONTAINS(ui::toQt(readFile(ui::toPath(app.path("new.evoproj")))), "s.tif[page=1]");
    }

    void aTargetWithTheSourcesBandsIsTrainedShownAndSaved() {
        WindowFixture app;
        app.drop("source", {put(app, "s.tif", {.planes = std::vector(5, app.source)}),
                            put(app, "t.tif", {.planes = std::vector(5, app.target)})});
        app.settle();
        app.trainAtFullSpeed();
        QVERIFY2(app.run() != nullptr, qPrintable(app.message()));
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
        QCOMPARE(ui::suggestedOutputName(app.run()->filter, app.image(Role::Source)),
                 "s-filtered.tif");
        const Image output = saved(app, "saveOutput", "out.tif");
        QCOMPARE(output.channels(), 5);
        QCOMPARE_LE(distance(output.planes[4], app.target), 1.0);

        // The same mask on a pair whose target has other bands than the output.
        app.workspace().editFilter(app.run()->filter);
        app.drop("target", {app.targetFile});
        app.settle();
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
    }

    void aPageIsChosenUndoneAndKeptInAProject() {
        ProjectFixture app;
        app.loadPair();
        QVERIFY(!app.button("sourceReadAs").isVisible());
        app.drop("source", {put(app, "s.tif", stackFrom(app.target, app.source))});
        app.settle();
        QVERIFY(app.button("sourceReadAs").isVisible() && !app.button("targetReadAs").isVisible());
        readAs(app, "One page", 2);
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));
        app.saveAs(app.path("a.evoproj"));
        app.trigger("undoEdit");
        QCOMPARE(app.image(Role::Source).pages(), 2);

        ProjectFixture next;
        next.open(app.path("a.evoproj"));
        QVERIFY(samePixels(next.image(Role::Source).planes[0], app.source));
        readAs(next, "All pages");
        QCOMPARE(next.image(Role::Source).pages(), 2);
    }

    void otherBandsOfThePictureKeepItsStrokes() {
        LabelFixture app;
        app.drop("source",
                 {put(app, "s.png", {.planes = std::vector(3, app.source), .alpha = app.target})});
        app.settle();
        app.paint(LabelFixture::left);
        readAs(app, "Alpha as a band");
        QCOMPARE(app.image(Role::Source).channels(), 4);
        readAs(app, "One band", 4);
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.target));
        QCOMPARE(app.labelAt(LabelFixture::left), 1);
    }

    void aLayerIsChosen() {
        WindowFixture app;
        // Each unit is a header of 80-character cards, and data, in blocks of 2880 bytes.
        const auto unit = [](const QStringList& cards, const QByteArray& data) {
            QByteArray header;
            for (const QString& card : cards)
                header += (card.section('=', 0, 0).leftJustified(8) + "= " +
                           card.section('=', 1).rightJustified(card.contains('\'') ? 0 : 20))
                              .leftJustified(80)
                              .toLatin1();
            return QByteArray(header + "END").leftJustified(2880, ' ') +
                   data.leftJustified(data.isEmpty() ? 0 : 2880, '\0');
        };
        QByteArray bytes = unit({"SIMPLE=T", "BITPIX=8", "NAXIS=0", "EXTEND=T"}, {});
        for (const auto& [name, value] : {std::pair{"SCI", 'a'}, {"ERR", 'b'}})
            bytes += unit({"XTENSION='IMAGE   '", "BITPIX=8", "NAXIS=2", "NAXIS1=8", "NAXIS2=8",
                           "PCOUNT=0", "GCOUNT=1", QString("EXTNAME='%1'").arg(name)},
                          QByteArray(64, value));
        writeFile(ui::toPath(app.path("sky.fits")), bytes.toStdString());
        app.drop("source", {app.path("sky.fits")});
        app.settle();
        QCOMPARE(cv::mean(app.image(Role::Source).planes.at(0))[0], double{'a'});
        readAs(app, "ERR");
        QCOMPARE(cv::mean(app.image(Role::Source).planes.at(0))[0], double{'b'});
    }

    void arraysLieAsTheirFitsSourceDoes() {
        ProjectFixture app;
        cv::Mat weights = cv::Mat::zeros(app.source.size(), CV_8U);
        weights.rowRange(0, 30) = 255;
        const auto bottomUp = [](const cv::Mat& upright) {
            cv::Mat rows;
            cv::flip(upright, rows, 0);
            return rows;
        };
        app.drop("target", {putArray(app, "t.npy", bottomUp(app.target))});
        app.settle();
        app.workspace().pair().openWeights(putArray(app, "w.npy", bottomUp(weights)), false);
        app.drop("source", {put(app, "s.fits", {.planes = {app.source}})});
        app.settle();
        app.saveAs(app.path("a.evoproj"));
        for (const ImagePair& pair :
             {app.workspace().pair().pairs().at(0),
              readPairs(loadProject(ui::toPath(app.path("a.evoproj"))), {}).at(0)}) {
            QVERIFY(samePixels(pair.source.planes[0], app.source));
            QVERIFY(samePixels(pair.target.planes[0], app.target));
            QVERIFY(samePixels(pair.weight, weights));
        }
    }

    void aSourceOnAnotherScaleGetsAMessageAndNoPicture() {
        WindowFixture app(openCpu, CV_16UC1);
        app.loadPair();
        app.trainAtFullSpeed();
        saveFilterFile(ui::toPath(app.path("filter.json")), app.run()->file());
        QDir().mkpath(app.path("in"));
        const cv::Mat twelveBits = app.source * (4095.0 / 65535);
        app.drop("source", {app.write("in/twelve.png", twelveBits)});
        app.workspace().openFilter(app.path("filter.json"));
        app.settle();
        VERIFY_CONTAINS(app.message(), "--as-is");
        QVERIFY(app.picture("output").isNull() && !app.workspace().shownScores());

        app.trigger("applyToFolder");
        app.find<QLineEdit>("batchInputs").setText(app.path("in"));
        const auto runBatch = [&] {
            app.click("runBatch");
            waitUntil([&] { return app.button("runBatch").isEnabled(); });
            return cv::imread(app.path("in/filtered/twelve.png").toStdString(),
                              cv::IMREAD_UNCHANGED);
        };
        QVERIFY(runBatch().empty());
        VERIFY_CONTAINS(app.find<QPlainTextEdit>("batchLog").toPlainText(), "--input-range");
        app.find<QLineEdit>("batchRange").setText("0,4095");
        QCOMPARE_GT(cv::PSNR(runBatch(), app.target, 65535), 60);
        app.find<ui::BatchDialog>().reject();

        app.find<QCheckBox>("as-is").click();
        app.settle();
        QVERIFY(!app.showsProblem() && !app.picture("output").isNull());
        cv::Mat expected;
        cv::filter2D(twelveBits, expected, -1, app.mask, {-1, -1}, WindowFixture::bias * 257);
        QCOMPARE_GT(cv::PSNR(saved(app, "saveOutput", "out.png").planes[0], expected, 65535), 60);
    }
};

EVOFILTER_TEST(FileMeaningTest)

} // namespace evofilter::test

#include "file_meaning_test.moc"
