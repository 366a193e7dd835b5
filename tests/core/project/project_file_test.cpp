// The project file: what version 1 means, what is refused, and where its paths lead.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/image/context.h"
#include "core/image/pages.h"
#include "core/project/project_file.h"
#include "core/project/project_images.h"
#include "tests/core/project/released_versions.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {

namespace fs = std::filesystem;

class ProjectFileTest : public QObject {
    Q_OBJECT

private slots:
    void version1ReadOnlyAMicroscopesFirstChannel() {
        const ScratchFolder folder;
        const Image channels = noiseImage({8, 8}, 2, Depth::UInt16);
        writeImage(folder / "a.tif", withContext(channels, {.microscopy = Microscopy()}));
        const Image first = readPages(folder / "a.tif", true);
        QCOMPARE(largestDifference(first, {{channels.planes[0]}}), 0);
        QCOMPARE(largestDifference(readImage(first.name), first), 0);
    }

    void version1KeepsItsMeaningThroughASave() {
        const ScratchFolder folder;
        fs::create_directory(folder / "in");
        writeFile(folder / "in/p.evoproj", version1);
        saveProject(folder / "q.evoproj", loadProject(folder / "in/p.evoproj"));
        VERIFY_CONTAINS(readFile(folder / "q.evoproj").c_str(), "\"file\": \"in/w.png\"");

        const Project project = loadProject(folder / "q.evoproj");
        const ProjectPair& pair = project.pairs[0];
        QCOMPARE(pair.source.file, (fs::canonical(folder.path()) / "a.png").string());
        QCOMPARE(pair.target.example, "blur");
        QVERIFY((pair.alignment == Alignment{{3, -1}, 2}));
        QVERIFY((pair.regions == std::vector<PixelRegion>{{{1, 2, 30, 40}, true}}));
        QVERIFY(project.pairs[1].source.pasted && project.pairs[1].target.file.empty());
        QCOMPARE(project.settings.loss, Loss::Mae);
        const ProjectRun& run = project.runs[0];
        QVERIFY(run.onPairs && !run.overlaid && run.result.ending == Ending::Converged);
        QCOMPARE(run.result.notes[run.choices], "Beware.");
        QVERIFY(std::isnan(run.curve[0].meanLoss) && !run.curve[0].baselineJoined);
        QVERIFY(run.curve[1].heldOutLoss == 3.5 && run.curve[1].baselineJoined == 2);
        QCOMPARE(run.snapshots[0].masks[0].weights[0], 2.0);
        QCOMPARE(run.population.leaders[0].loss, 3.0);
    }

    void faultsAreNamed_data() {
        QTest::addColumn<QString>("good");
        QTest::addColumn<QString>("bad");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "project\", \"version\": 1" << "project\", \"version\": 3"
                               << "from a newer evofilter";
        QTest::newRow("other") << "evofilter-project" << "evofilter" << "not a project file";
        QTest::newRow("cut") << "]\n}" << "" << "cut short";
        QTest::newRow("example") << "blur" << "smudge" << "smudge";
        QTest::newRow("setting") << "mae" << "best" << "best";
        QTest::newRow("region") << "30" << "-30" << "pairs[0].regions[0].width";
        QTest::newRow("selection") << "run\": 0" << "run\": 1" << "selected_run";
        QTest::newRow("order") << "[[1, 0.5" << "[[5, 0.5" << "curve[1][0]";
        QTest::newRow("snapshot") << "[[2]]" << "[[2, 1, 0]]" << "snapshots[0].masks";
    }

    void faultsAreNamed() {
        QFETCH(const QString, good);
        QFETCH(const QString, bad);
        QFETCH(const QString, message);
        const ScratchFolder folder;
        writeFile(folder / "p.evoproj", QString(version1).replace(good, bad).toStdString());
        VERIFY_CONTAINS(errorOf([&] { loadProject(folder / "p.evoproj"); }), message);
    }

    void pathsSurviveALinkedFolder() {
        const ScratchFolder folder;
        fs::create_directories(folder / "deep/real");
        fs::create_directory_symlink(folder / "deep/real", folder / "link");
        writeFile(folder / "a.png", "");
        saveProject(folder / "link/p.evoproj", {.pairs = {{.source = {.file = folder / "a.png"}}}});
        for (const char* way : {"link/p.evoproj", "deep/real/p.evoproj"})
            QVERIFY(
                fs::equivalent(loadProject(folder / way).pairs[0].source.file, folder / "a.png"));
    }

    void choicesInBracketsAreSavedMissedAndRelocatedWithTheirFile() {
        const ScratchFolder folder;
        const std::string real = fs::canonical(folder.path());
        writeFile(folder / "a.tif", "");
        saveProject(folder / "p.evoproj", {.pairs = {{{.file = real + "/a.tif[page=1]"},
                                                      {.file = real + "/a.tif[page=2]"}}}});
        const Project project = loadProject(folder / "p.evoproj");
        QCOMPARE(project.pairs[0].target.file, real + "/a.tif[page=2]");
        QVERIFY(missingFiles(project).empty());

        fs::rename(folder / "a.tif", folder / "b.tif");
        const std::vector<std::string> missing = missingFiles(project);
        QVERIFY(missing == std::vector{real + "/a.tif"});
        const ProjectPair moved = relocated(project, missing[0], real + "/b.tif").pairs[0];
        QCOMPARE(moved.source.file, real + "/b.tif[page=1]");
        QCOMPARE(moved.target.file, real + "/b.tif[page=2]");
        QVERIFY(filesOf(without(project, missing)).empty());
    }

    void aStackIsWholeUnlessItIsPaintedOrFromVersion1() {
        const ScratchFolder folder;
        const Image page = noiseImage({9, 7}, 1, Depth::UInt8);
        writeImage(folder / "s.tif", stackOf({page, page, page}));
        const auto pagesIn = [&](int version, const std::string& more) {
            writeFile(folder / "p.evoproj",
                      R"({"format": "evofilter-project", "version": )" + std::to_string(version) +
                          R"(, "pairs": [{"source": {"file": "s.tif"}, )" + more + "}]}");
            const ImagePair pair = readPairs(loadProject(folder / "p.evoproj"), {})[0];
            return std::pair(pair.source.pages(), pair.target.pages());
        };
        const std::string target = R"("target": {"file": "s.tif"})";
        QCOMPARE(pagesIn(2, target), std::pair(3, 3));
        QCOMPARE(pagesIn(2, target + R"(, "alignment": {"x": 1, "y": 0, "reach": 0})"),
                 std::pair(3, 3));
        QCOMPARE(pagesIn(1, target), std::pair(1, 1));
        QCOMPARE(pagesIn(2, R"("strokes": [{"label": "1", "width": 1, "points": [2, 2]}])"),
                 std::pair(1, 1));
    }

    void pastedPixelsComeBackExactly() {
        const ScratchFolder folder;
        const Image deep = noiseImage({9, 7}, 3, Depth::UInt16, true);
        const Image real = noiseImage({9, 7}, 1, Depth::Float32);
        saveProject(folder / "p.evoproj", {.pairs = {{{.pixels = deep}, {.pixels = real}}}});
        Project project = loadProject(folder / "p.evoproj");
        readPasted(project);
        QCOMPARE(largestDifference(project.pairs[0].source.pixels, deep), 0.0);
        QCOMPARE(largestDifference(project.pairs[0].target.pixels, real), 0.0);
    }
};

EVOFILTER_TEST(ProjectFileTest)

} // namespace evofilter::test

#include "project_file_test.moc"
