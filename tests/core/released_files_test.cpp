// What a release saved opens whole, and gives the pixels that it gave then.
#include "core/apply/apply.h"
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/project/project_file.h"
#include "core/project/project_images.h"
#include "tests/support/suites.h"

#include <nlohmann/json.hpp>
#include <opencv2/core.hpp>

#include <QTest>

namespace evofilter::test {
namespace {

namespace fs = std::filesystem;

/// A row for each file in that folder of each release.
void addFiles(const char* folder) {
    QTest::addColumn<QString>("path");
    for (const fs::path& release : fs::directory_iterator(EVOFILTER_RELEASED))
        for (const fs::path& file : fs::directory_iterator(release / folder))
            QTest::newRow((release.filename() / file.filename()).c_str()) << file.c_str();
}

} // namespace

class ReleasedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFilterGivesItsOldPixels_data() { addFiles("outputs"); }

    /// An output is named FILTER--INPUT.
    void aFilterGivesItsOldPixels() {
        QFETCH(const QString, path);
        const fs::path output = path.toStdString();
        const fs::path release = output.parent_path().parent_path();
        const std::string name = output.stem();
        const std::size_t dashes = name.find("--");
        const Filter filter =
            loadFilterFile(release / "filters" / (name.substr(0, dashes) + ".json")).filter;
        Image input;
        for (const fs::path& file : fs::directory_iterator(release / "inputs"))
            if (file.stem() == name.substr(dashes + 2))
                input = readImage(file);

        const Image then = readImage(output);
        const Image now = applyFilter(filter, input);
        QCOMPARE(describe(now), describe(then));
        // Another processor may round a sum the other way, and so tip a close call between classes.
        const double level =
            then.depth() == Depth::Float32
                ? 1e-5 * filter.target.scale * std::max(1.0, cv::norm(then.planes[0], cv::NORM_INF))
                : 1;
        for (int channel = 0; channel < then.channels(); ++channel) {
            cv::Mat difference;
            cv::absdiff(now.planes[channel], then.planes[channel], difference);
            if (filter.classes.empty())
                QCOMPARE_LE(cv::norm(difference, cv::NORM_INF), level);
            else
                QCOMPARE_LE(cv::countNonZero(difference), then.size().area() / 1000);
        }
    }

    void aProjectOpensWithItsPairsAndRuns_data() { addFiles("projects"); }

    void aProjectOpensWithItsPairsAndRuns() {
        QFETCH(const QString, path);
        const auto saved = nlohmann::json::parse(readFile(path.toStdString()));
        const Project project = loadProject(path.toStdString());
        QCOMPARE(readPairs(project, {}).size(), saved["pairs"].size());
        QCOMPARE(project.runs.size(), saved["runs"].size());
        for (std::size_t index = 0; const ProjectRun& run : project.runs)
            QVERIFY(run.result.file ==
                    parseFilterFile(saved["runs"][index++]["filter"].dump(), "run"));
    }
};

EVOFILTER_TEST(ReleasedFilesTest)

} // namespace evofilter::test

#include "released_files_test.moc"
