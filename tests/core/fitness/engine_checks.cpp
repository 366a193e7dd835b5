// What every engine must get right, judged by cv::filter2D in double precision.
#include "tests/core/fitness/engine_checks.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/fitness/training_set.h"
#include "core/training/trainer.h"
#include "tests/support/pictures.h"
#include "tests/support/ssim_map.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

struct Shape {
    cv::Size image{77, 45};
    MaskSize mask{5, 5};
    int population = 7;
    Border border = Border::Reflect101;
    Depth depth = Depth::UInt8;
    Loss loss = Loss::Mae;
    int sheets = 1;
    int inputs = 1;
    bool weightAndBase = false;
    /// Multiplies float samples.
    double magnitude = 1;
    /// How far the candidates lie from the mask that made the target.
    double scatter = 0.3;
    int tileRows = Tile::maxHeight;
    /// Added to a float target.
    double pedestal = 0;
};

} // namespace
} // namespace evofilter::test

Q_DECLARE_METATYPE(evofilter::test::Shape)

namespace evofilter::test {
namespace {

cv::Mat valuesOf(const Plane& plane) {
    cv::Mat values;
    plane.samples.convertTo(values, CV_64F, 1 / plane.scale);
    return values;
}

cv::Mat outputOf(const Model& model, const Sheet& sheet, std::span<const float> candidate) {
    cv::Mat output(sheet.inputs[0].samples.size(), CV_64F, cv::Scalar(candidate.back()));
    for (int input = 0; input < model.inputs; ++input) {
        const auto weights = candidate.subspan(input * model.size.taps(), model.size.taps());
        output += correlated(valuesOf(sheet.inputs[input]),
                             {model.size, {weights.begin(), weights.end()}}, model.border);
    }
    if (!sheet.base.empty())
        output += valuesOf(sheet.base);
    return model.clips() ? cv::min(cv::max(output, model.low), model.high) : output;
}

cv::Mat lossesOf(const Model& model, const cv::Mat& output, const cv::Mat& target) {
    if (model.loss == Loss::Ssim)
        return 1 - ssimMap(output, target, model.dataRange);
    const cv::Mat error = cv::abs(output - target);
    return model.loss == Loss::Mse ? error.mul(error) : error;
}

/// A training set that a known mask made, and candidates around that mask.
struct Trial {
    TrainingSet set;
    std::vector<float> candidates;
    int population;

    explicit Trial(const Shape& shape) : population(shape.population) {
        Model model{shape.mask, shape.inputs, shape.border, shape.loss};
        if (shape.depth != Depth::Float32) {
            model.low = 0;
            model.high = shape.depth == Depth::UInt16 ? 0.75F : 1;
        }
        std::vector<float> truth;
        for (int input = 0; input < shape.inputs; ++input)
            std::ranges::copy(randomMask(shape.mask, input + 1, 1.6 / shape.inputs).weights,
                              std::back_inserter(truth));
        truth.push_back(static_cast<float>(-0.3 * shape.magnitude + shape.pedestal));

        std::vector<Sheet> sheets;
        for (int seed = 1; seed <= shape.sheets; ++seed)
            sheets.push_back(makeSheet(shape, model, truth, seed));
        const int margin = shape.loss == Loss::Ssim ? ssimReach : 0;
        model.dataRange = model.clips() ? model.high : static_cast<float>(shape.magnitude);
        set = makeTrainingSet(model, sheets, {shape.tileRows, {margin, margin}});

        cv::RNG random(5);
        for (int c = 0; c < population; ++c)
            for (const float parameter : truth)
                candidates.push_back(parameter + static_cast<float>(random.gaussian(
                                                     shape.scatter / std::sqrt(truth.size()))));
    }

