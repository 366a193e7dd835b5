// What every engine must get right about programs.
#include "core/base/error.h"
#include "core/learn/program/swatches.h"
#include "core/program/formula.h"
#include "tests/core/fitness/engine_checks.h"
#include "tests/support/pictures.h"
#include "tests/support/programs.h"
#include "tests/support/ssim_map.h"

#include <QTest>
#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

/// A colour pair with uneven weights, whose sides are no multiple of a swatch's.
struct ProgramCase {
    explicit ProgramCase(Loss loss) : model{.loss = loss, .low = 0, .high = 1} {
        cv::RNG(1).fill(weight, cv::RNG::UNIFORM, 0, 256);
        target(cv::Rect(9, 9, 20, 9)) = 255;
        Reaches reaches = reachesOf({});
        std::ranges::transform(imageInputs, reaches.begin(), &Input::reach);
        const SwatchSource sheet{{.target = {target, 255}, .weight = {weight, 255}}, source, 1};
        set = cutSwatches(programFilter("p"), model, reaches, {&sheet, 1}, {}, {});
        for (const std::string& formula : assortedFormulas()) {
            programs.push_back(parseFormula(formula));
            scalings.push_back({1 + 0.01F * std::ssize(scalings), -0.1F});
        }
    }

    [[nodiscard]] const cv::Mat1d& valuesOf(std::size_t program) const {
        static const std::vector<cv::Mat1d> values = [this] {
            std::vector<cv::Mat1d> all;
            for (const std::string& formula : assortedFormulas())
                all.push_back(interpreted(programFilter(formula), source, 1));
            return all;
        }();
        return values[program];
    }

    [[nodiscard]] double sumOf(const cv::Mat1d& values) const {
        return values.dot(cv::Mat1d(weight)) / 255;
    }

    [[nodiscard]] double lossOf(std::size_t program) const {
        const cv::Mat1d scaled =
            valuesOf(program) * scalings[program].scale + scalings[program].offset;
        const cv::Mat1d output = cv::min(cv::max(scaled, 0), 1);
        const cv::Mat1d wanted = cv::Mat1d(target) / 255;
        const cv::Mat1d error = cv::abs(output - wanted);
        if (model.loss != Loss::Ssim)
            return sumOf(model.loss == Loss::Mse ? cv::Mat1d(error.mul(error)) : error);
        const cv::Rect whole(5, 5, size.width - 10, size.height - 10);
        return cv::Mat1d(1 - ssimMap(output, wanted, 1))(whole).dot(cv::Mat1d(weight)(whole)) / 255;
    }

    cv::Size size{139, 43};
    Image source = photoImage(size, Depth::UInt8, 3);
    cv::Mat target = photoImage(size, Depth::UInt8, 1, 9).planes.front();
    cv::Mat1b weight{size};
    Model model;
    SwatchSet set;
    std::vector<Program> programs;
    std::vector<Scaling> scalings;
};

} // namespace

void EngineChecks::scoresPrograms_data() {
    QTest::addColumn<Loss>("loss");
    QTest::newRow("mae") << Loss::Mae;
    QTest::newRow("mse") << Loss::Mse;
    QTest::newRow("ssim") << Loss::Ssim;
}

void EngineChecks::scoresPrograms() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    QFETCH(const Loss, loss);
    const ProgramCase given(loss);
    if (loss == Loss::Ssim && !takesSsim()) {
        QVERIFY_THROWS_EXCEPTION(UsageError, std::ignore = engine()->makeProgramScorer(given.set));
        return;
    }
    const auto scorer = engine()->makeProgramScorer(given.set);
    scorer->load(given.programs);
    std::vector<double> head(given.programs.size());
    std::vector<double> tail = head;
    std::vector<double> again = head;
    const TileRange rest{1, given.set.all().count - 1};
    scorer->score(given.scalings, {0, 1}, head, {});
    scorer->score(given.scalings, rest, tail, {});
    scorer->score(given.scalings, rest, again, {});
    QVERIFY(again == tail);
    for (std::size_t p = 0; p < head.size(); ++p)
        QVERIFY2(std::abs((head[p] + tail[p]) / given.lossOf(p) - 1) < 1e-4,
                 formatFormula(given.programs[p]).c_str());

    const std::stop_source stop;
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(Cancelled,
                             scorer->score(given.scalings, rest, tail, stop.get_token()));
}

void EngineChecks::measuresProgramsOnUnclippedPixels() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    const ProgramCase given(Loss::Mse);
    const auto scorer = engine()->makeProgramScorer(given.set);
    scorer->load(given.programs);
    std::vector<double> sums(given.programs.size() * scalingSums);
    scorer->measure(given.set.all(), sums, {});

    const cv::Mat1d counted = cv::Mat1d((given.target > 0) & (given.target < 255)) / 255;
    const cv::Mat1d t = cv::Mat1d(given.target).mul(counted) / 255;
    for (std::size_t p = 0; p < given.programs.size(); ++p) {
        const cv::Mat1d f = given.valuesOf(p).mul(counted);
        const std::array<cv::Mat1d, scalingSums> terms{counted, f, t, f.mul(f), f.mul(t), t.mul(t)};
        for (int i = 0; i < scalingSums; ++i)
            QVERIFY2(std::abs(sums[p * scalingSums + i] - given.sumOf(terms[i])) <=
                         1e-4 * given.sumOf(cv::abs(terms[i])),
                     formatFormula(given.programs[p]).c_str());
    }
}

} // namespace evofilter::test
