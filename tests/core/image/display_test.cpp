// Pictures of images and of their errors.
#include "core/image/display.h"
#include "core/image/patch.h"
#include "tests/support/suites.h"

#include <QTest>

#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

template <typename Sample>
Image row(const std::vector<Sample>& samples) {
    return {.planes = {cv::Mat(samples, true).reshape(1, 1)}};
}

cv::Vec3b colourAt(const cv::Mat& picture, int x) {
    return cv::Vec3b(picture.ptr(0, x));
}

} // namespace

class DisplayTest : public QObject {
    Q_OBJECT

private slots:
    void rangeFollowsTheData() {
        QVERIFY((displayRange(row<uchar>({3, 9})) == DisplayRange{0, 255}));
        QVERIFY((displayRange(row<ushort>({3, 4000})) == DisplayRange{0, 4095}));
        QVERIFY((displayRange(row<ushort>({3, 65535})) == DisplayRange{0, 65535}));
        QVERIFY((displayRange(row<float>({-0.1F, 1.1F})) == DisplayRange{0, 1}));
        QVERIFY((displayRange(row<float>({nan, -20, 300, infinity})) == DisplayRange{-20, 300}));
        QVERIFY((displayRange(row<float>({nan})) == DisplayRange{0, 1}));
    }

    void shrinkingKeepsTheShapeAndNeverEnlarges() {
        QVERIFY(shrunkToFit({4000, 3000}, {400, 400}) == cv::Size(400, 300));
        QVERIFY(shrunkToFit({40, 30}, {400, 400}) == cv::Size(40, 30));
        QVERIFY(shrunkToFit({9000, 1}, {400, 400}) == cv::Size(400, 1));
    }

    void imageIsScaledAveragedAndKeepsItsAlpha() {
        Image image = row<ushort>({0, 400, 1020, 1020});
        image.alpha = row<ushort>({65535, 65535, 0, 0}).planes[0];
        const cv::Mat4b picture = renderImage(image, {0, 1020}, {2, 1});
        QVERIFY(picture(0, 0) == cv::Vec4b(50, 50, 50, 255));
        QVERIFY(picture(0, 1) == cv::Vec4b(255, 255, 255, 0));
    }

    void errorIsSignedAndInTheTargetsUnits() {
        const cv::Mat picture =
            renderError(row<float>({1, 0.5, 0, nan, infinity}), row<uchar>({84, 50, 200, 9, 9}),
                        {.outputGain = 100, .limit = 64}, {5, 1});
        QVERIFY(colourAt(picture, 0) == divergingColour(0.5));
        QVERIFY(colourAt(picture, 1) == divergingColour(0));
        QVERIFY(colourAt(picture, 2) == divergingColour(-1));
        QVERIFY(colourAt(picture, 3) == divergingColour(0));
        QVERIFY(colourAt(picture, 4) == divergingColour(1));
    }

    void errorShowsTheWorstChannel() {
        const auto pixel = [](uchar value) { return row<uchar>({value}).planes[0]; };
        const cv::Mat picture =
            renderError({.planes = {pixel(101), pixel(84), pixel(104)}},
                        {.planes = {pixel(100), pixel(100), pixel(100)}}, {.limit = 64}, {1, 1});
        QVERIFY(colourAt(picture, 0) == divergingColour(-0.5));
    }

    void oppositeErrorsDoNotCancel() {
        const cv::Mat picture =
            renderError(row<uchar>({0, 200}), row<uchar>({100, 100}), {.limit = 64}, {1, 1});
        QCOMPARE_GT(colourAt(picture, 0)[1], 150);
    }

    void errorLimitIsRoundAndIgnoresOutliersAndUnweightedPixels() {
        const Image target = row(std::vector<uchar>(400, 100));
        std::vector<uchar> output(400, 113);
        output[0] = 255;
        QCOMPARE(errorLimitFor(row(output), target, 1, {}), 20);
        std::fill_n(output.begin(), 100, 170);
        QCOMPARE(errorLimitFor(row(output), target, 1, {}), 100);
        QCOMPARE(errorLimitFor(row(output), target, 1, row(output).planes[0] < 170), 20);
        QCOMPARE(errorLimitFor(target, target, 1, {}), 5);
        QCOMPARE(errorLimitFor(row<float>({0.503F, nan}), row<float>({0.5, 1}), 1, {}), 0.005);
    }

    void patchCoversTheViewAndItsBandsStack() {
        const Patch patch = patchFor({1000, 2000, 3000, 2500}, 0.15).within({4100, 9000});
        QCOMPARE(patch.step, 6);
        QVERIFY(patch.region == cv::Rect(384, 1536, 3716, 3456));
        int rows = 0;
        for (const Patch& band : bandsOf(patch))
            rows += band.size().height;
        QCOMPARE(rows, patch.size().height);
    }

    void sampleTakesEvenlySpreadPixels() {
        const Image column{.planes = {cv::Mat(std::vector<uchar>{0, 1, 2, 3, 4, 5, 6}, true)}};
        const Image sample = sampled(pixelsOf(column), {{0, 1, 1, 6}, 3});
        QVERIFY(std::vector<uchar>(sample.planes[0]) == std::vector<uchar>({2, 5}));
    }
};

EVOFILTER_TEST(DisplayTest)

} // namespace evofilter::test

#include "display_test.moc"