    static Sheet makeSheet(const Shape& shape, const Model& model, std::span<const float> truth,
                           int seed) {
        const cv::Size size = shape.image + cv::Size(9, 5) * (seed - 1);
        const double scale = nominalScale(shape.depth);
        Sheet sheet;
        for (const cv::Mat& plane : photoImage(size, shape.depth, shape.inputs, seed).planes)
            sheet.inputs.push_back({plane * shape.magnitude, scale});
        if (shape.weightAndBase) {
            sheet.weight = {photoImage(size, Depth::UInt8, 1, 8).planes[0] - 90, 255};
            sheet.base = {photo(size, 9), 4};
        }
        sheet.target.scale = scale;
        outputOf(model, sheet, truth).convertTo(sheet.target.samples, matType(shape.depth), scale);
        return sheet;
    }

    [[nodiscard]] double expected(std::size_t candidate) const {
        const std::size_t parameters = set.parameters();
        double sum = 0;
        for (const Sheet& sheet : set.sheets) {
            const cv::Mat loss = lossesOf(
                set.model,
                outputOf(set.model, sheet,
                         std::span(candidates).subspan(candidate * parameters, parameters)),
                valuesOf(sheet.target));
            sum += sheet.weight.empty() ? cv::sum(loss)[0] : loss.dot(valuesOf(sheet.weight));
        }
        return sum;
    }

