// `train` on a project file.
#include "core/base/files.h"
#include "core/filter/filter_file.h"
#include "tests/app/workspace.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

void writeProject(const Workspace& folder) {
    std::filesystem::create_directory(folder / "in");
    writeFile(folder / "in/p.evoproj", R"({"format": "evofilter-project", "version": 1,
        "pairs": [{"source": {"file": "../source.png"}, "target": {"file": "../target.png"},
                   "regions": [{"x": 2, "y": 3, "width": 40, "height": 30}]}],
        "settings": {"size": "3", "generations": "5", "seed": "8", "engine": "cpu"}})");
}

} // namespace

class TrainProjectTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheFilterOfTheSameFlags() {
        const Workspace folder;
        writeProject(folder);
        const Outcome project = folder.run("train in/p.evoproj --seed 9 -o a.json");
        VERIFY_STATUS(project, 0);
        const Outcome flags = folder.run("train source.png target.png --region 2,3,40x30 --size 3 "
                                         "--generations 5 --seed 9 --engine cpu -o b.json");
        VERIFY_STATUS(flags, 0);
        QVERIFY(loadFilterFile(folder / "a.json") == loadFilterFile(folder / "b.json"));
    }

    void refusesWhatWouldGoWrong() {
        const Workspace folder;
        writeProject(folder);
        const std::string before = readFile(folder / "in/p.evoproj");
        QVERIFY(folder.run("train in/p.evoproj -o in/p.evoproj").status > 0);
        QCOMPARE(readFile(folder / "in/p.evoproj"), before);
        QCOMPARE(folder.run("train in/p.evoproj --align -o a.json").status, 2);
        std::filesystem::remove(folder / "target.png");
        VERIFY_CONTAINS(folder.run("train in/p.evoproj -o a.json").messages,
                        "target.png' has been moved");
    }
};

EVOFILTER_TEST(TrainProjectTest)

} // namespace evofilter::test

#include "train_project_test.moc"
