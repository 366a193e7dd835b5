// evofilter-cli apply: the pixels, where they go, and what is never overwritten.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

namespace fs = std::filesystem;

} // namespace

class ApplyCommandTest : public QObject {
    Q_OBJECT

private slots:
    void matchesOpenCvAndKeepsAlpha() {
        const Workspace folder;
        const Image photo = noiseImage({45, 31}, 3, Depth::UInt8, true);
        writeImage(folder / "[my, phötö].PNG", photo);
        const Outcome outcome = folder.run(R"(apply true.json "[my, phötö].PNG" -o out.tif)");
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.output, "out.tif\n");
        QVERIFY(largestDifference(readImage(folder / "out.tif"), filteredByOpenCv(photo)) <= 1);
    }

    void takesMasksAsDoExportAndTrain() {
        const Workspace folder;
        writeFile(folder / "bare.txt", "My mask\r\n0;0;0\r\n0;0,5;0\r\n0;0;0\r\n");
        writeImage(folder / "deep.png", {.planes = {cv::Mat1w(4, 4, 60'000)}});
        VERIFY_STATUS(folder.run("export bare.txt -o bare.npy"), 0);
        VERIFY_STATUS(folder.run("apply bare.npy deep.png -o half.png"), 0);
        QCOMPARE(largestDifference(readImage(folder / "half.png"),
                                   {.planes = {cv::Mat1w(4, 4, 30'000)}}),
                 0.0);
        VERIFY_STATUS(folder.run("train source.png target.png --start bare.txt -o f.json"), 0);
        QCOMPARE_LT(folder.weightError("f.json"), 0.01);
    }

    void takesAFolderAndGoesOnPastABadFile() {
        const Workspace folder;
        writeFile(folder / "broken.png", "no image");
        writeFile(folder / "._hidden.png", "no image");
        const Outcome outcome = folder.run("apply true.json . -o new/folder");
        VERIFY_STATUS(outcome, 1);
        QCOMPARE(outcome.output, "new/folder/source.png\nnew/folder/target.png\n");
        VERIFY_CONTAINS(outcome.messages, "broken.png': it is not a PNG");
        VERIFY_CONTAINS(outcome.messages, "Wrote 2 of 3");
        QVERIFY(largestDifference(readImage(folder / "new/folder/source.png"),
                                  readImage(folder / "target.png")) <= 1);
    }

    void skipsFinishedOutputs() {
        const Workspace folder;
        VERIFY_STATUS(folder.run("apply true.json source.png -o out"), 0);
        const QString both = "apply true.json source.png target.png -o out --skip-existing";
        QCOMPARE(folder.run(both).output, "out/target.png\n");
        const Outcome again = folder.run(both);
        VERIFY_STATUS(again, 0);
        QCOMPARE(again.output, "");
    }

    void changesTheFormatAndGivesANoteOnce() {
        const Outcome outcome =
            Workspace().run("apply true.json source.png target.png -o out --format jpg");
        VERIFY_STATUS(outcome, 0);
        QCOMPARE(outcome.output, "out/source.jpg\nout/target.jpg\n");
        QCOMPARE(outcome.messages.count("JPEG changes values"), 1);
    }

    void refuses_data() {
        const auto row = refusalTable();
        row("true.json source.png -o source.png", 2, "is an input");
        row("true.json source.png -o links/source.png", 2, "is an input");
        row("true.json source.png target.png -o .", 2, "is an input");
        row("true.json source.png -o new/..", 2, "is an input");
        row("true.json source.png links/source.png -o out", 2, "would both be written");
        row("true.json source.png target.png -o out.png", 2, "Name a folder");
        row("true.json source.png -o out.gif", 2, "must be png");
        row("true.json source.png -o out --format gif", 2, "--format must be png");
        row("true.json source.png -o -", 2, "not to standard output");
        row("true.json source.png -o nowhere/out.png", 1, "its folder does not exist");
        row("true.json empty -o out", 1, "no images in 'empty'");
        row("target.png source.png -o out.png", 1, "filter 'target.png'");
    }

    void refuses() {
        QFETCH(QString, arguments);
        QFETCH(int, status);
        QFETCH(QString, message);
        const Workspace folder;
        fs::create_directory(folder / "empty");
        fs::create_directory(folder / "links");
        fs::create_symlink("../source.png", folder / "links/source.png");
        const std::string before = readFile(folder / "source.png");
        const Outcome outcome = folder.run("apply " + arguments);
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.messages, message);
        QCOMPARE(outcome.output, "");
        QVERIFY(readFile(folder / "source.png") == before);
    }
};

EVOFILTER_TEST(ApplyCommandTest)

} // namespace evofilter::test

#include "apply_command_test.moc"
