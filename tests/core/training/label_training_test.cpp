// Learning from labels, and applying the classifier.
#include "core/apply/apply.h"
#include "core/apply/apply_channels.h"
#include "core/base/threads.h"
#include "core/channels/recipe.h"
#include "core/image/metadata.h"
#include "core/settings/typed_settings.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

Settings labelSettings(TypedSettings typed = {}) {
    typeLabels(typed);
    typed.insert({{"population", "32"}, {"hidden", "12"}});
    return withTyped({}, typed);
}

/// Two halves of one mean brightness: stripes of 8 pixels, labelled 10, and noise, labelled 200.
ImagePair twoTextures(int seed) {
    cv::Mat1b source(96, 160);
    cv::RNG(seed).fill(source, cv::RNG::NORMAL, 128, 25);
    for (int y = 0; y < source.rows; ++y)
        source({0, y, 80, 1}) += 40 * std::sin((y + seed) * CV_PI / 4);
    cv::Mat1b labels(source.size(), 200);
    labels.colRange(0, 80) = 10;
    return {{{source}}, {{labels}}};
}

/// Three bands of brightness, labelled in colours.
ImagePair threeLevels() {
    const Image source = photoImage({64, 48});
    const cv::Mat& grey = source.planes[0];
    const double middle = cv::mean(grey)[0];
    return {source, {{grey<middle - 15, grey> middle + 15, cv::Mat::zeros(grey.size(), CV_8U)}}};
}

double shareEqual(const cv::Mat& a, const cv::Mat& b) {
    return cv::countNonZero(a == b) / static_cast<double>(a.total());
}

double accuracyOf(const Result& result) {
    return scoresOf(result).confusion.value_or(Confusion{}).accuracy();
}

} // namespace

class LabelTrainingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        ImagePair pair = twoTextures(1);
        cv::Mat1b strokes(pair.target.size(), 0);
        for (const int x : {5, 35, 70, 88, 120, 152})
            pair.target.planes[0].colRange(x, x + 3).copyTo(strokes.colRange(x, x + 3));
        pair.target = {{strokes}};
        fromStrokes_ = train({pair}, labelSettings({{"unlabelled", "0"}}));
    }

    void sparseStrokesTellTexturesApartInANewImage() const {
        const auto [source, labels, weight] = twoTextures(2);
        const Image map = applyFilter(fromStrokes_.file.filter, source);
        QCOMPARE(map.channels(), 1);
        QCOMPARE_GT(shareEqual(map.planes[0], labels.planes[0]), 0.95);
        QCOMPARE(cv::countNonZero((map.planes[0] == 10) | (map.planes[0] == 200)), 96 * 160);
        QCOMPARE(scoresOf(fromStrokes_).confusion->labelled(0), 9 * 96);
    }

    void theFileKeepsItWhole() const {
        QVERIFY(parseFilterFile(formatFilterFile(fromStrokes_.file), "f") == fromStrokes_.file);
    }

    void scoresSumToOneAndDecideTheMap() const {
        const Filter& filter = fromStrokes_.file.filter;
        const Image source = twoTextures(3).source;
        const Image scores = classScores(filter, source, {{}, source.size()});
        QCOMPARE(metadataOf(scores).bands.at(1).name, "class 200");
        QCOMPARE_LT(cv::norm(scores.planes[0] + scores.planes[1] - 1, cv::NORM_INF), 1e-5);
        QCOMPARE(shareEqual(scores.planes[1] > 0.5, applyFilter(filter, source).planes[0] == 200),
                 1);
    }

    void aRegionIsAPartOfTheWhole() const {
        const Image source = photoImage({400, 300});
        const cv::Rect region(170, 0, 60, 110);
        const Filter& filter = fromStrokes_.file.filter;
        QCOMPARE(cv::norm(classScores(filter, source, region).planes[0],
                          classScores(filter, source, {{}, source.size()}).planes[0](region)),
                 0);
    }

    void greyInAnyDressGivesTheSameMap() const {
        const Filter& filter = fromStrokes_.file.filter;
        const cv::Mat grey = twoTextures(2).source.planes[0];
        const cv::Mat wanted = applyFilter(filter, {{grey}}).planes[0];
        const cv::Mat deep = cv::Mat1w(grey) * 257;
        QCOMPARE(shareEqual(applyFilter(filter, {{grey, grey, grey}}).planes[0], wanted), 1);
        QCOMPARE_GT(shareEqual(applyFilter(filter, {{deep}}).planes[0], wanted), 0.999);
        VERIFY_CONTAINS(errorOf<Error>([&] { applyFilter(filter, {{grey, grey}}); }),
                        "made for a grey image");
    }

    void pixelsWithoutDataBecomeTransparent() const {
        cv::Mat1f source = cv::Mat1f(twoTextures(2).source.planes[0]) / 255;
        source(5, 7) = NAN;
        const Image map = applyFilter(fromStrokes_.file.filter, {{source}});
        QCOMPARE(cv::countNonZero(map.alpha == 0), 1);
        QCOMPARE(map.alpha.at<std::uint8_t>(5, 7), 0);
    }

    void everyLossSearchAndStartLearnsColours_data() {
        QTest::addColumn<TypedSettings>("typed");
        QTest::newRow("f1") << TypedSettings{};
        QTest::newRow("cross-entropy") << TypedSettings{{"loss", "cross-entropy"}};
        QTest::newRow("cma-es") << TypedSettings{{"search", "cma-es"}, {"start", "random"}};
        QTest::newRow("mixed") << TypedSettings{{"start", "mixed"}};
        QTest::newRow("3 x 3") << TypedSettings{{"size", "3"}};
    }
    void everyLossSearchAndStartLearnsColours() {
        QFETCH(TypedSettings, typed);
        typed.insert({{"channels", "none"}, {"hidden", "0"}});
        const ImagePair pair = threeLevels();
        const Result result = train({pair}, labelSettings(typed));
        QCOMPARE(result.file.filter.classes.size(), 3U);
        QCOMPARE_GT(accuracyOf(result), 0.98);
        QCOMPARE_LE(result.progress.bestLoss, result.startLoss);
        const Image map = applyFilter(result.file.filter, pair.source);
        QCOMPARE_GT(shareEqual(map.planes.at(1), pair.target.planes[1]), 0.98);
    }

    void aSeedRepeatsOnAnyNumberOfThreads() {
        const Settings settings = labelSettings({{"generations", "5"}});
        const Result first = train({threeLevels()}, settings);
        const ThreadLimit one(1);
        QVERIFY(train({threeLevels()}, settings).file == first.file);
    }

    void continuesWithTheSameChannels() const {
        const Filter& from = fromStrokes_.file.filter;
        Trainer trainer({twoTextures(2)}, labelSettings(), *makeCpuEngine(), {}, from);
        QVERIFY(trainer.best() == from);
        QVERIFY(trainer.step());
        QVERIFY(trainer.best().channels == from.channels);
    }

    void namesWhatIsWrongWithLabels() {
        const auto refusal = [](const Image& target, const TypedSettings& typed = {}) {
            return errorOf<Error>(
                [&] { train({{threeLevels().source, target}}, labelSettings(typed)); });
        };
        VERIFY_CONTAINS(refusal(photoImage({64, 48})), "JPEG");
        VERIFY_CONTAINS(refusal({{cv::Mat1b(48, 64, 7)}}), "only 7");
        VERIFY_CONTAINS(refusal({{threeLevels().target.planes[0]}}, {{"unlabelled", "#000000"}}),
                        "only 255");
        VERIFY_CONTAINS(refusal(threeLevels().target, {{"loss", "ssim"}}), "not for labels");
        VERIFY_CONTAINS(refusal(threeLevels().target, {{"unlabelled", "1,2"}}), "such as");
    }

    void confusionGivesTheTextbookScores() {
        const Confusion confusion{{{8, 2, 0}, {4, 6, 0}, {0, 0, 0}}};
        QCOMPARE(confusion.accuracy(), 0.7);
        QCOMPARE(confusion.f1(0), 16.0 / 22);
        QCOMPARE(confusion.iou(1), 0.5);
        QCOMPARE(confusion.meanF1(), (16.0 / 22 + 12.0 / 18) / 2);
    }

private:
    Result fromStrokes_;
};

EVOFILTER_TEST(LabelTrainingTest)

} // namespace evofilter::test

#include "label_training_test.moc"
