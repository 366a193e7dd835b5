// The built-in pairs are what their titles and descriptions say.
#include "core/apply/apply.h"
#include "core/examples/examples.h"
#include "core/examples/fields.h"
#include "core/examples/mosaic.h"
#include "core/settings/setting_table.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

double rmsError(const ImagePair& pair) {
    return cv::norm(pair.source.planes[0], pair.target.planes[0]) /
           std::sqrt(pair.source.size().area());
}

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsAReproduciblePairWithARandomStart() {
        QVERIFY(examples().size() >= 5);
        for (const Example& each : examples()) {
            const ImagePair pair = each.draw();
            const ImagePair again = example(each.name).draw();
            QVERIFY(pair.source.size() == pair.target.size());
            QCOMPARE(largestDifference(pair.source, again.source), 0);
            QCOMPARE(largestDifference(pair.target, again.target), 0);
            QVERIFY(each.settings.model == ModelKind::Labels || rmsError(pair) > 10);
            QCOMPARE(each.settings.start, Start::Random);
            QVERIFY_THROWS_NO_EXCEPTION(validate(each.settings));
        }
    }

    void theFirstIsInColour() {
        const Image source = examples().front().draw().source;
        QCOMPARE(describe(source), "768 x 512, colour, 8-bit");
        const cv::Rect coolCorner(0, 0, 64, 64);
        QVERIFY(cv::mean(source.planes[2](coolCorner))[0] >
                cv::mean(source.planes[0](coolCorner))[0] + 20);
    }

    void aboutHalfOfTheEdgesAreClipped() {
        const cv::Mat target = example("edges").draw().target.planes[0];
        const double clipped = 1 - static_cast<double>(cv::countNonZero(target)) / target.total();
        QVERIFY2(clipped > 0.4 && clipped < 0.65, qPrintable(QString::number(clipped)));
    }

    void theNoiseHasADeviationOf25() {
        QVERIFY(std::abs(rmsError(example("denoise").draw()) - 25) < 2);
    }

    void aFifthOfThePixelsAreSaltOrPepper() {
        const ImagePair pair = example("despeckle").draw();
        const cv::Mat source = pair.source.planes[0];
        const cv::Mat changed = source != pair.target.planes[0];
        QVERIFY(std::abs(cv::mean(changed)[0] / 255 - 0.2) < 0.01);
        QCOMPARE(cv::countNonZero(changed & (source != 0) & (source != 255)), 0);
    }

    void theCubesStrokesAreEnoughToMapIt() {
        const Fields fields = drawFields();
        QVERIFY(cv::countNonZero(fields.strokes.planes[0]) < 0.03 * fields.cube.size().area());
        const Result result = train({example("cube").draw()}, example("cube").settings);
        QVERIFY(mentions(result, "virtual dimension is 5"));
        const Image map = applyFilter(result.file.filter, fields.cube);
        const double right = cv::mean(map.planes[0] == fields.truth.planes[0])[0] / 255;
        QVERIFY2(right > 0.95, qPrintable(QString::number(right)));
    }

    void theMosaicsStrokesAreFewAndRight() {
        const auto [source, strokes, weight] = example("mosaic").draw();
        const cv::Mat classes = mosaicClasses();
        QVERIFY(cv::mean(strokes.alpha)[0] / 255 < 0.05);
        QCOMPARE(cv::countNonZero((strokes.planes[0] != classes) & strokes.alpha), 0);
        for (int number = 1; number <= 4; ++number)
            QVERIFY(std::abs(cv::mean(source.planes[0], classes == number)[0] - 128) < 4);
    }

    void anUnknownNameListsTheKnownOnes() {
        VERIFY_CONTAINS(errorOf<UsageError>([] { example("sharpen"); }), "blur, emboss, edges");
    }
};

EVOFILTER_TEST(ExamplesTest)

} // namespace evofilter::test

#include "examples_test.moc"
