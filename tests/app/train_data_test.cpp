// What evofilter-cli train learns from: folders, weights, regions, shifted pairs and saved filters.
#include "core/filter/filter_file.h"
#include "core/formats/image_file.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* quickly = " --engine cpu -o f.json --json";

/// Adds spoiled.png, a target whose right two thirds are wrong, and the folders in and out.
class DataWorkspace : public Workspace {
public:
    DataWorkspace() {
        const Image spoiled = readImage(*this / "target.png");
        source.planes[0].colRange(32, 96).copyTo(spoiled.planes[0].colRange(32, 96));
        writeImage(*this / "spoiled.png", spoiled);
        fs::create_directory(*this / "in");
        fs::create_directory(*this / "out");
    }

    void write(const fs::path& name, const cv::Mat& plane) const {
        writeImage(*this / name, {.planes = {plane}});
    }

    /// `inside` on the third of spoiled.png that is right.
    static cv::Mat leftThird(int type, double inside) {
        cv::Mat plane = cv::Mat::zeros(64, 96, type);
        plane.colRange(0, 32) = inside;
        return plane;
    }

    [[nodiscard]] Outcome train(const QString& arguments) const {
        return run("train " + arguments + quickly);
    }

    const Image source = readImage(*this / "source.png");
    const Image target = readImage(*this / "target.png");
};

} // namespace

class TrainDataTest : public QObject {
    Q_OBJECT

private slots:
    void foldersAreMatchedByName() {
        const DataWorkspace folder;
        const Image other = noiseImage({40, 50}, 1, Depth::UInt8);
        writeImage(folder / "in/A.png", folder.source);
        writeImage(folder / "out/a.tif", folder.target);
        writeImage(folder / "in/b.v2.pgm", other);
        writeImage(folder / "out/b.v2.png", filteredByOpenCv(other));
        writeImage(folder / "in/0.png", other);
        writeImage(folder / "out/z.png", other);
        const Outcome outcome = folder.train("in out");
        VERIFY_STATUS(outcome, 0);
        QVERIFY(folder.weightError("f.json") < 0.005);
        VERIFY_CONTAINS(outcome.messages, "same name: in/0.png, out/z.png.");

        writeImage(folder / "out/a.png", folder.source);
        const Outcome ambiguous = folder.train("in out");
        VERIFY_STATUS(ambiguous, 1);
        VERIFY_CONTAINS(ambiguous.messages, "in/A.png with out/a.png, out/a.tif");
    }

    void onlyWhatHasWeightCounts_data() {
        QTest::addColumn<QString>("arguments");
        for (const char* arguments :
             {"source.png spoiled.png --region 0,0,32x64",
              "source.png spoiled.png --region 1,2,30,60",
              "source.png spoiled.png --weights white.png",
              "--weights ones.png source.png spoiled.png",
              "source.png spoiled.png --weights float.tif",
              "source.png spoiled.png --weights red.png",
              "source.png spoiled.png --weights painted.png",
              "source.png spoiled.png --weights source.png --region 0,0,32x64",
              "source.png spoiled.png source.png spoiled.png --weights white.png",
              "source.png spoiled.png source.png source.png --weights white.png black.png",
              "source.png spoiled.png --weights in"})
            QTest::newRow(arguments) << arguments;
    }
    void onlyWhatHasWeightCounts() {
        QFETCH(const QString, arguments);
        const DataWorkspace folder;
        const cv::Mat white = DataWorkspace::leftThird(CV_8U, 255);
        const cv::Mat black = DataWorkspace::leftThird(CV_8U, 0);
        folder.write("white.png", white);
        folder.write("in/source.tif", white);
        folder.write("black.png", black);
        folder.write("ones.png", DataWorkspace::leftThird(CV_16U, 1));
        folder.write("float.tif", DataWorkspace::leftThird(CV_32F, 300));
        writeImage(folder / "red.png", {.planes = {white, black, black}});
        writeImage(folder / "painted.png", {.planes = {black}, .alpha = white});
        const Outcome outcome = folder.train(arguments + " --size 3");
        VERIFY_STATUS(outcome, 0);
        QCOMPARE_LT(folder.weightError("f.json"), 0.005);
        QCOMPARE_LT(outcome.json()["loss"].toDouble(), 0.1);
    }

