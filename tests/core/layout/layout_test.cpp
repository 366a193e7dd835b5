// Superpixels, their groups and cues, and learning a scene's layout.
#include "core/apply/apply.h"
#include "core/apply/segmented_photo.h"
#include "core/examples/streets.h"
#include "core/image/label_map.h"
#include "core/settings/typed_settings.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

Settings layoutSettings(TypedSettings typed = {}) {
    typeLabels(typed);
    typed.insert({{"channels", "layout"}, {"generations", "10"}, {"population", "32"}});
    return withTyped({}, typed);
}

/// A cue of the superpixel at a pixel.
double cueAt(const cv::Mat& grey, std::string_view name, cv::Point place) {
    Recipe recipe{.layout = Layout()};
    recipe.channels = {static_cast<int>(std::ranges::find(layoutCues, name) - layoutCues.begin())};
    const SegmentedPhoto photo({{grey}}, 255, *recipe.layout, *makeCpuEngine());
    return photo.tablesOf(recipe).at(0).at<float>(0, photo.numbersIn({place, cv::Size(1, 1)})(0));
}

double accuracyOn(const Filter& filter, const ImagePair& pair) {
    const cv::Mat1b answers = classNumbers(applyFilter(filter, pair.source), filter.classes);
    return cv::mean(answers == classNumbers(pair.target, filter.classes))[0] / 255;
}

Image enlarged(Image image, int times) {
    for (cv::Mat& plane : image.planes)
        cv::resize(plane, plane, {}, times, times, cv::INTER_NEAREST);
    return image;
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        std::vector<ImagePair> streets(10);
        std::ranges::generate(streets, [seed = 0]() mutable { return drawStreet(++seed); });
        learned_ = train(streets, layoutSettings());
    }

    void superpixelsFollowEdgesAndAreNotSmall() {
        cv::Mat1b grey(60, 90, 40);
        grey.colRange(30, 90) = 200;
        grey({70, 20, 3, 3}) = 0;
        const auto [numbers, count] = findSuperpixels(std::vector<cv::Mat>(3, grey), 100, 200);
        QCOMPARE(count, 2);
        QCOMPARE(cv::countNonZero(numbers.colRange(0, 28) == 0), 28 * 60);
        QCOMPARE(cv::countNonZero(numbers.colRange(32, 90) == 1), 58 * 60);
    }

    void eachSegmentationMergesTheOneBefore() {
        const Layout layout{.groups = {40, 9, 1}};
        const cv::Mat1i segments =
            SegmentedPhoto(drawStreet(1).source, 255, layout, *makeCpuEngine()).segments();
        QCOMPARE_GT(segments.cols, 40);
        for (int row = 1; row < segments.rows; ++row) {
            QCOMPARE(cv::norm(segments.row(row), cv::NORM_INF) + 1, layout.groups[row - 1]);
            std::map<int, int> parents;
            for (int superpixel = 0; superpixel < segments.cols; ++superpixel)
                QCOMPARE(parents.emplace(segments(row - 1, superpixel), segments(row, superpixel))
                             .first->second,
                         segments(row, superpixel));
        }
    }

    void cuesMeanWhatTheyAreCalled() {
        cv::Mat1b halves(100, 200, 51);
        halves.rowRange(50, 100) = 204;
        QCOMPARE_LT(std::abs(cueAt(halves, "brightness", {9, 90}) - 0.8), 0.01);
        QCOMPARE_LT(std::abs(cueAt(halves, "height", {9, 90}) - 0.75), 0.03);
        QCOMPARE(cueAt(halves, "bottom", {9, 90}), 1);
        QCOMPARE(cueAt(halves, "compactness", {9, 90}), 1);
        QCOMPARE_GT(cueAt(halves, "level lines", {9, 50}), 0.1);
        QCOMPARE(cueAt(halves, "upright lines", {9, 50}), 0);
        QCOMPARE_GT(cueAt(halves.t(), "upright lines", {50, 9}), 0.1);
    }

    void slantedLinesGiveTheHorizon() {
        cv::Mat1b road(200, 300, 60);
        cv::fillConvexPoly(road, std::vector<cv::Point>{{150, 40}, {0, 199}, {299, 199}}, 200,
                           cv::LINE_AA);
        const cv::Point inside(150, 150);
        const double horizon =
            cueAt(road, "height", inside) - cueAt(road, "below the horizon", inside);
        QCOMPARE_LT(std::abs(horizon - 0.2), 0.08);
    }

    void learnsTheLayoutOfStreetsThatItHasNotSeen() const {
        QVERIFY(learned_.progress.heldOutLoss.has_value());
        double sum = 0;
        for (const int seed : {21, 22, 23, 24})
            sum += accuracyOn(learned_.file.filter, drawStreet(seed));
        QCOMPARE_GT(sum / 4, 0.93);
        QVERIFY(parseFilterFile(formatFilterFile(learned_.file), "f") == learned_.file);
    }

    void aPhotoOfAnySizeIsMapped() const {
        const Filter& filter = learned_.file.filter;
        const auto [source, target, weight] = drawStreet(1);
        QCOMPARE_GT(accuracyOn(filter, {enlarged(source, 3), enlarged(target, 3)}), 0.9);
        for (const cv::Size size : {cv::Size(1, 1), cv::Size(1, 9), cv::Size(5000, 2)})
            QCOMPARE(applyFilter(filter, {{cv::Mat1w(size, 7)}}).size(), size);
        const cv::Rect region(100, 50, 31, 200);
        QCOMPARE(cv::norm(applyFilter(filter, source, region).planes[0],
                          applyFilter(filter, source).planes[0](region)),
                 0);
    }

    void goesOnlyWithLabels() {
        VERIFY_CONTAINS(
            errorOf<UsageError>([] { validate(withTyped({}, {{"channels", "layout"}})); }),
            "for labels");
        VERIFY_CONTAINS(
            errorOf<UsageError>([] { validate(layoutSettings({{"channels", "layout,scales"}})); }),
            "no other");
    }

private:
    Result learned_;
};

EVOFILTER_TEST(LayoutTest)

} // namespace evofilter::test

#include "layout_test.moc"
