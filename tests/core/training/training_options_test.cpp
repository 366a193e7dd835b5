// Losses, penalties, pixel weights, held-out pixels, linear light and continuing a run.
#include "core/apply/apply.h"
#include "core/base/error.h"
#include "core/filter/filter_file.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

/// A noisy source and its clean target.
ImagePair denoisingPair(cv::Size size) {
    const Image clean = photoImage(size);
    cv::Mat noise(size, CV_16S);
    cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 20);
    Image source{{cv::Mat()}};
    cv::add(clean.planes[0], noise, source.planes[0], {}, CV_8U);
    return {source, clean};
}

double roughness(const Mask& mask) {
    const cv::Mat weights = cv::Mat(mask.weights).reshape(1, mask.size.height);
    return cv::norm(weights.colRange(1, weights.cols), weights.colRange(0, weights.cols - 1));
}

Result continued(const ImagePair& pair, const Filter& from, const Settings& settings = {}) {
    Trainer trainer({pair}, settings, *makeCpuEngine(), {}, from);
    while (trainer.step()) {
    }
    return trainer.finish();
}

} // namespace

class TrainingOptionsTest : public QObject {
    Q_OBJECT

private slots:
    void eachLossWinsOnItsOwnScore() {
        const ImagePair pair = denoisingPair({160, 128});
        const auto trained = [&](Loss loss) {
            return train({pair}, {.size = {5, 5},
                                  .border = Border::Reflect101,
                                  .loss = loss,
                                  .ridge = 0,
                                  .holdOut = 0});
        };
        const Result mae = trained(Loss::Mae);
        const Result mse = trained(Loss::Mse);
        QCOMPARE_LT(scoresOf(mae).mae, scoresOf(mse).mae);
        QCOMPARE_LT(scoresOf(mse).rmse, scoresOf(mae).rmse);
        QCOMPARE_LT(std::abs(mse.progress.bestLoss / std::pow(scoresOf(mse).rmse, 2) - 1), 0.005);
    }

    void smoothnessSmoothsTheMask() {
        const ImagePair pair = denoisingPair({96, 96});
        const auto rough = [&](double smoothness) {
            return roughness(maskOf(train({pair}, {.size = {5, 5}, .smoothness = smoothness})));
        };
        QCOMPARE_LT(rough(1), 0.5 * rough(0));
    }

    void pairsOfDifferentSizesTrainTogether() {
        // Each pair alone has stripes in one direction only, and cannot tell all the taps apart.
        const Mask truth = randomMask({3, 1}, 1);
        const Image rows{{cv::repeat(photoImage({1, 70}).planes[0], 1, 50)}};
        const Image columns{{cv::repeat(photoImage({300, 1}).planes[0], 20, 1)}};
        const Result result =
            train({{rows, filtered(rows, truth)}, {columns, filtered(columns, truth)}},
                  {.size = truth.size});
        QCOMPARE_LT(weightError(maskOf(result), truth), 0.02);
    }

    void aWeightImageSaysWhichPixelsCount() {
        const Image source = photoImage({192, 96});
        const Mask truth = randomMask({3, 3}, 1);
        ImagePair pair{source, filtered(source, randomMask({5, 5}, 2)),
                       cv::Mat::zeros(96, 192, CV_8U)};
        const cv::Rect region(20, 10, 60, 70);
        filtered(source, truth).planes[0](region).copyTo(pair.target.planes[0](region));
        pair.weight(region) = 100;
        const Result result = train({pair});
        QCOMPARE_LT(weightError(maskOf(result), truth), 0.005);
        QCOMPARE_GT(scoresOf(result).psnr, 55.0);

        pair.weight = cv::Mat::zeros(96, 192, CV_8U);
        QVERIFY_THROWS_EXCEPTION(Error, train({pair}));
    }

    void theHeldOutLossShowsOverfitting() {
        const ImagePair pair = denoisingPair({64, 64});
        Settings settings{.size = {25, 25},
                          .border = Border::Reflect101,
                          .ridge = 0,
                          .holdOut = 0.5,
                          .generations = 3};
        const Progress progress = train({pair}, settings).progress;
        QCOMPARE_GT(progress.heldOutLoss.value_or(0), 1.2 * progress.baselineLoss);
        settings.holdOut = 0;
        QVERIFY(!train({pair}, settings).progress.heldOutLoss);
    }

    void earlyRejectionReachesTheSameQuality() {
        const ImagePair pair = denoisingPair({320, 256});
        const auto loss = [&](Switch rejection) {
            return train({pair},
                         {.size = {5, 5}, .start = Start::Random, .earlyRejection = rejection})
                .progress.bestLoss;
        };
        QCOMPARE_LT(loss(Switch::On) / loss(Switch::Off), 1.002);
    }

    void learnsAFilterThatWasAppliedInLinearLight() {
        const Mask truth{{3, 3}, {0.05, 0.1, 0, 0.2, 0.3, 0.1, 0, 0.15, 0.1}};
        const auto blurLight = [&](const Image& image) {
            cv::Mat1d values(image.planes[0]);
            for (double& v : values)
                v = v <= 10.31 ? v / 255 / 12.92 : std::pow((v / 255 + 0.055) / 1.055, 2.4);
            values = correlated(values, truth);
            for (double& v : values)
                v = 255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * std::pow(v, 1 / 2.4) - 0.055);
            return Image{{cv::Mat1b(cv::Mat(values))}};
        };
        const Image source = photoImage({128, 96});
        const Result result = train({{source, blurLight(source)}}, {.linearLight = true});
        QCOMPARE_LT(weightError(maskOf(result), truth), 0.005);

        const Filter filter = parseFilterFile(formatFilterFile(result.file), "filter").filter;
        const Image other = photoImage({50, 40}, Depth::UInt8, 1, 2);
        QCOMPARE_LE(sampleError(applyFilter(filter, other), blurLight(other)), 1.0);
        const cv::Rect region(0, 20, 9, 20);
        QCOMPARE(sampleError(applyFilter(filter, other, region),
                             {{applyFilter(filter, other).planes[0](region)}}),
                 0.0);
    }

    void continuesFromAFilterAndNeverEndsWorse() {
        const Image source = photoImage({128, 96}, Depth::UInt8, 3);
        const Mask truth = randomMask({5, 5}, 1);
        const ImagePair pair{source, filtered(source, truth)};
        const Result rough =
            train({pair}, {.size = {3, 3}, .start = Start::Random, .generations = 8});

        const Result oneMore = continued(pair, rough.file.filter, {.ridge = 0, .generations = 1});
        QCOMPARE(maskOf(oneMore).size.width, 3);
        QCOMPARE_LE(scoresOf(oneMore).mae, scoresOf(rough).mae);
        QCOMPARE_LT(std::abs(oneMore.startLoss / scoresOf(rough).mae - 1), 0.02);

        QCOMPARE_LT(
            weightError(maskOf(continued(pair, rough.file.filter, {.size = {5, 5}})), truth),
            0.005);
        QCOMPARE(
            continued(pair, rough.file.filter, {.colour = ColourModel::Mixing, .generations = 1})
                .file.filter.masks.size(),
            9U);
        QVERIFY_THROWS_EXCEPTION(Error, continued(pair, rough.file.filter, {.size = {1, 1}}));
    }
};

EVOFILTER_TEST(TrainingOptionsTest)

} // namespace evofilter::test

#include "training_options_test.moc"
