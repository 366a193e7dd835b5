// With no settings, a run finds the size, the colour model, the border and the ridge.
#include "core/apply/apply.h"
#include "core/base/error.h"
#include "core/base/names.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

using Process = std::function<Image(const Image&)>;

Image eachPixel(const Image& image, const std::function<cv::Mat(const cv::Mat&)>& process) {
    cv::Mat pixels;
    cv::merge(image.planes, pixels);
    Image result;
    cv::split(process(pixels), result.planes);
    return result;
}

Image sharpenLuma(const Image& image) {
    return eachPixel(image, [](const cv::Mat& pixels) {
        cv::Mat luma;
        cv::Mat blurred;
        cv::Mat change;
        cv::cvtColor(cv::Mat3f(pixels), luma, cv::COLOR_RGB2GRAY);
        cv::GaussianBlur(luma, blurred, {5, 5}, 1.2);
        cv::cvtColor(luma - blurred, change, cv::COLOR_GRAY2RGB);
        return cv::Mat3b(cv::Mat(cv::Mat3f(pixels) + change));
    });
}

Image filterEachChannel(const Image& image) {
    Image result;
    for (int c = 0; c < 3; ++c)
        result.planes.push_back(
            filtered({{image.planes[c % image.channels()]}}, randomMask({3, 3}, c + 1)).planes[0]);
    return result;
}

Process mixer(const cv::Mat& matrix) {
    return [matrix](const Image& image) {
        return eachPixel(image, [&](const cv::Mat& pixels) {
            cv::Mat mixed;
            cv::transform(pixels, mixed, matrix);
            return mixed;
        });
    };
}

/// Trains on one photo, and checks the choices and the output for another.
void checkLearns(const Process& process, int channels, ColourModel colour, MaskSize size) {
    const Image source = photoImage({200, 160}, Depth::UInt8, channels);
    const Result result = train({{source, process(source)}});
    QCOMPARE(nameOf(result.file.filter.colour), nameOf(colour));
    QCOMPARE(maskOf(result).size.width, size.width);
    QVERIFY(mentions(result, fmt::format("{0} x {0} mask", size.width)));
    QVERIFY(!mentions(result, "linear mask"));
    const Image other = photoImage({70, 50}, Depth::UInt8, channels, 2);
    QCOMPARE_LE(sampleError(applyFilter(result.file.filter, other), process(other)), 1.0);
}

Image noisy(const Image& image, double deviation) {
    return eachPixel(image, [&](const cv::Mat& pixels) {
        cv::Mat noise(pixels.size(), CV_32F);
        cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, deviation);
        return cv::Mat1b(cv::Mat(cv::Mat1f(pixels) + noise));
    });
}

} // namespace

class AutomaticChoicesTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheSize() {
        for (const int side : {1, 3, 7, 9, 15})
            for (const int channels : {1, 3})
                checkLearns(
                    [=](const Image& image) {
                        return filtered(image, randomMask({side, side}, side, 0.9, 4));
                    },
                    channels, ColourModel::Shared, {side, side});
    }

    void findsATapBeyondAGap() {
        Mask echo{{21, 21}, std::vector<double>(441)};
        echo.weights[220] = 0.7;
        echo.weights[210] = 0.3;
        checkLearns([&](const Image& image) { return filtered(image, echo); }, 1,
                    ColourModel::Shared, echo.size);
    }

    void findsTheColourModel() {
        checkLearns(sharpenLuma, 3, ColourModel::Luma, {5, 5});
        checkLearns(filterEachChannel, 3, ColourModel::PerChannel, {3, 3});
        checkLearns(filterEachChannel, 1, ColourModel::PerChannel, {3, 3});
        checkLearns(mixer(cv::Mat1f({3, 3}, {0.8, 0.1, 0.1, 0.2, 0.9, -0.1, 0, 0.3, 0.6})), 3,
                    ColourModel::Mixing, {1, 1});
        checkLearns(mixer(cv::Mat1f({1, 3}, {0.21, 0.72, 0.07})), 3, ColourModel::Mixing, {1, 1});
    }

    void greySavedAsColourIsGrey() {
        const Image grey = photoImage({90, 80});
        const Image target = filtered(grey, randomMask({3, 3}, 1));
        const Image asColour{{grey.planes[0], grey.planes[0].clone(), grey.planes[0].clone()}};
        QVERIFY(train({{asColour, target}}).file.filter == train({{grey, target}}).file.filter);
    }

    void refusesAColourModelThatCannotMakeGrey() {
        const ImagePair pair{photoImage({40, 40}, Depth::UInt8, 3), photoImage({40, 40})};
        QVERIFY_THROWS_EXCEPTION(Error, train({pair}, {.colour = ColourModel::Luma}));
    }

    void anUnknownBorderDoesNotBiasTheWeights() {
        const Image source = photoImage({72, 64});
        const Mask truth = randomMask({7, 7}, 2);
        for (std::size_t rule = 0; rule < names(Border{}).size(); ++rule) {
            const Result result =
                train({{source, filtered(source, truth, static_cast<Border>(rule))}});
            QCOMPARE(nameOf(result.file.filter.border), names(Border{})[rule]);
            QCOMPARE_LT(weightError(maskOf(result), truth), 0.015);
        }
    }

    void overwrittenPixelsDoNotMisleadIt() {
        const Image source = photoImage({256, 256});
        const Mask truth = randomMask({5, 5}, 3);
        Image target = filtered(source, truth);
        for (int y = 15; y < 256; y += 32)
            cv::putText(target.planes[0], "some grey text on the picture", {0, y}, 0, 0.55, 128, 2);
        QCOMPARE_GT(cv::countNonZero(target.planes[0] == 128), 256 * 256 / 10);
        QCOMPARE_LT(weightError(maskOf(train({{source, target}})), truth), 0.01);
    }

    void aLargeMaskOnNoisyDataIsNotNoise() {
        const Image source = photoImage({128, 128});
        const cv::Mat column = cv::getGaussianKernel(13, 2.5);
        const cv::Mat1d bell = column * column.t();
        const Mask truth{{13, 13}, {bell.begin(), bell.end()}};
        const ImagePair pair{source, noisy(filtered(source, truth), 5)};
        const auto error = [&](std::optional<double> ridge) {
            return cv::norm(maskOf(train({pair}, {.size = truth.size, .ridge = ridge})).weights,
                            truth.weights) /
                   cv::norm(bell);
        };
        QCOMPARE_LT(error({}), 0.35);
        QCOMPARE_GT(error(0), 1.0);
    }

    void saysWhenALinearMaskFailsThePair() {
        const Image source = photoImage({128, 128});
        const Image edges = eachPixel(source, [](const cv::Mat& pixels) {
            cv::Mat range;
            cv::morphologyEx(pixels, range, cv::MORPH_GRADIENT, cv::Mat());
            return range;
        });
        QVERIFY(mentions(train({{source, edges}}), "A linear mask explains this pair badly"));
    }
};

EVOFILTER_TEST(AutomaticChoicesTest)

} // namespace evofilter::test

#include "automatic_choices_test.moc"
