// The project file: what version 1 means, what is refused, and where its paths lead.
#include "core/base/files.h"
#include "core/project/project_file.h"
#include "core/project/project_images.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

namespace fs = std::filesystem;

/// Every later release must read this text. Add new versions beside it, and never change it.
constexpr const char* version1 = R"({
  "format": "evofilter-project", "version": 1,
  "pairs": [{"source": {"file": "../a.png"}, "target": {"example": "blur"},
             "weights": {"file": "w.png"}, "alignment": {"x": 3, "y": -1, "reach": 2},
             "regions": [{"x": 1, "y": 2, "width": 30, "height": 40, "left_out": true}]},
            {"source": {"file": "p-images/b.png", "pasted": true}, "target": null}],
  "settings": {"size": "7", "loss": "mae"},
  "selected_run": 0,
  "runs": [{"name": "First", "kind": "trained", "overlaid": false, "settings": {"seed": "4"},
    "filter": {"format": "evofilter", "version": 1, "masks": [{"weights": [[0.5]], "bias": 0}],
               "border": "replicate",
               "source": {"depth": "uint8", "scale": 255, "clip": [0, 255]},
               "target": {"depth": "uint8", "scale": 255, "clip": [0, 255]}},
    "training": {"on_pairs": true, "ending": "converged", "start_loss": 9, "total_seconds": 2,
      "choices": ["Chosen."], "warnings": ["Beware."], "baseline_joined": 2, "diversity": 0.1,
      "last": [2, 1.5, 3, 4, 3, 3.5], "leaders": [{"loss": 3, "mask": {"weights": [[0.5]], "bias": 0}}],
      "curve": [[1, 0.5, 8, null, 3, null], [2, 1.5, 3, 4, 3, 3.5]],
      "snapshots": [{"generation": 1, "diversity": 0.2, "masks": [{"weights": [[2]], "bias": 1}]}]}}]
})";

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

private slots:
    void version1KeepsItsMeaningThroughASave() {
        const ScratchFolder folder;
        fs::create_directory(folder / "in");
        writeFile(folder / "in/p.evoproj", version1);
        saveProject(folder / "q.evoproj", loadProject(folder / "in/p.evoproj"));
        VERIFY_CONTAINS(readFile(folder / "q.evoproj").c_str(), R"("file": "in/w.png")");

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
        QTest::newRow("newer") << R"(project", "version": 1)" << R"(project", "version": 2)"
                               << "from a newer evofilter";
        QTest::newRow("other") << "evofilter-project" << "evofilter" << "not a project file";
        QTest::newRow("cut") << "]\n}" << "" << "cut short";
        QTest::newRow("example") << "blur" << "smudge" << "smudge";
        QTest::newRow("setting") << "mae" << "best" << "best";
        QTest::newRow("region") << "30" << "-30" << "pairs[0].regions[0].width";
        QTest::newRow("selection") << R"(run": 0)" << R"(run": 1)" << "selected_run";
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
