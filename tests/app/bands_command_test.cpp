// evofilter-cli bands.
#include "core/formats/image_file.h"
#include "core/image/metadata.h"
#include "tests/app/workspace.h"
#include "tests/support/cubes.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace evofilter::test {

class BandsCommandTest : public QObject {
    Q_OBJECT

private slots:
    void reportsAndWritesComponents() {
        const Workspace folder;
        Image cube = stripedCube(4);
        cube.planes[2] = 5;
        cube.planes[7].at<float>(10, 20) = NAN;
        const Georeference place{.transform = {{500, 30, 0, 900, 0, -30}}};
        writeImage(folder / "cube.tif", withMetadata(cube, {.georeference = place, .noData = -9}));

        const Outcome text = folder.run("bands cube.tif -o components.tif");
        VERIFY_STATUS(text, 0);
        VERIFY_CONTAINS(text.output, "80 x 60, 24 bands");
        VERIFY_CONTAINS(text.output, "Virtual dimension: 4 (NWHFC, false alarms 0.001)");
        VERIFY_CONTAINS(text.output, "as constant: band 3.");
        const Image components = readImage(folder / "components.tif");
        QCOMPARE(components.channels(), 4);
        QCOMPARE(metadataOf(components).bands[3].name, "component 4");
        QVERIFY(metadataOf(components).georeference.transform == place.transform);
        QVERIFY(std::isnan(components.planes[1].at<float>(10, 20)));
        QCOMPARE(cv::countNonZero(cv::abs(components.planes[1]) < 1e4), 80 * 60 - 1);

        const QJsonObject json =
            folder.run("bands cube.tif --estimator hfc --components 2 --engine cpu --json").json();
        QCOMPARE(json["virtual_dimension"].toInt(), 4);
        QCOMPARE(json["components"].toInt(), 2);
        QCOMPARE(json["engine"].toString(), "cpu");
        QCOMPARE(json["left_out"][0]["band"].toInt(), 3);
    }

    void refuses_data() {
        const auto add = refusalTable();
        add("bands cube.tif --false-alarm 2", 2, "false-alarm");
        add("bands cube.tif -o cube.tif", 2, "cube.tif");
        add("bands cube.tif -o components.png", 2, "must end in .tif");
        add("bands band.tif", 1, "only one band");
    }

    void refuses() {
        QFETCH(const QString, arguments);
        QFETCH(const int, status);
        QFETCH(const QString, message);
        const Workspace folder;
        writeImage(folder / "cube.tif", stripedCube(2));
        writeImage(folder / "band.tif", stripedCube(2, 1));
        const Outcome outcome = folder.run(arguments);
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.messages, message);
    }
};

EVOFILTER_TEST(BandsCommandTest)

} // namespace evofilter::test

#include "bands_command_test.moc"