    [[nodiscard]] std::vector<double> scores(Scorer& scorer, TileRange tiles,
                                             const std::stop_token& stop = {}) const {
        std::vector<double> sums(population, NAN);
        scorer.score(candidates, tiles, sums, stop);
        return sums;
    }
};

std::unique_ptr<Scorer> scorerFor(const Trial& trial) {
    QFETCH_GLOBAL(const EngineFactory, engine);
    return engine()->makeScorer(trial.set);
}

/// `tolerance` is relative, and `perPixel` bounds the error of the mean.
void compareWithOpenCv(const Shape& shape, double tolerance, double perPixel = INFINITY) {
    const Trial trial(shape);
    const std::vector<double> sums = trial.scores(*scorerFor(trial), trial.set.allTiles());
    // An odd stride visits every position within a warp and a group.
    const int stride = shape.population / 150 * 2 + 1;
    for (int c = shape.population - 1; c >= 0; c -= stride) {
        const double expected = trial.expected(c);
        QVERIFY2(
            std::abs(sums[c] - expected) <=
                std::min(tolerance * expected, perPixel * trial.set.weight(trial.set.allTiles())),
            fmt::format("candidate {}: {} instead of {}", c, sums[c], expected).c_str());
    }
}

} // namespace

void EngineChecks::agreesWithOpenCv_data() {
    QTest::addColumn<Shape>("shape");
    for (const std::string_view name : names(Border{})) {
        const Border border = fromName<Border>(name).value_or(Border{});
        const std::string title(name);
        QTest::addRow("%s", title.c_str()) << Shape{.border = border};
        QTest::addRow("%s, smaller than the mask", title.c_str())
            << Shape{.image = {3, 2}, .mask = {9, 7}, .border = border, .scatter = 0.1};
    }
    for (const int population : {1, 2, 31, 33, 65, 129, 256, 300})
        QTest::addRow("%d candidates", population) << Shape{.population = population};
    for (const MaskSize mask :
         {MaskSize{1, 1}, {3, 3}, {7, 7}, {15, 15}, {3, 13}, {13, 1}, {31, 31}})
        QTest::addRow("%dx%d", mask.width, mask.height) << Shape{.mask = mask, .population = 70};
    QTest::newRow("63x63") << Shape{.mask = {63, 63}, .population = 3};
    QTest::newRow("one row") << Shape{.image = {131, 1}};
    QTest::newRow("one column") << Shape{.image = {1, 67}};
    QTest::newRow("more tiles than blocks") << Shape{{1031, 650}, {3, 3}, 3};
    QTest::newRow("busy") << Shape{{65, 2200}, {3, 3}, 250};
    QTest::newRow("several batches") << Shape{{9, 7}, {3, 3}, 4100};
    QTest::newRow("16 bits") << Shape{.depth = Depth::UInt16};
    QTest::newRow("float") << Shape{.depth = Depth::Float32};
    QTest::newRow("bright float") << Shape{.depth = Depth::Float32, .magnitude = 3e6};
    QTest::newRow("faint float") << Shape{.depth = Depth::Float32, .magnitude = 1e-4};
    QTest::newRow("mse") << Shape{.loss = Loss::Mse};
    QTest::newRow("three sheets") << Shape{.sheets = 3};
    QTest::newRow("three inputs") << Shape{.inputs = 3};
    for (const Loss loss : {Loss::Mae, Loss::Mse})
        for (const Depth depth : {Depth::UInt8, Depth::Float32})
            QTest::addRow("weight and base, %s",
                          fmt::format("{} {}", nameOf(loss), nameOf(depth)).c_str())
                << Shape{.depth = depth, .loss = loss, .weightAndBase = true};
}

void EngineChecks::agreesWithOpenCv() {
    QFETCH(const Shape, shape);
    // FP16's error is a share of the distance from the first candidate, which is large here.
    compareWithOpenCv(shape, 5e-3);
}

void EngineChecks::tellsApartNearlyEqualCandidates_data() {
    QTest::addColumn<Shape>("shape");
    QTest::newRow("8 bits") << Shape{.image = {160, 130}, .scatter = 1e-3};
    QTest::newRow("8 bits, 15x15") << Shape{.image = {160, 130}, .mask = {15, 15}, .scatter = 1e-3};
    QTest::newRow("16 bits") << Shape{.depth = Depth::UInt16, .scatter = 1e-2};
    QTest::newRow("bright float") << Shape{
        .depth = Depth::Float32, .magnitude = 3e4, .scatter = 1e-2};
}

void EngineChecks::tellsApartNearlyEqualCandidates() {
    QFETCH(const Shape, shape);
    compareWithOpenCv(shape, 1e-3);
}

void EngineChecks::agreesOnSsim_data() {
    QTest::addColumn<Shape>("shape");
    for (const std::string_view name : names(Border{}))
        QTest::newRow(std::string(name).c_str())
            << Shape{.border = fromName<Border>(name).value_or(Border{})};
    for (const MaskSize mask : {MaskSize{1, 1},
                                {3, 3},
                                {7, 7},
                                {9, 9},
                                {15, 15},
                                {3, 13},
                                {13, 1},
                                {19, 3},
                                {27, 31},
                                {41, 1},
                                {43, 1},
                                {57, 1},
                                {63, 63}})
        QTest::addRow("%dx%d", mask.width, mask.height) << Shape{.mask = mask};
    for (const int rows : {1, 8, 13})
        QTest::addRow("tiles of %d rows", rows) << Shape{.tileRows = rows};
    QTest::newRow("one candidate") << Shape{.population = 1};
    QTest::newRow("busy") << Shape{{150, 110}, {3, 3}, 301};
    QTest::newRow("more tiles than blocks") << Shape{{1031, 650}, {3, 3}, 2};
    QTest::newRow("several batches") << Shape{{12, 13}, {3, 3}, 4100};
    QTest::newRow("one window") << Shape{.image = {11, 11}, .mask = {15, 15}};
    QTest::newRow("converged") << Shape{.image = {160, 130}, .scatter = 1e-3};
    QTest::newRow("16 bits") << Shape{.depth = Depth::UInt16};
    QTest::newRow("float") << Shape{.depth = Depth::Float32};
    QTest::newRow("bright float") << Shape{.depth = Depth::Float32, .magnitude = 3e6};
    QTest::newRow("faint float") << Shape{
        .depth = Depth::Float32, .magnitude = 1e-4, .scatter = 1e-4};
    QTest::newRow("float on a pedestal") << Shape{.depth = Depth::Float32, .pedestal = 100};
    QTest::newRow("three sheets") << Shape{.sheets = 3};
    QTest::newRow("three inputs") << Shape{.inputs = 3};
    QTest::newRow("three 16-bit inputs") << Shape{.depth = Depth::UInt16, .inputs = 3};
    QTest::newRow("too large for shared memory")
        << Shape{.mask = {63, 63}, .population = 2, .inputs = 3};
    QTest::newRow("weight and base") << Shape{.weightAndBase = true};
}

void EngineChecks::agreesOnSsim() {
    QFETCH(Shape, shape);
    shape.loss = Loss::Ssim;
    if (takesSsim())
        compareWithOpenCv(shape, 2e-3, 1e-4);
    else
        QVERIFY_THROWS_EXCEPTION(UsageError, scorerFor(Trial({.loss = Loss::Ssim})));
}

void EngineChecks::boundsTheSsimOfWildCandidates() {
    if (!takesSsim())
        return;
    Trial trial({.population = 20, .depth = Depth::Float32, .loss = Loss::Ssim});
    for (int c = 0; c < trial.population; ++c)
        trial.candidates[(c + 1) * trial.set.parameters() - 1] = std::pow(-2.5F, c);
    for (const double sum : trial.scores(*scorerFor(trial), trial.set.allTiles()))
        QVERIFY(sum >= 0 && sum <= 2 * trial.set.weight(trial.set.allTiles()));
}

void EngineChecks::addLosses() {
    QTest::addColumn<Loss>("loss");
    QTest::newRow("mae") << Loss::Mae;
    QTest::newRow("ssim") << Loss::Ssim;
}

void EngineChecks::addsUpOverTileRanges() {
    QFETCH(const Loss, loss);
    if (loss == Loss::Ssim && !takesSsim())
        return;
    const Trial trial({.image = {200, 100}, .loss = loss});
    const auto scorer = scorerFor(trial);
    const std::vector<double> whole = trial.scores(*scorer, trial.set.allTiles());
    const std::vector<double> head = trial.scores(*scorer, {0, 5});
    const std::vector<double> tail = trial.scores(*scorer, {5, trial.set.allTiles().count - 5});
    for (int c = 0; c < trial.population; ++c) {
        QVERIFY(head[c] > 0 && tail[c] > 0);
        QCOMPARE_LT(std::abs((head[c] + tail[c]) / whole[c] - 1), 1e-5);
    }
}

void EngineChecks::repeatsBitForBit() {
    QFETCH(const Loss, loss);
    if (loss == Loss::Ssim && !takesSsim())
        return;
    const Trial trial({.image = {300, 200},
                       .mask = {3, 3},
                       .population = loss == Loss::Ssim ? 20 : 100,
                       .loss = loss});
    const std::vector<double> first = trial.scores(*scorerFor(trial), trial.set.allTiles());
    const auto scorer = scorerFor(trial);
    for (int repeat = 0; repeat < 3; ++repeat)
        QVERIFY(trial.scores(*scorer, trial.set.allTiles()) == first);
}

void EngineChecks::tellsApartCropsWithOneOrigin() {
    Trial trial({});
    const Sheet whole = trial.set.sheets.front();
    const auto corner = [](const Plane& plane) {
        return Plane{plane.samples({0, 0, 20, 10}), plane.scale};
    };
    trial.set = makeTrainingSet(trial.set.model,
                                {{{corner(whole.inputs[0])}, corner(whole.target)}, whole}, {});
    const double sum = trial.scores(*scorerFor(trial), trial.set.allTiles()).front();
    QCOMPARE_LT(std::abs(sum / trial.expected(0) - 1), 1e-3);
}

void EngineChecks::stopsWhenAsked() {
    const Trial trial({});
    const auto scorer = scorerFor(trial);
    const std::stop_source stop;
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(Cancelled, (void)trial.scores(*scorer, {0, 1}, stop.get_token()));
    QVERIFY(trial.scores(*scorer, {0, 1}).front() > 0);
}

void EngineChecks::trainsToTheTrueMask() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    const Mask truth = randomMask({3, 3}, 3, 1.5, -4000);
    const Image source = photoImage({64, 32}, Depth::UInt16);
    Trainer trainer({{source, filtered(source, truth)}},
                    {.size = truth.size, .start = Start::Random}, *engine());
    while (trainer.step()) {
    }
    QCOMPARE_LT(weightError(trainer.finish().file.filter.masks.front(), truth), 1e-4);
}

} // namespace evofilter::test