    void aShiftIsNamedAndAligned() {
        const DataWorkspace folder;
        folder.write("a.png", folder.source.planes[0]({0, 2, 90, 60}));
        folder.write("b.png", folder.target.planes[0]({6, 0, 90, 60}));
        VERIFY_CONTAINS(folder.train("a.png b.png --size 3").messages,
                        "shifted 6 pixels left and 2 down from the source a.png. --align");
        const Outcome outcome = folder.train("a.png b.png --align");
        VERIFY_CONTAINS(outcome.messages, "cropping to 84 x 58");
        QCOMPARE_LT(folder.weightError("f.json"), 0.005);
        QCOMPARE_LT(outcome.json()["loss"].toDouble(), 0.1);
        QVERIFY(!folder.train("source.png target.png").messages.contains("align"));
    }

    void aValidConvolutionIsNamedAndAligned() {
        const DataWorkspace folder;
        folder.write("valid.png", folder.target.planes[0]({1, 1, 94, 62}));
        const Outcome refused = folder.train("source.png valid.png");
        VERIFY_STATUS(refused, 1);
        VERIFY_CONTAINS(refused.messages, QRegularExpression("94 x 62.*3 x 3 mask. --align"));
        const Outcome outcome = folder.train("source.png valid.png --align");
        QCOMPARE_LT(folder.weightError("f.json"), 0.005);
        QCOMPARE_LT(outcome.json()["loss"].toDouble(), 0.1);
    }

    void continuesOverTheSameFileWithItsLoss() {
        const Workspace folder;
        const QString train = QString("train source.png target.png") + quickly;
        const QJsonObject first =
            folder.run(train + " --size 3 --loss mse --start random --generations 5").json();
        const Outcome outcome = folder.run(train + " --start f.json");
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.messages, "with its --loss mse");
        const double before = first["search_loss"].toDouble();
        QCOMPARE_LT(std::abs(outcome.json()["start_loss"].toDouble() / before - 1), 0.1);
        QCOMPARE_LT(outcome.json()["search_loss"].toDouble(), before);
        QCOMPARE_LT(folder.weightError("f.json"), 0.005);
    }

    void flagsTakeNoValueAndNumbersMayBeNegative() {
        const DataWorkspace folder;
        VERIFY_STATUS(folder.train("--linear-light source.png --no-bias target.png --sum -1 "
                                   "--separable=off --size 3 --generations 2"),
                      0);
        const auto settings = loadFilterFile(folder / "f.json").settings;
        QCOMPARE(settings.at("linear-light"), "on");
        QCOMPARE(settings.at("no-bias"), "on");
        QCOMPARE(settings.at("separable"), "off");
        QCOMPARE(settings.at("sum"), "-1");
    }

    void choicesAreSaidOnceAndReported() {
        const Outcome outcome = DataWorkspace().train("source.png target.png");
        QCOMPARE(outcome.messages.count("Chose a 3 x 3 mask"), 1);
        QCOMPARE(outcome.json()["size"].toArray(), QJsonArray({3, 3}));
        QCOMPARE(outcome.json()["colour"].toString(), "shared");
        QVERIFY(outcome.json().contains("held_out_loss"));
    }

    void refuses_data() {
        const auto row = refusalTable();
        row("", 2, "Name a source");
        row("in target.png", 2, "'target.png' is not one");
        row("in out", 1, "no images in 'out'");
        row("in .", 1, "No image in 'in' has the name");
        row("source.png target.png --weights in/small.png", 1, "small.png is 7 x 5");
        row("source.png target.png --weights in", 1, "No weight image in 'in'");
        row("source.png target.png --weights source.png target.png", 2,
            "2 weight images for 1 pair");
        row("source.png target.png --region 1,2,3", 2, "not '1,2,3'");
        row("source.png target.png --region 90,0,7x7", 1, "which is 96 x 64");
        row("source.png in/small.png --align", 1, "no clear match");
        row("source.png target.png --start gone.json", 1, "'gone.json': No such file");
        row("source.png target.png --start randon", 2, "'start' must be");
    }
    void refuses() {
        QFETCH(const QString, arguments);
        QFETCH(const int, status);
        QFETCH(const QString, message);
        const DataWorkspace folder;
        writeImage(folder / "in/small.png", noiseImage({7, 5}, 1, Depth::UInt8));
        const Outcome outcome = folder.train(arguments);
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.messages, message);
        QVERIFY(!fs::exists(folder / "f.json"));
    }
};

EVOFILTER_TEST(TrainDataTest)

} // namespace evofilter::test

#include "train_data_test.moc"
