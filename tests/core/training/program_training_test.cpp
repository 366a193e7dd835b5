// Evolving programs: what is found, the limits that hold, and the settings.
#include "core/apply/apply.h"
#include "core/base/error.h"
#include "core/base/threads.h"
#include "core/program/formula.h"
#include "core/settings/command_words.h"
#include "core/settings/typed_settings.h"
#include "tests/support/pictures.h"
#include "tests/support/programs.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

Settings programSettings(TypedSettings typed = {}) {
    typed.insert({{"model", "program"}, {"generations", "60"}, {"population", "512"}});
    return withTyped({}, typed);
}

ImagePair pairFor(std::string_view formula, Depth depth = Depth::UInt8, int channels = 1) {
    const Image source = photoImage({72, 64}, depth, channels);
    return {source, applyFilter(programFilter(formula, depth), source)};
}

ImagePair saltAndPepper(int seed) {
    const Image clean = photoImage({136, 72}, Depth::UInt8, 1, seed);
    cv::Mat1b random(clean.size());
    cv::RNG(seed).fill(random, cv::RNG::UNIFORM, 0, 10);
    const cv::Mat noisy = clean.planes[0].clone().setTo(0, random == 0).setTo(255, random == 1);
    return {{{noisy}}, clean};
}

} // namespace

class ProgramTrainingTest : public QObject {
    Q_OBJECT

private slots:
    void findsAnExactProgram_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<Depth>("depth");
        QTest::addColumn<int>("channels");
        QTest::addColumn<QString>("loss");
        QTest::newRow("range") << "2 * (max3 - min3)" << Depth::UInt8 << 1 << "mse";
        QTest::newRow("sobel") << "8 * sqrt(dx3 * dx3 + dy3 * dy3)" << Depth::UInt8 << 1 << "mse";
        QTest::newRow("threshold") << "p > median5" << Depth::UInt8 << 1 << "mae";
        QTest::newRow("colour") << "min(p, green)" << Depth::UInt16 << 3 << "mse";
        QTest::newRow("float") << "100 * abs(dx5) - 7" << Depth::Float32 << 1 << "mse";
        QTest::newRow("ssim") << "1 - median7" << Depth::UInt8 << 1 << "ssim";
    }
    void findsAnExactProgram() {
        QFETCH(const QString, formula);
        QFETCH(const Depth, depth);
        QFETCH(const int, channels);
        QFETCH(const QString, loss);
        const Result result =
            train({pairFor(formula.toStdString(), depth, channels)},
                  programSettings({{"loss", loss.toStdString()}, {"generations", "900"}}));
        const Program& program = result.file.filter.program;
        QVERIFY2(scoresOf(result).psnr > 70, formatFormula(program).c_str());
        QCOMPARE_LE(program.size(), parseFormula(formula.toStdString()).size());
        QCOMPARE(result.ending, Ending::Converged);
    }

    void findsADilationFromNeighboursAlone() {
        const Result result =
            train({pairFor("max3")},
                  programSettings({{"terminals", "neighbours"}, {"generations", "900"}}));
        QCOMPARE(scoresOf(result).mae, 0);
        for (const auto& [program, loss] : result.front)
            for (const Node& node : program)
                QVERIFY(arity(node.op) > 0 || (node.op == Op::Input && node.input == 0));
    }

    void beatsTheMedianOnSaltAndPepper() {
        const Result result = train({saltAndPepper(1)}, programSettings({{"generations", "150"}}));
        const auto [noisy, clean, weight] = saltAndPepper(2);
        cv::Mat median;
        cv::medianBlur(noisy.planes[0], median, 3);
        QCOMPARE_GT(cv::PSNR(applyFilter(result.file.filter, noisy).planes[0], clean.planes[0]),
                    cv::PSNR(median, clean.planes[0]) + 3);
        QCOMPARE_LT(result.progress.bestLoss, result.progress.baselineLoss / 4);
    }

    void keepsToItsOperatorsAndLimits() {
        const Result result =
            train({saltAndPepper(1)},
                  programSettings({{"operators", "min, max"}, {"nodes", "9"}, {"depth", "4"}}));
        QCOMPARE_GT(result.front.size(), 2U);
        QVERIFY(std::ranges::is_sorted(result.front, std::greater(), &FrontPoint::loss));
        for (const auto& [program, loss] : result.front) {
            QCOMPARE_LE(program.size(), 9U);
            QCOMPARE_LE(depthOf(program), 4);
            for (const Node& node : program)
                QVERIFY(arity(node.op) == 0 || node.op == Op::Min || node.op == Op::Max);
        }
    }

    void aSeedRepeatsOnAnyNumberOfThreads() {
        const Settings settings = programSettings({{"generations", "15"}});
        const Result first = train({saltAndPepper(1)}, settings);
        const ThreadLimit one(1);
        QVERIFY(train({saltAndPepper(1)}, settings).front == first.front);
    }

    void continuesFromAProgramAndIsNeverWorse() {
        const Filter from = programFilter("select(p * (1 - p), p, median5) + 0 * linear");
        Trainer trainer({saltAndPepper(1)}, programSettings(), *makeCpuEngine(), {}, from);
        Filter start = trainer.best();
        start.trainedOn = {};
        QVERIFY(start == from);
        QVERIFY(trainer.step());
        const Result result = trainer.finish();
        QCOMPARE_LE(result.progress.bestLoss, result.startLoss);
        QVERIFY_THROWS_EXCEPTION(Error,
                                 Trainer({saltAndPepper(1)}, {}, *makeCpuEngine(), {}, from));
    }

    void theBaselineIsLeastSquaresWhateverTheStart() {
        const auto baselineFrom = [](const std::optional<Filter>& from) {
            return Trainer({saltAndPepper(1)},
                           programSettings({{"hold-out", "0"}, {"border", "reflect-101"}}),
                           *makeCpuEngine(), {}, from)
                .progress()
                .baselineLoss;
        };
        for (const char* formula : {"median3", "linear"})
            QCOMPARE_LT(std::abs(baselineFrom(programFilter(formula)) / baselineFrom({}) - 1),
                        1e-4);
    }

    void saysWhenAMaskWouldDo() {
        const Result result = train({pairFor("linear")}, programSettings({{"generations", "5"}}));
        QCOMPARE(formatFormula(result.file.filter.program), "linear");
        QVERIFY(mentions(result, "than a mask"));
    }

    void theModelBringsItsDefaults() {
        const Settings settings = withTyped({.seed = 7}, {{"model", "program"}, {"loss", "mae"}});
        QCOMPARE(settings.ga.population, 1024);
        QCOMPARE(flagsFor(settings), " --model program --loss mae --seed 7");
        QVERIFY(withTyped({}, settingValues(settings)) == settings);
        QVERIFY(withTyped(settings, {{"model", "mask"}}) == Settings{.seed = 7});
        QVERIFY_THROWS_EXCEPTION(UsageError, requireApplicable({{"nodes", "9"}}, ModelKind::Masks));
        QVERIFY_THROWS_EXCEPTION(UsageError, withTyped({}, {{"operators", "min,pow"}}));
        QVERIFY_THROWS_EXCEPTION(UsageError,
                                 validate(programSettings({{"terminals", "constants"}})));
    }
};

EVOFILTER_TEST(ProgramTrainingTest)

} // namespace evofilter::test

#include "program_training_test.moc"
