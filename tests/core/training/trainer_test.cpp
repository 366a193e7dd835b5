// A run from its pairs to its result.
#include "core/apply/apply.h"
#include "core/base/error.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/core.hpp>
#include <tbb/global_control.h>

namespace evofilter::test {
namespace {

const Mask truth = randomMask({5, 5}, 4, 1.8, -90);

ImagePair clippingPair(int channels = 1) {
    const Image source = photoImage({128, 96}, Depth::UInt8, channels);
    return {source, filtered(source, truth)};
}

Image converted(const Image& image, int type, double gain) {
    Image result;
    for (const cv::Mat& plane : image.planes)
        plane.convertTo(result.planes.emplace_back(), type, gain);
    return result;
}

} // namespace

class TrainerTest : public QObject {
    Q_OBJECT

private slots:
    void recoversAMaskThatClips() {
        for (const int channels : {1, 3}) {
            const Result result = train({clippingPair(channels)});
            QCOMPARE_LT(weightError(maskOf(result), truth), 0.005);
            QCOMPARE_LT(std::abs(maskOf(result).bias - truth.bias), 0.2);
            QCOMPARE(result.ending, Ending::Converged);
            QCOMPARE_LE(result.progress.bestLoss, result.startLoss);
        }
    }

    void scoresAreThoseOfTheAppliedPixels() {
        const ImagePair pair = clippingPair();
        const Result result = train({pair}, {.size = {3, 3}});
        const cv::Mat output = applyFilter(result.file.filter, pair.source).planes[0];
        const cv::Mat& target = pair.target.planes[0];
        QCOMPARE(scoresOf(result).mae, cv::norm(output, target, cv::NORM_L1) / target.total());
        QCOMPARE_LT(std::abs(scoresOf(result).psnr - cv::PSNR(output, target)), 1e-9);
    }

    void depthsDoNotChangeTheMask() {
        const auto [source, target, weight] = clippingPair();
        const Result deep =
            train({{converted(source, CV_16U, 257), converted(target, CV_16U, 257)}});
        QCOMPARE_LT(weightError(maskOf(deep), truth), 0.005);
        QCOMPARE_LT(std::abs(maskOf(deep).bias / 257 - truth.bias), 0.2);
        const Result mixed = train({{converted(source, CV_16U, 257), target}});
        QCOMPARE_LT(weightError(maskOf(mixed), truth), 0.005);
    }

    void floatPairsNeedNoScaling() {
        for (const double magnitude : {1e-4, 3e4}) {
            const Image source{{magnitude * (photo({80, 60}) - 0.3)}};
            const Mask mask = randomMask({5, 5}, 1, -1.5, magnitude / 10);
            const Result result = train({{source, filtered(source, mask)}});
            QCOMPARE_LT(weightError(maskOf(result), mask), 1e-4);
            QCOMPARE_GT(scoresOf(result).psnr, 100.0);
        }
    }

    void saysWhichScaleAFloatTargetHas() {
        const Image source = photoImage({80, 60});
        const Mask edges = randomMask({5, 5}, 1, 0);
        for (const int scale : {1, 255}) {
            const Result result =
                train({{source, filtered(converted(source, CV_32F, scale / 255.0), edges)}});
            QCOMPARE_LT(weightError(maskOf(result), edges), 1e-4);
            QVERIFY(mentions(result, fmt::format("from 0 to {}.", scale)));
        }
    }

    void findsTheClipLimitOfTwelveBitData() {
        const Image source = converted({{photo({128, 96})}}, CV_16U, 4095);
        const Mask mask = randomMask({5, 5}, 2, 1.8, -300);
        const Image target{{cv::min(filtered(source, mask).planes[0], 4095)}};
        const Result result = train({{source, target}});
        QCOMPARE(result.file.filter.target.high, 4095.0);
        QCOMPARE_LT(weightError(maskOf(result), mask), 1e-3);
    }

