// No command loses a file that the user has, or passes over one in silence.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

#include <sys/resource.h>

namespace evofilter::test {

namespace fs = std::filesystem;

class KeepingFilesTest : public QObject {
    Q_OBJECT

private slots:
    void resultsReplaceNothingUnlessAsked() {
        const Workspace folder;
        fs::create_directory(folder / "edited");
        writeFile(folder / "edited/target.png", "mine");
        const QString apply = "apply true.json source.png target.png -o edited";
        const Outcome refused = folder.run(apply);
        VERIFY_STATUS(refused, 2);
        VERIFY_CONTAINS(refused.messages, "would replace edited/target.png");
        QVERIFY(!fs::exists(folder / "edited/source.png"));
        VERIFY_STATUS(folder.run(apply + " --overwrite --skip-existing"), 2);
        VERIFY_CONTAINS(folder.run(apply + " --skip-existing").messages, "Skipped");
        QCOMPARE(readFile(folder / "edited/target.png"), "mine");
        VERIFY_STATUS(folder.run(apply + " --overwrite"), 0);
        QVERIFY(!readImage(folder / "edited/target.png").empty());
        VERIFY_STATUS(folder.run("apply true.json source.png -o . --overwrite"), 2);
    }

    void namesMayRepeatInSeparateRuns() {
        const Workspace folder;
        for (const std::string day : {"monday", "tuesday"}) {
            fs::create_directory(folder / day);
            fs::copy(folder / "source.png", folder / day);
            VERIFY_STATUS(
                folder.run(
                    QString("apply true.json %1/source.png -o out --keep-paths --skip-existing")
                        .arg(day.c_str())),
                0);
            QVERIFY(fs::exists(folder / "out" / day / "source.png"));
        }
        VERIFY_STATUS(folder.run("apply true.json ../source.png -o out --keep-paths"), 2);
    }

    void aFolderRunNamesWhatItLeavesOut() {
        const Workspace folder;
        writeImage(folder / "photo.jfif", readImage(folder / "source.png"));
        writeFile(folder / "scan.heic", "unknown");
        writeFile(folder / "source.pgw", "1 0 0 -1 0 0");
        const Outcome outcome = folder.run("apply true.json . -o out");
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.output, "out/photo.jfif");
        VERIFY_CONTAINS(outcome.messages, "no images: ./scan.heic, ./true.json.");
    }

    void onlyAFilterIsReplacedByOne() {
        const Workspace folder;
        const std::string project = R"({"format": "evofilter-project", "version": 1, "pairs": []})";
        for (const char* name : {"study.evoproj", "study.json", "notes"}) {
            writeFile(folder / name, project);
            VERIFY_STATUS(folder.run(QString("train source.png target.png -o ") + name), 2);
            QCOMPARE(readFile(folder / name), project);
        }
        VERIFY_STATUS(folder.run("export true.json --format json -o study.json"), 2);
        VERIFY_STATUS(folder.run("export true.json --format csv -o target.png"), 2);
        VERIFY_STATUS(folder.run("train source.png target.png -o true.json"), 0);
    }

    void sidecarsAreInputs() {
        const Workspace folder;
        writeFile(folder / "cube.hdr", "ENVI\nsamples = 2\nlines = 2\nbands = 1\ndata type = 1\n");
        writeFile(folder / "cube.pix", "abcd");
        writeFile(folder / "source.pgw", "1 0 0 -1 0 0");
        VERIFY_CONTAINS(folder.run("train cube.hdr cube.hdr -o cube.pix").messages, "is an input");
        VERIFY_CONTAINS(folder.run("train source.png target.png -o source.pgw").messages,
                        "is an input");
        VERIFY_CONTAINS(folder.run("apply true.json source.png[band=1] -o source.png").messages,
                        "is an input");
    }

    void anExampleKeepsAFilter() {
        const Workspace folder;
        fs::create_directory(folder / "blur");
        fs::copy(folder / "true.json", folder / "blur/filter.json");
        const QString example = "example blur -o blur --train --generations 1";
        VERIFY_STATUS(folder.run(example), 2);
        QCOMPARE(readFile(folder / "blur/filter.json"), readFile(folder / "true.json"));
        VERIFY_STATUS(folder.run(example + " --overwrite"), 0);
    }

    void aKilledSaveLeavesNothingForGood() {
        const Workspace folder;
        const int before = folder.entries();
        QProcess process;
        process.setChildProcessModifier([] { // the signal for a file that is too large kills
            const rlimit size{100, 100};
            const rlimit none{};
            setrlimit(RLIMIT_FSIZE, &size);
            setrlimit(RLIMIT_CORE, &none);
        });
        folder.start(process, "apply true.json source.png -o out.png");
        QCOMPARE(outcomeOf(process).status, -1);

        // As it would lie on a file system that has no unnamed files.
        writeFile(folder / ".evofilter-1-00000000.tmp", "half");
        for (const fs::path& file : fs::directory_iterator(folder.path()))
            fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(2));
        VERIFY_STATUS(folder.run("apply true.json source.png -o out.png"), 0);
        QCOMPARE(folder.entries(), before + 1);
    }
};

EVOFILTER_TEST(KeepingFilesTest)

} // namespace evofilter::test

#include "keeping_files_test.moc"
