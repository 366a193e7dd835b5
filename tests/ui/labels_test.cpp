// Painting labels, and what the window shows of a classifier.
#include "core/apply/apply_channels.h"
#include "core/channels/recipe.h"
#include "core/examples/examples.h"
#include "core/examples/mosaic.h"
#include "core/formats/image_file.h"
#include "core/image/label_map.h"
#include "core/project/project_file.h"
#include "core/project/project_images.h"
#include "tests/support/suites.h"
#include "tests/ui/label_fixture.h"
#include "ui/labels/confusion_view.h"
#include "ui/launch.h"
#include "ui/runs/command_line.h"

#include <QTreeWidget>

namespace evofilter::test {
namespace {

using ui::Role;

constexpr Label grey(float value) {
    return {{value, value, value}};
}

} // namespace

class LabelsTest : public QObject {
    Q_OBJECT

    static constexpr QPoint left = LabelFixture::left;
    static constexpr QPoint right = LabelFixture::right;

private slots:
    void strokesAloneTrainAClassifier() {
        LabelFixture app;
        VERIFY_CONTAINS(app.message(), "Paint a few strokes");
        QVERIFY(app.button("brush").isChecked());
        QVERIFY(!app.button("train").isEnabled());
        app.paintBothAndTrain();
        QCOMPARE(app.labelAt(left), 1);
        QCOMPARE(app.labelAt(right), 2);
        QCOMPARE(cv::countNonZero(app.image(Role::Target).alpha.row(left.y())), 2 * 9);
        QVERIFY((app.run()->filter.classes == std::vector{grey(1), grey(2)}));

        QCOMPARE(app.overlayAt("target", left), app.colourOf(0));
        QCOMPARE(qAlpha(app.overlayAt("target", {5, 5})), 0);
        QCOMPARE(app.overlayAt("output", {5, 5}), app.colourOf(0));
        QCOMPARE(app.overlayAt("output", {105, 75}), app.colourOf(1));
        QCOMPARE(app.overlayAt("error", left), QColor(ui::rightColour).rgb());
        QCOMPARE(app.label("accuracy"), "1.000");
        QVERIFY(!app.find<QLabel>("psnr").isVisible());
        QCOMPARE(app.find<QLabel>("baselineLoss").accessibleName(), "Logistic fit");
        QCOMPARE(app.find<QTreeWidget>("classList").topLevelItem(1)->text(2), "1.000");
        QCOMPARE(app.find<ui::ConfusionView>().confusion().labelled(0),
                 cv::countNonZero(app.image(Role::Target).planes[0] == 1));

        app.workspace().previewer().probe(right);
        app.settle();
        VERIFY_CONTAINS(app.label("readings"), "target class 2  ·  output class 2, ");
        VERIFY_CONTAINS(app.label("readings"), "error right");

        app.click("confidence");
        app.settle();
        QVERIFY(qGray(app.picture("output").pixel(right)) > 200);
        QVERIFY(qGray(app.picture("output").pixel(left)) < 55);
        app.press("1");
        app.settle();
        QVERIFY(qGray(app.picture("output").pixel(left)) > 200);
    }

    void thePredictionStaysWhileItIsCorrected() {
        LabelFixture app;
        app.paintBothAndTrain();
        app.press("N");
        const QPoint third(5, 40);
        app.paint(third, "output");
        QCOMPARE(app.labelAt(third), 3);
        QCOMPARE(app.overlayAt("output", third), app.colourOf(0));
        QCOMPARE(app.overlayAt("error", third), QColor(ui::wrongColour).rgb());
        VERIFY_CONTAINS(app.message(), "labels have changed");

        app.press("2");
        app.paint(left + QPoint(0, 19));
        QCOMPARE(app.labelAt(left + QPoint(0, 19)), 2);
        QVERIFY2(app.label("accuracy").toDouble() < 0.7, qPrintable(app.label("accuracy")));
        app.trainAtFullSpeed();
        QCOMPARE(app.run()->filter.classes.size(), 3U);
    }

    void everyChangeOfTheStrokesCanBeUndone() {
        LabelFixture app;
        app.paint(left);
        app.press("Shift+B");
        app.paint(left);
        QCOMPARE(app.labelAt(left), -1);
        app.trigger("undoEdit");
        QCOMPARE(app.labelAt(left), 1);
        app.trigger("redoEdit");
        QCOMPARE(app.labelAt(left), -1);
        app.trigger("undoEdit");

        app.trigger("removeClass");
        QCOMPARE(app.labelAt(left), -1);
        app.trigger("undoEdit");
        app.trigger("clearStrokes");
        QVERIFY(app.image(Role::Target).empty());
        app.trigger("undoEdit");
        app.drop("source", {app.targetFile});
        app.settle();
        QVERIFY(app.image(Role::Target).empty());
        app.trigger("undoEdit");
        QCOMPARE(app.labelAt(left), 1);
        QVERIFY(samePixels(app.image(Role::Source).planes[0], app.source));

        app.click("learnLabels");
        app.click("train");
        VERIFY_CONTAINS(app.message(), "has labels painted on it");
    }

