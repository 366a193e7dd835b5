// What every engine must get right about classifiers.
#include "core/channels/pixel_cues.h"
#include "core/fitness/label_set.h"
#include "core/image/plane.h"
#include "tests/core/fitness/engine_checks.h"
#include "tests/support/pictures.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

constexpr int pixels = LabelModel::tilePixels;

/// Adds one tile's sums for one candidate, which has a row for each class.
void addByDefinition(const LabelModel& model, const cv::Mat1d& tile, const cv::Mat1d& candidate,
                     std::span<double> sums) {
    for (int x = 0; x < pixels; ++x) {
        const cv::Mat1d scores =
            candidate.colRange(0, model.features) * tile.col(x).rowRange(0, model.features) +
            candidate.col(model.features);
        const auto label = static_cast<int>(tile(model.features, x));
        const double weight = tile(model.features + 1, x);
        const std::vector<double> list = scores;
        const auto chosen = std::ranges::max_element(list) - list.begin();
        if (model.loss == Loss::F1) {
            sums[2 * chosen] += weight;
            sums[2 * chosen + 1] += chosen == label ? weight : 0;
        } else {
            double total = 0;
            for (const double score : scores)
                total += std::exp(score - scores(static_cast<int>(chosen)));
            sums[0] +=
                weight * (std::log(total) + scores(static_cast<int>(chosen)) - scores(label));
        }
    }
}

} // namespace

void EngineChecks::scoresClassifiers_data() {
    QTest::addColumn<Loss>("loss");
    QTest::addColumn<int>("classes");
    QTest::newRow("cross-entropy of 2") << Loss::CrossEntropy << 2;
    QTest::newRow("cross-entropy of 5") << Loss::CrossEntropy << 5;
    QTest::newRow("f1 of 3") << Loss::F1 << 3;
}

void EngineChecks::scoresClassifiers() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    QFETCH(const Loss, loss);
    QFETCH(const int, classes);
    const LabelModel model{classes, 7, loss};
    // Whole numbers, so that scores are exact, ties occur, and some are far too large for exp.
    auto draw = [random = cv::RNG(1)](cv::Size size, int low, int end) mutable {
        cv::Mat1i numbers(size);
        random.fill(numbers, cv::RNG::UNIFORM, low, end);
        return cv::Mat1f(numbers);
    };
    LabelSet set{model, draw({model.tileSize(), 4}, -3, 4)};
    draw({pixels, 4}, 0, classes).copyTo(set.tiles({model.features * pixels, 0, pixels, 4}));
    draw({pixels, 4}, 0, 3).copyTo(set.tiles({(model.features + 1) * pixels, 0, pixels, 4}));
    constexpr int count = 51;
    cv::Mat1f candidates = draw({model.parameters(), count}, -2, 3);
    candidates.row(1) *= 100;

    std::vector<double> sums(count * model.sums());
    engine()->makeLabelScorer(set)->score({candidates[0], candidates.total()}, {1, 3}, sums, {});
    std::vector<double> wanted(sums.size());
    for (int c = 0; c < count; ++c)
        for (int tile = 1; tile < 4; ++tile)
            addByDefinition(model, set.tiles.row(tile).reshape(1, model.features + 2),
                            candidates.row(c).reshape(1, classes),
                            std::span(wanted).subspan(c * model.sums()));
    for (std::size_t i = 0; i < sums.size(); ++i)
        QCOMPARE_LE(std::abs(sums[i] - wanted[i]), 1e-5 * wanted[i]);
}

void EngineChecks::sumsCuesLikeOnePixelAtATime() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    const cv::Size size(531, 139);
    const Image photo = photoImage(size, Depth::UInt8, 3);
    std::vector<cv::Mat> lumas;
    cv::Mat striped = photo.planes[1].clone();
    cv::line(striped, {20, 130}, {300, 5}, 255, 4);
    cv::buildPyramid(striped, lumas, CueInputs::octaves - 1);
    cv::Mat1i numbers;
    photo.planes[0].convertTo(numbers, CV_32S, 1.0 / 16);
    const auto viewOf = [](const cv::Mat& samples) { return Plane{samples}.view(); };
    CueInputs inputs{{}, {}, numbers[0], 17};
    std::ranges::transform(photo.planes, inputs.colours, viewOf);
    std::ranges::transform(lumas, inputs.lumas, viewOf);

    CueSums wanted[17] = {};
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            pixel_cues::addPixel(inputs, x, y, wanted[numbers(y, x)]);
    const std::vector<std::int64_t> sums = engine()->sumCues(inputs);
    for (int number = 0; number < inputs.count; ++number)
        QVERIFY(std::ranges::equal(std::span(sums).subspan(number * cue_sum::count, cue_sum::count),
                                   wanted[number]));
}

} // namespace evofilter::test
