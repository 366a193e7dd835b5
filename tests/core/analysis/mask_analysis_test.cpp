// A mask's frequency response, traits and nearest well-known filter.
#include "core/analysis/frequency_response.h"
#include "core/analysis/known_filter.h"
#include "core/analysis/mask_traits.h"
#include "tests/support/suites.h"

#include <QTest>

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace evofilter::test {
namespace {

Mask maskFrom(const cv::Mat_<double>& weights) {
    return {{weights.cols, weights.rows}, {weights.begin(), weights.end()}};
}

cv::Mat square(const std::vector<double>& weights) {
    return cv::Mat(weights, true).reshape(1, static_cast<int>(std::sqrt(weights.size())));
}

cv::Mat gaussian(int side, double sigmaX, double sigmaY) {
    return cv::getGaussianKernel(side, sigmaY) * cv::getGaussianKernel(side, sigmaX).t();
}

cv::Mat padded(const cv::Mat& weights, int margin) {
    cv::Mat larger;
    cv::copyMakeBorder(weights, larger, margin, margin, margin, margin, cv::BORDER_CONSTANT);
    return larger;
}

cv::Mat identity(int side) {
    return padded(square({1}), side / 2);
}

cv::Mat normalised(const cv::Mat_<double>& weights) {
    return weights / cv::sum(weights)[0];
}

cv::Mat line(int side, cv::Point from, cv::Point to) {
    cv::Mat pixels = cv::Mat::zeros(side, side, CV_8U);
    cv::line(pixels, from, to, 1);
    return normalised(pixels);
}

/// Drawn large and averaged down.
cv::Mat disc(int side, double radius) {
    constexpr int zoom = 51;
    cv::Mat pixels = cv::Mat::zeros(side * zoom, side * zoom, CV_32F);
    cv::circle(pixels, {side * zoom / 2, side * zoom / 2}, cvRound(radius * zoom), 1, cv::FILLED);
    cv::resize(pixels, pixels, {side, side}, 0, 0, cv::INTER_AREA);
    return normalised(pixels);
}

cv::Mat noise(int side, double deviation, int seed) {
    cv::Mat weights(side, side, CV_64F);
    cv::RNG(seed).fill(weights, cv::RNG::NORMAL, 0, deviation);
    return weights;
}

QString nameOf(const cv::Mat& weights) {
    const auto known = nearestKnownFilter(maskFrom(weights));
    return known ? QString::fromStdString(known->name) : QString();
}

} // namespace

class MaskAnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void gainsAreThoseOfTheFourierTransform() {
        const cv::Mat weights = noise(7, 1, 1).rowRange(0, 5).clone();
        constexpr int period = FrequencyResponse::side - 1;
        cv::Mat spectrum = cv::Mat::zeros(period, period, CV_64F);
        weights.copyTo(spectrum({0, 0, 7, 5}));
        cv::dft(spectrum, spectrum, cv::DFT_COMPLEX_OUTPUT);
        const FrequencyResponse response = frequencyResponse(maskFrom(weights));
        for (int y = 0; y <= period; ++y) {
            for (int x = 0; x <= period; ++x) {
                const double gain = cv::norm(
                    spectrum.at<cv::Vec2d>((y + period / 2) % period, (x + period / 2) % period));
                QCOMPARE_LT(std::abs(response.at(x, y) - gain), 1e-9);
            }
        }
    }

    void theProfileSpansTheDirections() {
        // Its response is (1 + cos(2 pi fx)) / 2, whose mean over a circle is a Bessel function's.
        const auto profile = frequencyResponse({{3, 1}, {0.25, 0.5, 0.25}}).profile;
        QCOMPARE(profile.front().frequency, 0);
        QCOMPARE(profile.back().frequency, 0.5);
        for (const RadialGain& gain : profile) {
            const double phase = 2 * std::numbers::pi * gain.frequency;
            QCOMPARE_LT(std::abs(gain.mean - (1 + std::cyl_bessel_j(0, phase)) / 2), 1e-9);
            QCOMPARE_LT(std::abs(gain.lowest - (1 + std::cos(phase)) / 2), 1e-9);
            QCOMPARE(gain.highest, 1);
        }
    }

    void traitsAreDescribed() {
        const auto traitsOf = [](const cv::Mat& weights) {
            const Mask mask = maskFrom(weights);
            return QString::fromStdString(describeSymmetry(mask) + "; " +
                                          describeSeparability(mask));
        };
        QCOMPARE(traitsOf(gaussian(7, 1.3, 1.3)), "radially symmetric; separable");
        QCOMPARE(traitsOf(gaussian(7, 1.3, 1.3) + noise(7, 0.0003, 1)),
                 "nearly radially symmetric; nearly separable");
        QCOMPARE(traitsOf(gaussian(7, 1, 2)), "symmetric in x and y; separable");
        QCOMPARE(traitsOf(square({-1, 0, 1, -2, 0, 2, -1, 0, 1})),
                 "odd in x, even in y; separable");
        QCOMPARE(traitsOf(square({0, 1, 0, 1, -4, 1, 0, 1, 0})), "radially symmetric; rank 2");
        QCOMPARE(traitsOf(square({1, 2, 1, 0, 5, 0, 0, 0, 0})), "symmetric in x; rank 2");
        QCOMPARE(traitsOf(square({1, 0, 0, 0, 1, 0, 0, 0, 1})), "point-symmetric; rank 3");
        QCOMPARE(traitsOf(square({-2, -1, 0, -1, 1, 1, 0, 1, 2})), "diagonally symmetric; rank 3");
        QCOMPARE(traitsOf(square({1, 2, 0, 0, 3, 0, 0, 5, -4})), "not symmetric; rank 3");
        QCOMPARE(traitsOf(cv::Mat(cv::Matx13d(1, 2, 4))), "not symmetric; separable");
        QCOMPARE(traitsOf(square({0})), "radially symmetric; separable");
    }

    void wellKnownFiltersAreNamed_data() {
        QTest::addColumn<cv::Mat>("weights");
        const auto row = [](const char* name, const cv::Mat& weights) {
            QTest::newRow(name) << weights;
        };
        row("Identity", identity(5));
        row("Identity, times -1", -identity(1));
        row("Shift, 1 left, 1 down", square({0, 0, 1, 0, 0, 0, 0, 0, 0}));
        row("Box, 3 × 3", padded(normalised(cv::Mat::ones(3, 3, CV_64F)), 2));
        row("Box, 7 × 5", normalised(cv::Mat::ones(5, 7, CV_64F)));
        row("Gaussian, sigma 1.3", gaussian(9, 1.3, 1.3));
        row("Gaussian, sigma 1.4", padded(gaussian(5, 1.4, 1.4), 2));
        row("Gaussian, sigma 0.4", gaussian(3, 0.4, 0.4));
        row("Gaussian, sigma 9", gaussian(63, 9, 9));
        row("Gaussian, sigma 0.85, times 16", square({1, 2, 1, 2, 4, 2, 1, 2, 1}));
        row("Gaussian, sigma 1 × 2", gaussian(11, 1, 2));
        row("Gaussian in y, sigma 1.5", cv::getGaussianKernel(9, 1.5));
        row("Disc, radius 3.5", disc(11, 3.5));
        row("Disc, radius 2.2", normalised(disc(5, 2.45) > 0.02));
        row("Motion blur, 9 pixels at 0°", line(11, {1, 5}, {9, 5}));
        row("Motion blur, 7 pixels at 90°", line(7, {3, 0}, {3, 6}));
        row("Motion blur, 10 pixels at 45°", line(7, {0, 6}, {6, 0}));
        row("Motion blur, 10 pixels at 135°", line(7, {0, 0}, {6, 6}));
        row("Unsharp mask, sigma 1.2, amount 1.5", 2.5 * identity(9) - 1.5 * gaussian(9, 1.2, 1.2));
        row("Unsharp mask, box 3 × 3, amount 9", square({-1, -1, -1, -1, 9, -1, -1, -1, -1}));
        row("Laplacian sharpening, amount 1", square({0, -1, 0, -1, 5, -1, 0, -1, 0}));
        row("Laplacian, 4 neighbours", square({0, 1, 0, 1, -4, 1, 0, 1, 0}));
        row("Laplacian, 8 neighbours, times -1", square({-1, -1, -1, -1, 8, -1, -1, -1, -1}));
        row("Sobel in x", padded(square({-1, 0, 1, -2, 0, 2, -1, 0, 1}), 1));
        row("Sobel in y, times 0.125", square({-1, -2, -1, 0, 0, 0, 1, 2, 1}) / 8);
        row("Prewitt in x", square({-1, 0, 1, -1, 0, 1, -1, 0, 1}));
        row("Scharr in y", square({-3, -10, -3, 0, 0, 0, 3, 10, 3}));
        row("Emboss, times 0.5", square({-2, -1, 0, -1, 1, 1, 0, 1, 2}) / 2);
        row("Emboss", square({1, 1, 0, 1, 0, -1, 0, -1, -1}));
    }
    void wellKnownFiltersAreNamed() {
        QFETCH(const cv::Mat, weights);
        QCOMPARE(nameOf(weights), QString::fromUtf8(QTest::currentDataTag()));
    }

    void aLearnedMaskKeepsItsName() {
        const cv::Mat learned = gaussian(7, 1.3, 1.3) + noise(7, 0.0005, 2);
        QVERIFY(nameOf(learned).startsWith("Gaussian, sigma 1.3"));
        const double distance = nearestKnownFilter(maskFrom(learned))->distance;
        const double truth = cv::norm(learned - gaussian(7, 1.3, 1.3)) / cv::norm(learned);
        QVERIFY(distance <= truth && distance > 0.9 * truth);
        QVERIFY(nameOf(line(15, {0, 11}, {14, 3})).startsWith("Motion blur, 17 pixels at "));
    }

    void otherMasksGetNoName() {
        QCOMPARE(nameOf(0 * identity(3)), "");
        // A sharp image under a wide haze, a ring, a double image, half a shift, a halo.
        QCOMPARE(nameOf(identity(63) + 0.0002), "");
        QCOMPARE(nameOf(normalised(square({1, 1, 1, 1, 0, 1, 1, 1, 1}))), "");
        QCOMPARE(nameOf(square({0, 0, 0, 0.5, 0, 0.5, 0, 0, 0})), "");
        QCOMPARE(nameOf(square({0, 0, 0, 0, 0.9, 0.1, 0, 0, 0})), "");
        QCOMPARE(nameOf(0.7 * gaussian(15, 0.7, 0.7) + 0.3 * gaussian(15, 3, 3)), "");
        QCOMPARE(nameOf(gaussian(9, 1.2, 1.2)({0, 1, 7, 7}).clone()), "");
        QCOMPARE(nameOf(square({-1, 0, 1, -2, 1, 2, -1, 0, 1})), "");
        for (int seed = 1; seed <= 200; ++seed) {
            const int side = 3 + 2 * (seed % 3);
            QCOMPARE(nameOf(noise(side, 1, seed)), "");
            QCOMPARE(nameOf(normalised(cv::abs(noise(side, 1, seed)))), "");
            QCOMPARE(nameOf(identity(side) + noise(side, 0.05, seed)), "");
        }
    }
};

EVOFILTER_TEST(MaskAnalysisTest)

} // namespace evofilter::test

#include "mask_analysis_test.moc"