    void aDarkPictureIsNotTakenForTwelveBits() {
        const Image dark = converted({{photo({64, 64})}}, CV_16U, 4000);
        cv::Mat(dark.planes[0]).at<std::uint16_t>(5, 5) = 4095;
        QCOMPARE(train({{dark, dark}}).file.filter.target.high, 65535.0);
    }

    void unknownPixelsTakeNoPart() {
        Image source{{photo({80, 60})}};
        const Mask mask = randomMask({5, 5}, 1);
        Image target = filtered(source, mask);
        source.planes[0]({10, 10, 5, 5}) = NAN;
        target.planes[0]({40, 20, 9, 9}) = INFINITY;
        source.alpha = cv::Mat(source.size(), CV_32F, cv::Scalar(1));
        source.alpha({50, 40, 20, 9}) = 0;
        source.planes[0]({50, 40, 20, 9}) = 7;
        const Result result = train({{source, target}});
        QCOMPARE_LT(weightError(maskOf(result), mask), 1e-4);
        QCOMPARE_LT(scoresOf(result).rmse, 1e-5);
    }

    void flatAndTinyImagesGiveTameMasks() {
        const Image flat{{cv::Mat(40, 40, CV_8U, cv::Scalar(100))}};
        const Image black{{cv::Mat(40, 40, CV_8U, cv::Scalar(0))}};
        const Image dot = photoImage({1, 1});
        for (const ImagePair& pair :
             {ImagePair{flat, flat}, {black, flat}, {flat, black}, {dot, dot}}) {
            for (const Start start : {Start::LeastSquares, Start::Random}) {
                const Result result = train({pair}, {.start = start});
                QCOMPARE(scoresOf(result).mae, 0.0);
                QCOMPARE_LE(cv::norm(maskOf(result).weights, cv::NORM_INF), 1.001);
            }
        }
    }

    void aSeedGivesTheSameBitsOnAnyThreads() {
        const Settings settings{.start = Start::Random, .seed = 7, .generations = 20};
        const Filter filter = train({clippingPair()}, settings).file.filter;
        const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
        QVERIFY(train({clippingPair()}, settings).file.filter == filter);
        Settings other = settings;
        other.seed = 8;
        QVERIFY(train({clippingPair()}, other).file.filter != filter);
    }

    void stoppingKeepsTheBestSoFar() {
        Trainer trainer({clippingPair()}, {.start = Start::Random}, *makeCpuEngine());
        for (int generation = 0; generation < 10; ++generation)
            QVERIFY(trainer.step());
        const Filter best = trainer.best();
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY(!trainer.step(stop.get_token()));
        const Result result = trainer.finish();
        QVERIFY(result.file.filter == best);
        QCOMPARE(result.ending, Ending::Stopped);
        QCOMPARE(result.progress.generation, 10);
    }

    void theMixedStartEndsOnTheRightMask() {
        const Result early = train({clippingPair()}, {.start = Start::Mixed, .generations = 5});
        QCOMPARE(early.progress.baselineJoined, 5);
        QCOMPARE_LT(weightError(maskOf(early), truth), 0.005);

        const Result lagging =
            train({clippingPair()},
                  {.search = SearchKind::Classic, .start = Start::Mixed, .generations = 160});
        QCOMPARE(lagging.progress.baselineJoined, 150);
    }

    void refusesTwoSizesByName() {
        try {
            train({{photoImage({30, 20}), photoImage({40, 25})}});
            QFAIL("trained");
        } catch (const Error& error) {
            QVERIFY(QString(error.what()).contains("30 x 20"));
            QVERIFY(QString(error.what()).contains("40 x 25"));
        }
    }

    void refusesAPairWithNoKnownPixel() {
        Image source = photoImage({30, 20});
        source.alpha = cv::Mat::zeros(source.size(), CV_8U);
        QVERIFY_THROWS_EXCEPTION(Error, train({{source, photoImage({30, 20})}}));
    }
};

EVOFILTER_TEST(TrainerTest)

} // namespace evofilter::test

#include "trainer_test.moc"
