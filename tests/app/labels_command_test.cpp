// evofilter-cli with labels: the report, and the maps that apply writes.
#include "core/formats/image_file.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

#include <QJsonArray>
#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

/// Adds a label map of source.png's bright and dark pixels, and the classifier f.json for it.
class LabelledWorkspace : public Workspace {
public:
    LabelledWorkspace() {
        writeImage(*this / "labels.png", {{labels}});
        trained = run(QString(train) + "--channels none --hidden 0 --json");
    }

    static constexpr const char* train = "train source.png labels.png --labels -o f.json ";
    cv::Mat labels = (readImage(*this / "source.png").planes[0] > 128) / 255 + 1;
    Outcome trained;
};

} // namespace

class LabelsCommandTest : public QObject {
    Q_OBJECT

private slots:
    void reportsEachClass() {
        const LabelledWorkspace folder;
        VERIFY_STATUS(folder.trained, 0);
        const QJsonObject report = folder.trained.json();
        QCOMPARE_GT(report["accuracy"].toDouble(), 0.99);
        QCOMPARE(report["classes"][1]["value"].toString(), "2");
        QCOMPARE(report["confusion"][0][0].toInt() + report["confusion"][0][1].toInt(),
                 cv::countNonZero(folder.labels == 1));
        QVERIFY(report["psnr"].isNull());
    }

    void mapsNeverGoIntoJpeg() {
        const LabelledWorkspace folder;
        writeImage(folder / "photo.jpg", readImage(folder / "source.png"));
        QCOMPARE(folder.run("apply f.json photo.jpg -o maps/").output, "maps/photo.png\n");
        const cv::Mat map = readImage(folder / "maps/photo.png").planes[0];
        QCOMPARE(cv::countNonZero((map != 1) & (map != 2)), 0);
        VERIFY_CONTAINS(folder.run("apply f.json photo.jpg -o map.jpg").messages,
                        "values of the classes");
        QCOMPARE(folder.run("apply f.json photo.jpg -o maps/ --scores").output, "maps/photo.tif\n");
        QCOMPARE(readImage(folder / "maps/photo.tif").channels(), 2);
    }

    void saysWhatCannotBeMeant() {
        const LabelledWorkspace folder;
        const auto messagesOf = [&](const char* flags) {
            return folder.run(QString(LabelledWorkspace::train) + flags).messages;
        };
        VERIFY_CONTAINS(messagesOf("--align"), "cannot match a label map");
        VERIFY_CONTAINS(messagesOf("--model program"), "not by a program");
        VERIFY_CONTAINS(messagesOf("--start f.json --hidden 8"), "another --hidden");
        VERIFY_CONTAINS(messagesOf("--start true.json"), "cannot go on as 'labels'");
        VERIFY_CONTAINS(messagesOf("--hidden 0 --unlabelled 7"), "No pixel has");
    }
};

EVOFILTER_TEST(LabelsCommandTest)

} // namespace evofilter::test

#include "labels_command_test.moc"
