// Several pairs, their weights, and aligning them.
#include "tests/support/suites.h"
#include "tests/ui/window_fixture.h"
#include "ui/launch.h"

#include <QListWidget>

namespace evofilter::test {
namespace {

void clickRow(QListWidget& list, int row) {
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(row)).center());
}

} // namespace

class PairsTest : public QObject {
    Q_OBJECT

private slots:
    void pairsTrainTogetherAndThePanesFollowTheList() {
        WindowFixture app;
        auto& list = app.find<QListWidget>("pairList");
        const cv::Mat flat(20, 30, CV_8U, cv::Scalar(100));
        app.drop("source", {app.write("flat.png", flat), app.write("flat target.png", flat + 7)});
        app.settle();
        QVERIFY(!list.isVisible());

        app.choose("editPairs", "&Add a pair");
        app.drop("source", {app.sourceFile});
        app.settle();
        QCOMPARE(list.item(1)->text(), "source.png · no target");
        QVERIFY(!app.button("train").isEnabled());
        app.drop("target", {app.targetFile});
        app.settle();
        clickRow(list, 0);
        app.trainAtFullSpeed();
        QCOMPARE(app.run()->pairs.size(), 2U);
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
        QCOMPARE(qGray(app.picture("output").pixel(9, 9)), 107);

        clickRow(list, 1);
        app.settle();
        QCOMPARE_LE(difference(app.picture("output"), app.picture("target")), 1);
        QCOMPARE(app.picture("output").size(), QSize(112, 81));

        app.window().activateWindow();
        list.setFocus();
        waitUntil([&] { return list.hasFocus(); });
        QTest::keyClick(&list, Qt::Key_Delete);
        app.settle();
        QVERIFY(!list.isVisible());
        VERIFY_CONTAINS(app.pane("source").caption(), "flat.png");
    }

    void twoFoldersAreMatchedByName() {
        WindowFixture app;
        for (const char* folder : {"in", "out"})
            QDir().mkdir(app.path(folder));
        for (const char* name : {"in/a.png", "in/b.png", "in/alone.png"})
            app.write(name, app.source);
        for (const char* name : {"out/a.tif", "out/b.png"})
            app.write(name, app.target);
        app.choose("editPairs", "Add two");
        app.answerDialog(app.path("in"));
        app.answerDialog(app.path("out"));
        app.settle();
        QCOMPARE(app.find<QListWidget>("pairList").count(), 2);
        VERIFY_CONTAINS(app.pane("target").caption(), "a.tif");
        VERIFY_CONTAINS(app.message(), "alone.png");
        QVERIFY(app.button("train").isEnabled());
    }

    void commandLineTakesSeveralPairsAndPlainFlags() {
        WindowFixture app;
        const ui::Launch launch =
            ui::parseLaunch({"evofilter", "--no-bias", app.sourceFile, app.targetFile,
                             app.targetFile, app.sourceFile, "--sum", "-1"});
        QVERIFY((launch.settings == TypedSettings{{"no-bias", "on"}, {"sum", "-1"}}));
        launch.loadInto(app.window());
        app.settle();
        const std::vector<ImagePair> pairs = app.workspace().pair().pairs();
        QCOMPARE(pairs.size(), 2U);
        QVERIFY(samePixels(pairs[0].target.planes[0], app.target));
        QVERIFY(samePixels(pairs[1].target.planes[0], app.source));
    }

    void weightsDimAndLeaveOutWhatDoesNotCount() {
        WindowFixture app;
        cv::Mat weights = cv::Mat::zeros(app.source.size(), CV_8U);
        weights.colRange(0, 40) = 255;
        app.target.setTo(255, weights == 0);
        app.write("target.png", app.target);
        app.loadPair();
        app.choose("editWeights", "&Weight image");
        app.answerDialog(app.write("small.png", weights.rowRange(0, 9)));
        app.settle();
        VERIFY_CONTAINS(app.message(), "small.png is 112 x 9");

        app.choose("editWeights", "&Weight image");
        app.answerDialog(app.write("left.png", weights));
        app.settle();
        QCOMPARE(app.label("weightName"), "Weights: left.png");
        QCOMPARE(qGray(app.picture("target").pixel(5, 5)), app.target.at<uchar>(5, 5));
        QCOMPARE_LT(qGray(app.picture("target").pixel(80, 5)), 100);
        app.trainAtFullSpeed();
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);

        app.choose("editWeights", "&Clear");
        app.settle();
        QCOMPARE(qGray(app.picture("target").pixel(80, 5)), 255);
    }

    void alignIsOfferedDoneAndUndone_data() {
        QTest::addColumn<QRect>("part");
        QTest::addColumn<QString>("message");
        QTest::newRow("shifted") << QRect(7, 0, 100, 70) << "7 pixels left";
        QTest::newRow("valid") << QRect(1, 1, 98, 68) << "\"valid\" convolution";
    }
    void alignIsOfferedDoneAndUndone() {
        QFETCH(const QRect, part);
        QFETCH(const QString, message);
        WindowFixture app;
        app.loadPair();
        QVERIFY(!app.button("align").isVisible());
        app.write("source.png", app.source({0, 0, 100, 70}));
        app.write("target.png", app.target({part.x(), part.y(), part.width(), part.height()}));
        app.loadPair();
        VERIFY_CONTAINS(app.message(), message);

        app.click("align");
        VERIFY_CONTAINS(app.message(), "Aligned the pair");
        QVERIFY(!app.button("align").isVisible());
        app.trainAtFullSpeed();
        QCOMPARE_LT(app.distanceFromTruth(app.shownMask()), 0.005);
        QCOMPARE_LT(app.label("mae").toDouble(), 0.1);

        app.find<QAction>("undoAlign").trigger();
        QCOMPARE(app.image(ui::Role::Source).size(), cv::Size(100, 70));
        QVERIFY(app.button("align").isVisible());
    }
};

EVOFILTER_TEST(PairsTest)

} // namespace evofilter::test

#include "pairs_test.moc"