    void aLoadedMapIsCorrectedButNotItsFile() {
        LabelFixture app;
        cv::Mat1b map(app.source.size(), 0);
        map.colRange(30, 56) = 1;
        map.colRange(56, 80) = 2;
        map.colRange(80, map.cols) = 3;
        const QString file = app.write("map.png", map);
        app.drop("target", {file});
        app.settle();
        QSet<QRgb> colours;
        for (const int x : {10, 40, 70, 100})
            colours << app.overlayAt("target", {x, 5});
        QCOMPARE(colours.size(), 4);
        app.set("unlabelled", "0");
        app.settle();
        QCOMPARE(app.labelling().classes().size(), 3U);
        QCOMPARE(qAlpha(app.overlayAt("target", left)), 0);

        app.paint(right);
        QCOMPARE(app.labelAt(right), 1);
        QCOMPARE(app.labelAt({105, 5}), 3);
        app.trigger("saveLabels");
        app.answerDialog(app.path("fixed.png"));
        waitUntil([&] { return app.message().startsWith("Saved"); });
        QVERIFY(samePixels(readImage(app.path("fixed.png").toStdString()).planes[0],
                           app.image(Role::Target).planes[0]));
        QVERIFY(samePixels(cv::imread(file.toStdString(), cv::IMREAD_UNCHANGED), map));
        app.trigger("undoEdit");
        QCOMPARE(app.labelAt(right), 3);
    }

    void aPhotoIsNoLabelMap() {
        LabelFixture app;
        app.drop("target", {app.targetFile});
        app.settle();
        QVERIFY(app.showsProblem());
        VERIFY_CONTAINS(app.message(), "different values");
        QCOMPARE(qGray(app.picture("target").pixel(3, 4)), app.target.at<uchar>(4, 3));
    }

    void aProjectKeepsStrokesAndClasses() {
        LabelFixture first;
        first.paintBothAndTrain();
        first.labelling().restyle({grey(2), 0x0080ff, "sky"});
        first.paint({100, 30});
        const QString file = first.path("work.evoproj");
        first.saveAs(file);
        first.paint({70, 30});
        QVERIFY(first.document().unsaved());
        first.trigger("undoEdit");
        QVERIFY(!first.document().unsaved());

        ProjectFixture second;
        second.open(file);
        const Image& painted = first.image(Role::Target);
        for (const Image& back : {second.image(Role::Target),
                                  readPairs(loadProject(file.toStdString()), {})[0].target}) {
            QVERIFY(samePixels(back.planes[0], painted.planes[0]));
            QVERIFY(samePixels(back.alpha, painted.alpha));
        }
        QVERIFY(second.workspace().labelling().classes() == first.labelling().classes());
        QCOMPARE(second.pane("output").view().overlay().pixel(right), qRgb(0, 0x80, 0xff));
        QVERIFY(!second.document().unsaved());

        const ui::CommandLine line = ui::commandLineFor(*first.run());
        VERIFY_CONTAINS(QString::fromStdString(line.text), "run-1-target.png --model labels");
        QVERIFY(!std::get<Image>(line.needed.at(0).content).alpha.empty());
    }

    void aFolderGetsTheConfidence() {
        LabelFixture app;
        app.paintBothAndTrain();
        app.trigger("applyToFolder");
        app.find<QLineEdit>("batchInputs").setText(app.path({}));
        app.find<QComboBox>("batchContent").setCurrentIndex(1);
        app.click("runBatch");
        waitUntil([&] { return app.button("runBatch").isEnabled(); });
        const Image scores = readImage(app.path("filtered/halves.tif").toStdString());
        QCOMPARE(scores.channels(), 2);
        QVERIFY(scores.planes[1].at<float>(right.y(), right.x()) > 0.8);
    }

    void theFlagChoosesLabels() {
        QCOMPARE(
            ui::parseLaunch({"evofilter", "--labels", "--unlabelled", "0"}).settings.at("model"),
            "labels");
    }

    void theStreetsComeAndGoTogether() {
        WindowFixture app;
        app.workspace().pair().open(example("streets"));
        app.settle();
        QCOMPARE(app.workspace().pair().pairs().size(), 6U);
        app.set("generations", "60");
        app.trainAtFullSpeed();
        QVERIFY2(app.run() != nullptr, qPrintable(app.message()));
        QVERIFY(app.run()->filter.channels->layout.has_value());
        QCOMPARE_GT(app.run()->file().scores->confusion->accuracy(), 0.9);

        app.workspace().pair().open(example("blur"));
        app.settle();
        QCOMPARE(app.workspace().pair().pairs().size(), 1U);
    }

    void theMosaicIsLearnedFromItsStrokes() {
        ProjectFixture app;
        app.workspace().pair().open(example("mosaic"));
        app.settle();
        app.set("start", "least-squares");
        app.trainBriefly();
        QVERIFY2(app.run() != nullptr, qPrintable(app.message()));
        const cv::Mat truth = mosaicClasses() - 1;
        const cv::Mat found =
            classify(app.run()->filter, app.image(Role::Source), {{}, truth.size()});
        const double accuracy = cv::mean(found == truth)[0] / 255;
        QVERIFY2(accuracy > 0.9, qPrintable(QString::number(accuracy)));
    }
};

EVOFILTER_TEST(LabelsTest)

} // namespace evofilter::test

#include "labels_test.moc"
