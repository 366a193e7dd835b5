// Masks and programs that read derived channels.
#include "core/apply/apply.h"
#include "core/channels/recipe.h"
#include "core/export/export.h"
#include "core/program/formula.h"
#include "core/settings/typed_settings.h"
#include "tests/support/pictures.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

/// Of the Gaussian with a deviation of 4, in grey levels.
cv::Mat1f gradientOf(const cv::Mat& grey) {
    cv::Mat1f smooth;
    cv::Mat1f x;
    cv::Mat1f y;
    cv::GaussianBlur(cv::Mat1f(grey), smooth, {25, 25}, 4);
    cv::Sobel(smooth, x, -1, 1, 0, 1, 0.5);
    cv::Sobel(smooth, y, -1, 0, 1, 1, 0.5);
    cv::magnitude(x, y, x);
    return x;
}

ImagePair outlined(int seed, cv::Size size = {120, 90}) {
    const Image source = photoImage(size, Depth::UInt8, 1, seed);
    return {source,
            {{cv::Mat1b(cv::Mat1f(source.planes[0]) / 2 + 12 * gradientOf(source.planes[0]) + 9)}}};
}

Settings withScales(TypedSettings typed = {}) {
    typed.insert({{"channels", "scales"}, {"generations", "40"}});
    return withTyped({}, typed);
}

} // namespace

class ChannelTrainingTest : public QObject {
    Q_OBJECT

private slots:
    void aMaskOnScalesLearnsWhatNoMaskCan() {
        const Result result = train({outlined(1)}, withScales());
        const FilterFile saved = parseFilterFile(formatFilterFile(result.file), "f");
        QVERIFY(saved == result.file);
        // Large enough to be applied in several blocks.
        const ImagePair other = outlined(2, {1400, 70});
        QCOMPARE_LE(sampleError(applyFilter(saved.filter, other.source), other.target), 1);
        QCOMPARE(maskName(saved.filter, 17), "gradient 4 to grey");
    }

    void redundantChannelsGetNoWildWeights() {
        const Result result =
            train({outlined(1)}, withScales({{"start", "random"}, {"generations", "300"}}));
        for (const Mask& mask : result.file.filter.masks)
            QCOMPARE_LT(std::abs(mask.weights[0]), 50);
    }

    void aProgramReadsThemByNumber() {
        const Image source = photoImage({90, 70});
        const ImagePair pair{
            source,
            {{cv::Mat1b(cv::max(cv::Mat1f(source.planes[0]), 40 * gradientOf(source.planes[0])))}}};
        Filter filter = train({pair}, withScales({{"generations", "1"}})).file.filter;
        filter.program = parseFormula("max(p, 10 * c18)");
        QCOMPARE_LE(sampleError(applyFilter(filter, source), pair.target), 1);

        filter.program = parseFormula("max(p, 10 * c17)");
        Trainer trainer({pair}, withScales({{"model", "program"}, {"generations", "60"}}),
                        *makeCpuEngine(), {}, filter);
        while (trainer.step()) {
        }
        const Result result = trainer.finish();
        QCOMPARE_LT(result.progress.bestLoss, result.startLoss / 10);
        QVERIFY(result.file.filter.channels == filter.channels);

        filter.program = parseFormula("c27");
        VERIFY_CONTAINS(errorOf<Error>([&] { applyFilter(filter, source); }), "reads c27");
    }

    void aProgramThatReadsNoneOfThemGoesWithout() {
        FilterFile file = train({outlined(1)}, withScales({{"generations", "1"}})).file;
        file.filter.program = parseFormula("median3 - p[1,0] + 0.5");
        const Image colour = photoImage({30, 20}, Depth::UInt8, 3);
        QCOMPARE(sampleError(applyFilter(file.filter, colour),
                             applyFilter(programFilter("median3 - p[1,0] + 0.5", Depth::UInt8,
                                                       file.filter.border),
                                         colour)),
                 0);
        QCOMPARE(footprint(file.filter).width, 3);
        QVERIFY(exportFormat("c").format(file).bytes.find("median3") != std::string::npos);
    }

    void aFewBandsAreReadAsTheyAre() {
        Image cube;
        for (int band = 1; band <= 5; ++band)
            cube.planes.push_back(photoImage({50, 40}, Depth::UInt16, 1, band).planes[0]);
        const Image target{{cv::Mat1w(cube.planes[4] * 0.5 + cube.planes[1] * 0.25)}};
        const Filter filter = train({{cube, target}}).file.filter;
        QCOMPARE(filter.masks.size(), 5U);
        QCOMPARE_LT(std::abs(filter.masks[4].weights[0] - 0.5), 1e-3);
        QCOMPARE_LE(sampleError(applyFilter(filter, cube), target), 1);
        VERIFY_CONTAINS(errorOf<Error>([&] { applyFilter(filter, target); }),
                        "an image of 5 bands");
    }

    void refusesWhatDoesNotGoWithChannels() {
        const auto refusal = [](const TypedSettings& typed) {
            return errorOf<Error>([&] { train({outlined(1)}, withScales(typed)); });
        };
        VERIFY_CONTAINS(refusal({{"integer", "64"}}), "'integer'");
        VERIFY_CONTAINS(refusal({{"channels", "spectral"}}), "many bands");
        VERIFY_CONTAINS(refusal({{"channels", "edges"}}), "scales, texture and spectral");
    }

    void onlyTheFilterFileCanHoldThem() {
        const FilterFile file = train({outlined(1)}, withScales({{"generations", "1"}})).file;
        for (const ExportFormat& format : exportFormats().subspan(1))
            VERIFY_CONTAINS(errorOf<Error>([&] { format.format(file); }), "the channels");
    }

    void aFloatImageOnAnotherScaleIsRefused() {
        const Filter filter = train({outlined(1)}, {.size = {1, 1}, .generations = 1}).file.filter;
        const cv::Mat1f levels(outlined(1).source.planes[0]);
        VERIFY_CONTAINS(errorOf<Error>([&] { applyFilter(filter, {{levels}}); }), "from 0 to 1");
        QCOMPARE(applyFilter(filter, {{cv::Mat(levels / 255)}}).depth(), Depth::Float32);
    }
};

EVOFILTER_TEST(ChannelTrainingTest)

} // namespace evofilter::test

#include "channel_training_test.moc"
