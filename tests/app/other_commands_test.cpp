// evofilter-cli's help, and its export, example and engines commands.
#include "core/base/files.h"
#include "core/examples/examples.h"
#include "core/filter/filter_file.h"
#include "core/formats/image_file.h"
#include "core/settings/setting_table.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

#include <QJsonArray>

namespace evofilter::test {

class OtherCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void helpNamesEverySetting() {
        const Outcome outcome = Workspace().run("train --help");
        VERIFY_STATUS(outcome, 0);
        for (const Setting& setting : settingTable())
            VERIFY_CONTAINS(outcome.output, QString::fromStdString("--" + setting.name + " "));
    }

    void needsAKnownCommand() {
        const Workspace folder;
        QCOMPARE(folder.run("--version").output, "evofilter " EVOFILTER_VERSION "\n");
        for (const char* arguments : {"", "trian"}) {
            const Outcome outcome = folder.run(arguments);
            VERIFY_STATUS(outcome, 2);
            VERIFY_CONTAINS(outcome.messages, "train");
        }
    }

    void exportsToStandardOutputOrAFile() {
        const Workspace folder;
        const Outcome printed = folder.run("export true.json --format csv");
        VERIFY_STATUS(printed, 0);
        VERIFY_CONTAINS(printed.output, "\n-0.31,0.12,0\n0.05,1.13,-0.2\n0.27,0,-0.09\n");
        QCOMPARE(folder.run("export true.json -o mask.CSV").status, 0);
        QCOMPARE(readFile(folder / "mask.CSV"), printed.output.toStdString());
    }

    void exportRefusesWrongUsage() {
        const Workspace folder;
        for (const char* arguments : {"", "--format xls", "--format csv -o true.json"})
            QCOMPARE(folder.run(QString("export true.json ") + arguments).status, 2);
        QCOMPARE(folder.weightError("true.json"), 0);
    }

    void listsAndWritesExamples() {
        const Workspace folder;
        QCOMPARE(folder.run("example").output.count('\n'), std::ssize(examples()));
        for (int time = 0; time < 2; ++time) {
            const Outcome outcome = folder.run("example edges -o demo");
            VERIFY_STATUS(outcome, 0);
            VERIFY_CONTAINS(outcome.messages, "--size 3 --start random");
        }
        const ImagePair pair = example("edges").draw();
        QCOMPARE(largestDifference(readImage(folder / "demo/source.png"), pair.source), 0);
        QCOMPARE(largestDifference(readImage(folder / "demo/target.png"), pair.target), 0);
    }

    void anExampleDoesNotReplaceOtherImages() {
        const Workspace folder;
        const Outcome outcome = folder.run("example blur -o .");
        VERIFY_STATUS(outcome, 1);
        VERIFY_CONTAINS(outcome.messages, "already holds another image");
        QCOMPARE(readImage(folder / "source.png").size().width, 96);
    }

    void anExampleTrainsToTheMaskThatItDescribes() {
        const Workspace folder;
        const Outcome outcome = folder.run("example edges -o demo --train --seed 3");
        VERIFY_STATUS(outcome, 0);
        const FilterFile file = loadFilterFile(folder / "demo/filter.json");
        QCOMPARE(file.settings.at("seed"), "3");
        QCOMPARE(file.settings.at("start"), "random");
        for (int tap = 0; tap < 9; ++tap)
            QVERIFY(std::abs(file.filter.masks[0].weights[tap] - (tap == 4 ? 8 : -1)) < 0.01);
    }

    void enginesAgreesWithTrain() {
        const Workspace folder;
        VERIFY_CONTAINS(folder.run("engines").output, "cpu   available");
        const QJsonObject cuda =
            folder.run("engines --json").json()["engines"].toArray().at(1).toObject();
        QCOMPARE(cuda["name"].toString(), "cuda");
        const bool available = cuda["available"].toBool();
        const QString train = "train source.png target.png -o f.json --json --engine ";
        const Outcome automatic = folder.run(train + "auto");
        QCOMPARE(automatic.json()["engine"].toString(), available ? "cuda" : "cpu");
        VERIFY_CONTAINS(automatic.messages, cuda["reason"].toString());
        QCOMPARE(folder.run(train + "cuda").status, available ? 0 : 1);
    }
};

EVOFILTER_TEST(OtherCommandsTest)

} // namespace evofilter::test

#include "other_commands_test.moc"
