// SSIM as the score of a filter, and as the loss that it is trained for.
#include "core/apply/apply.h"
#include "core/learn/measure.h"
#include "tests/support/pictures.h"
#include "tests/support/ssim_map.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>

namespace evofilter::test {
namespace {

Image noisy(Image image, double deviation) {
    cv::RNG random(3);
    for (cv::Mat& plane : image.planes) {
        cv::Mat noise(plane.size(), CV_32F);
        random.fill(noise, cv::RNG::NORMAL, 0, deviation * nominalScale(image.depth()));
        cv::Mat sum;
        cv::add(plane, noise, sum, cv::noArray(), plane.type());
        plane = sum;
    }
    return image;
}

/// The mean over the channels, and over the whole windows that `counted` marks.
double textbookSsim(const Filter& filter, const ImagePair& pair, double range,
                    const cv::Mat& counted = {}) {
    const Image output = applyFilter(filter, pair.source);
    const cv::Rect inside({5, 5}, output.size() - cv::Size(10, 10));
    double sum = 0;
    for (int c = 0; c < output.channels(); ++c) {
        const cv::Mat map =
            ssimMap(cv::Mat1d(output.planes[c]), cv::Mat1d(pair.target.planes[c]), range);
        sum += cv::mean(map(inside), counted.empty() ? counted : counted(inside))[0];
    }
    return sum / output.channels();
}

Filter someFilter(Depth depth) {
    Filter filter{.source = nominalRange(depth), .target = nominalRange(depth)};
    filter.masks = {randomMask({3, 3}, 1)};
    return filter;
}

double measuredSsim(const Filter& filter, const ImagePair& pair) {
    return measureScores(filter, {&pair, 1}, {}, Loss::Ssim).ssim.value_or(-2);
}

} // namespace

class SsimTest : public QObject {
    Q_OBJECT

private slots:
    void isThatOfTheAppliedPixels_data() {
        QTest::addColumn<Depth>("depth");
        QTest::addColumn<int>("channels");
        QTest::newRow("8-bit colour") << Depth::UInt8 << 3;
        QTest::newRow("16 bits") << Depth::UInt16 << 1;
        QTest::newRow("float") << Depth::Float32 << 1;
    }

    void isThatOfTheAppliedPixels() {
        QFETCH(const Depth, depth);
        QFETCH(const int, channels);
        const Image clean = photoImage({91, 150}, depth, channels);
        const ImagePair pair{noisy(clean, 0.05), clean};
        double low = 0;
        double high = nominalScale(depth);
        if (depth == Depth::Float32)
            cv::minMaxIdx(clean.planes[0], &low, &high);
        const Filter filter = someFilter(depth);
        QCOMPARE_LT(std::abs(measuredSsim(filter, pair) - textbookSsim(filter, pair, high - low)),
                    1e-5);
    }

    void leavesOutWindowsThatTouchUnknownPixels() {
        const Image clean = photoImage({80, 140}, Depth::Float32);
        ImagePair pair{noisy(clean, 0.05), clean};
        const Filter filter = someFilter(Depth::Float32);
        // The mask spreads the gap by 1, and the window by 5 more.
        cv::Mat counted(clean.size(), CV_8U, 255);
        counted(cv::Rect(34, 64, 13, 13)) = 0;
        counted.rowRange(0, 40) = 0;
        pair.weight = cv::Mat(clean.size(), CV_8U, 255);
        pair.weight.rowRange(0, 40) = 0;
        double low = 0;
        double high = 0;
        cv::minMaxIdx(clean.planes[0], &low, &high, nullptr, nullptr, pair.weight);
        const double expected = textbookSsim(filter, pair, high - low, counted);
        pair.source.planes[0].at<float>(70, 40) = NAN;
        QCOMPARE_LT(std::abs(measuredSsim(filter, pair) - expected), 1e-5);
    }

    void isAbsentWithoutAWholeWindow() {
        for (const cv::Size size : {cv::Size(10, 40), cv::Size(40, 10)}) {
            const ImagePair pair{photoImage(size), photoImage(size)};
            QVERIFY(!measureScores(someFilter(Depth::UInt8), {&pair, 1}, {}, Loss::Ssim).ssim);
        }
    }

    void denoisesToAHigherSsimThanMse() {
        // Where a picture is flat, SSIM minds the noise more than the squared error does.
        Image clean = photoImage({128, 128});
        clean.planes[0].colRange(0, 64) = 120;
        const ImagePair pair{noisy(clean, 0.1), clean};
        const Result mse = train({pair}, {.size = {5, 5}, .loss = Loss::Mse});
        const Result ssim = train({pair}, {.size = {5, 5}, .loss = Loss::Ssim});
        const double reached = textbookSsim(ssim.file.filter, pair, 255);
        QCOMPARE_GT(reached, textbookSsim(mse.file.filter, pair, 255) + 0.003);
        QCOMPARE_GT(scoresOf(mse).psnr, scoresOf(ssim).psnr);
        QCOMPARE_LT(std::abs(scoresOf(ssim).ssim.value_or(0) - reached), 1e-5);
        QVERIFY(!scoresOf(mse).ssim);
    }
};

EVOFILTER_TEST(SsimTest)

} // namespace evofilter::test

#include "ssim_test.moc"
