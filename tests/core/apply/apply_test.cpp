// applyFilter, judged by cv::filter2D.
#include "core/apply/apply.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"

#include <QTest>
#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

Filter filterFor(const Mask& mask, Depth depth = Depth::UInt8, Border border = {}) {
    return {.masks = {mask},
            .border = border,
            .source = nominalRange(depth),
            .target = nominalRange(depth)};
}

} // namespace

class ApplyTest : public QObject {
    Q_OBJECT

private slots:
    void matchesOpenCv_data() {
        QTest::addColumn<int>("border");
        QTest::addColumn<QSize>("size");
        for (int border = 0; border < std::ssize(names(Border{})); ++border)
            for (const QSize size : {QSize(1100, 37), QSize(2, 3)})
                QTest::addRow("%s, %d wide",
                              std::string(nameOf(static_cast<Border>(border))).c_str(),
                              size.width())
                    << border << size;
    }

    void matchesOpenCv() {
        QFETCH(const int, border);
        QFETCH(const QSize, size);
        for (const Depth depth : {Depth::UInt8, Depth::UInt16, Depth::Float32}) {
            const Image image = photoImage({size.width(), size.height()}, depth, 3);
            const Mask mask = randomMask({7, 5}, 2, 2, -0.4 * nominalScale(depth));
            const auto rule = static_cast<Border>(border);
            const Image output = applyFilter(filterFor(mask, depth, rule), image);
            const Image expected = filtered(image, mask, rule);
            QCOMPARE_LE(sampleError(output, expected), depth == Depth::Float32 ? 1e-5 : 1.0);
            // Only a sum that lies within FP32's error of a half may round the other way.
            QCOMPARE_LE(cv::norm(output.planes[1], expected.planes[1], cv::NORM_L1),
                        0.02 * image.size().area());
        }
    }

    void aRegionIsThatPartOfTheWhole() {
        const Image image = photoImage({90, 70});
        const Filter filter = filterFor(randomMask({9, 9}, 1));
        const cv::Rect region(3, 40, 50, 30);
        const Image part{{applyFilter(filter, image).planes[0](region)}};
        QCOMPARE(sampleError(applyFilter(filter, image, region), part), 0.0);
    }

    void aDeeperInputKeepsItsDepthAndAlpha() {
        Image image = photoImage({40, 30}, Depth::UInt16);
        image.alpha = photoImage({40, 30}, Depth::UInt16, 1, 2).planes[0];
        const Image output = applyFilter(filterFor(randomMask({3, 3}, 1, 2, -100)), image);
        QCOMPARE_LE(sampleError(output, filtered(image, randomMask({3, 3}, 1, 2, -100 * 257))),
                    1.0);
        QCOMPARE(sampleError({{output.alpha}}, {{image.alpha}}), 0.0);
    }

    void aShallowerInputGetsTheTrainedDepth() {
        const Image image{{cv::Mat(2, 2, CV_8U, cv::Scalar(10))}};
        const Image output = applyFilter(filterFor({{1, 1}, {2}, 5}, Depth::UInt16), image);
        QCOMPARE(output.planes[0].at<std::uint16_t>(1, 1), 2 * 2570 + 5);
    }

    void clipsAtTheTargetsRealDepth() {
        Filter filter = filterFor({{1, 1}, {2}, 0}, Depth::UInt16);
        filter.target.high = 4095;
        const Image output = applyFilter(filter, {{cv::Mat(2, 2, CV_16U, cv::Scalar(3000))}});
        QCOMPARE(output.planes[0].at<std::uint16_t>(0, 0), 4095);
    }

    void stopsWhenAsked() {
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, applyFilter(filterFor(randomMask({3, 3}, 1)),
                                                        photoImage({9, 9}), stop.get_token()));
    }
};

EVOFILTER_TEST(ApplyTest)

} // namespace evofilter::test

#include "apply_test.moc"
