// Training under constraints: they hold exactly, and the best mask that meets them is found.
#include "core/base/text.h"
#include "core/filter/integer_mask.h"
#include "core/settings/setting_table.h"
#include "tests/support/integer_oracle.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <opencv2/imgproc.hpp>

#include <bit>
#include <numeric>

namespace evofilter::test {
namespace {

/// From words such as "integer=16 no-bias".
Settings settingsOf(const QString& words) {
    Settings settings;
    for (const QString& word : words.split(' ', Qt::SkipEmptyParts))
        entryNamed(settingTable(), word.section('=', 0, 0).toStdString(), "setting")
            .set(settings, word.contains('=') ? word.section('=', 1).toStdString() : "on");
    return settings;
}

Mask gaussian(int side, double sigma) {
    const cv::Mat line = cv::getGaussianKernel(side, sigma);
    const cv::Mat_<double> square(cv::Mat(line * line.t()));
    return {.size = {side, side}, .weights = {square.begin(), square.end()}};
}

Mask sparseMask() {
    Mask mask{.size = {5, 5}, .weights = std::vector<double>(25)};
    mask.weights[1] = 0.2;
    mask.weights[13] = 0.5;
    mask.weights[20] = 0.3;
    return mask;
}

bool isSymmetric(const Mask& mask, Symmetry symmetry) {
    const auto [width, height] = mask.size;
    for (int a = 0; a < width * height; ++a) {
        for (int b = 0; b < width * height; ++b) {
            const cv::Point p(a % width - width / 2, a / width - height / 2);
            const cv::Point q(b % width - width / 2, b / width - height / 2);
            const std::array tied{false, p == cv::Point(-q.x, q.y), p == cv::Point(q.x, -q.y),
                                  p.x * p.x == q.x * q.x && p.y * p.y == q.y * q.y,
                                  p.dot(p) == q.dot(q)};
            if (tied[static_cast<int>(symmetry)] && mask.weights[a] != mask.weights[b])
                return false;
        }
    }
    return true;
}

bool isSeparable(const std::vector<double>& weights, int width) {
    cv::Mat_<double> singular;
    cv::SVD::compute(cv::Mat(weights).reshape(1, static_cast<int>(weights.size()) / width),
                     singular);
    return singular.rows == 1 || singular(1) <= 1e-14 * singular(0);
}

bool isAllowed(double weight, const Constraints& constraints) {
    if (constraints.nonNegative && weight < 0)
        return false;
    if (constraints.divisor == 0)
        return true;
    const double whole = std::round(weight * constraints.divisor);
    const double span = std::ldexp(1, constraints.bits - (constraints.nonNegative ? 0 : 1));
    return whole / constraints.divisor == weight &&
           (constraints.bits == 0 || (whole >= -span && whole < span)) &&
           (!constraints.powersOfTwo || std::popcount(static_cast<unsigned>(std::abs(whole))) <= 1);
}

/// The first constraint that the masks of one output break.
QString broken(const Filter& filter, const Constraints& constraints) {
    std::vector<double> weights;
    for (const Mask& mask : filter.masks) {
        weights.insert(weights.end(), mask.weights.begin(), mask.weights.end());
        if (!isSymmetric(mask, constraints.symmetry))
            return "symmetry";
        if (constraints.noBias && mask.bias != 0)
            return "bias";
    }
    if (!std::ranges::all_of(weights, [&](double w) { return isAllowed(w, constraints); }))
        return "values";
    const double sum = std::reduce(weights.begin(), weights.end());
    if (std::abs(sum - constraints.sum.value_or(sum)) > 1e-13)
        return "sum";
    if (constraints.taps > 0 && cv::countNonZero(weights) > constraints.taps)
        return "taps";
    if (constraints.separable && !isSeparable(weights, filter.masks.front().size.width))
        return "separable";
    return {};
}

/// Every generation's best meets the constraints, and so does the result.
void verifyRun(const ImagePair& pair, const Settings& settings, const std::optional<Filter>& from) {
    Trainer trainer({pair}, settings, *makeCpuEngine(), {}, from);
    do {
        QCOMPARE(broken(trainer.best(), settings.constraints), "");
    } while (trainer.step());
    const Result result = trainer.finish();
    QCOMPARE(broken(result.file.filter, settings.constraints), "");
    QVERIFY(std::isfinite(result.progress.meanLoss));
    QCOMPARE_LE(result.progress.bestLoss, result.startLoss);
    QVERIFY(parseFilterFile(formatFilterFile(result.file), "").filter == result.file.filter);
}

const IntegerMask sharpening{{3, 3}, {-2, -5, 1, -3, 37, -4, 0, -6, -2}, -37};

} // namespace

class ConstraintsTest : public QObject {
    Q_OBJECT

    Image source_ = photoImage({192, 160});

    [[nodiscard]] Result trainOn(const Mask& mask, const QString& words) const {
        return train({{source_, filtered(source_, mask)}}, settingsOf(words));
    }

private slots:
    void holdFromEveryStart_data() {
        QTest::addColumn<QString>("words");
        for (const char* words :
             {"sum=1 symmetry=left-right no-bias",
              "sum=0 symmetry=radial",
              "symmetry=top-bottom",
              "non-negative",
              "non-negative sum=1 symmetry=mirror",
              "taps=4",
              "taps=1 sum=1",
              "taps=7 sum=0 symmetry=radial",
              "taps=5 non-negative sparsity=0.001 no-bias",
              "sparsity=0.01 sum=0",
              "separable",
              "separable sum=0",
              "separable sum=1 symmetry=mirror non-negative",
              "separable sparsity=0.01 no-bias",
              "integer=9 rounding=truncate",
              "integer=64 sum=1 symmetry=mirror non-negative no-bias bits=4",
              "integer=32 bits=3",
              "integer=64 powers-of-two sum=1",
              "integer=100 powers-of-two sum=1 symmetry=radial",
              "integer=16 taps=5 sum=1",
              "integer=16 sum=0 sparsity=0.001",
              "integer=64 separable",
              "integer=64 separable sum=0",
              "integer=64 separable sum=1 bits=6 powers-of-two symmetry=mirror"})
            QTest::newRow(words) << words;
    }

    void holdFromEveryStart() {
        QFETCH(const QString, words);
        const Mask mask = randomMask({5, 3}, 4, 0.9, 6);
        const ImagePair pair{source_, filtered(source_, mask)};
        const QString common = words + " size=5x3 population=32 generations=12 ";
        for (const char* how :
             {"", "start=random", "start=mixed search=cma-es", "population=2 elites=1"})
            verifyRun(pair, settingsOf(common + how), {});
        const ValueRange range = nominalRange(Depth::UInt8);
        verifyRun(pair, settingsOf(common),
                  Filter{.masks = {mask}, .source = range, .target = range});

        const Image colour = photoImage({96, 96}, Depth::UInt8, 3);
        verifyRun({colour, filtered(Image{{colour.planes[1]}}, mask)}, settingsOf(common), {});
        const Image flat{{cv::Mat(64, 64, CV_8U, 90)}};
        verifyRun({flat, photoImage({64, 64})}, settingsOf(common), {});
        verifyRun({photoImage({64, 64}), flat}, settingsOf(common), {});
    }

    void aResultIsContinuedAsItIs_data() { holdFromEveryStart_data(); }

    void aResultIsContinuedAsItIs() {
        QFETCH(const QString, words);
        const Settings settings = settingsOf(words + " size=5 population=32 generations=5");
        const ImagePair pair{source_, filtered(source_, randomMask({5, 5}, 2))};
        const Filter first = train({pair}, settings).file.filter;
        const Mask start = Trainer({pair}, settings, *makeCpuEngine(), {}, first).best().masks[0];
        QCOMPARE_LE(weightError(start, first.masks[0]), 1e-6);
        QCOMPARE_LE(std::abs(start.bias - first.masks[0].bias), 1e-3);
    }

    void theClassicSearchKeepsLinearOnes() {
        verifyRun(
            {source_, filtered(source_, gaussian(3, 1))},
            settingsOf("search=classic start=mixed generations=20 sum=1 symmetry=mirror no-bias"),
            {});
    }

    void aMaskThatMeetsThemIsRecovered_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<bool>("sparse");
        for (const char* start : {" start=least-squares", " start=random"}) {
            for (const char* words : {"taps=3", "non-negative", "taps=3 non-negative sum=1"})
                QTest::addRow("%s%s", words, start) << QString(words) + start << true;
            for (const char* words : {"separable", "separable sum=1 symmetry=mirror",
                                      "symmetry=radial no-bias", "non-negative search=cma-es"})
                QTest::addRow("%s%s", words, start) << QString(words) + start << false;
        }
    }

    void aMaskThatMeetsThemIsRecovered() {
        QFETCH(const QString, words);
        QFETCH(const bool, sparse);
        const Mask mask = sparse ? sparseMask() : gaussian(5, 1.2);
        QCOMPARE_LE(weightError(maskOf(trainOn(mask, words + " size=5")), mask), 0.01);
    }

    void sparsityGivesExactZeros() {
        const Mask found = maskOf(trainOn(sparseMask(), "size=5 sparsity=0.003"));
        QCOMPARE_LE(cv::countNonZero(found.weights), 12);
        QCOMPARE_LE(weightError(found, sparseMask()), 0.02);
    }

    void anIntegerMaskIsRecoveredExactly_data() {
        QTest::addColumn<QString>("words");
        for (const char* words : {"integer=16", "integer=16 rounding=truncate", "integer=15",
                                  "integer=16 start=random", "integer=16 bits=7 sum=1 loss=mse"})
            QTest::newRow(words) << words;
    }

    void anIntegerMaskIsRecoveredExactly() {
        QFETCH(const QString, words);
        const Settings settings = settingsOf(words);
        const Image target{{correlatedExactly(source_.planes[0], sharpening,
                                              settings.constraints.divisor, settings.rounding)}};
        const Result result = train({{source_, target}}, settings);
        QVERIFY(integerMask(result.file.filter, maskOf(result)) == sharpening);
        QCOMPARE(scoresOf(result).mae, 0);
    }

    void outliersDoNotMoveAnIntegerMask() {
        const cv::Mat target = correlatedExactly(source_.planes[0], sharpening, 16);
        for (int y = 0; y < target.rows; y += 10)
            target.row(y) = 128;
        const Result result = train({{source_, {{target}}}}, settingsOf("integer=16 size=3"));
        QVERIFY(integerMask(result.file.filter, maskOf(result)) == sharpening);
    }

    void aFloatTargetIsMetWithoutRounding() {
        Mask mask{{3, 3}, {sharpening.weights.begin(), sharpening.weights.end()}, -37};
        cv::Mat target;
        correlated(source_.planes[0], mask).convertTo(target, CV_32F, 1.0 / 16 / 255);
        const Result result = train({{source_, {{target}}}}, settingsOf("integer=16 size=3"));
        QVERIFY(integerMask(result.file.filter, maskOf(result)) == sharpening);
        QCOMPARE_LE(scoresOf(result).mae, 1e-6);
    }

    void separableIntegersAreRecoveredExactly() {
        IntegerMask binomial{.size = {5, 3}};
        for (const int y : {1, 2, 1})
            for (const int x : {1, 4, 6, 4, 1})
                binomial.weights.push_back(x * y);
        const Image target{{correlatedExactly(source_.planes[0], binomial, 64)}};
        for (const QString words : {"", "sum=1"}) {
            const Result result =
                train({{source_, target}}, settingsOf("integer=64 separable size=5x3 " + words));
            QVERIFY(integerMask(result.file.filter, maskOf(result)) == binomial);
        }
    }

    void searchedIntegersBeatRoundedOnes() {
        const Mask exact = gaussian(7, 2);
        Mask rounded = exact;
        for (double& weight : rounded.weights)
            weight = std::round(weight * 64) / 64;
        rounded.weights[24] += 1 - std::reduce(rounded.weights.begin(), rounded.weights.end());
        const auto error = [&](const Mask& mask) {
            return cv::norm(correlated(source_.planes[0], mask),
                            correlated(source_.planes[0], exact));
        };
        QCOMPARE_LE(error(maskOf(trainOn(exact, "integer=64 size=7"))), error(rounded) / 2);
    }

    void aSeedGivesTheSameMask() {
        const QString words = "integer=64 size=5 start=random generations=30";
        QVERIFY(maskOf(trainOn(gaussian(5, 1), words)) == maskOf(trainOn(gaussian(5, 1), words)));
    }

    void contradictionsAreRefused_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("reason");
        for (const auto& [words, reason] : std::initializer_list<std::array<const char*, 2>>{
                 {"bits=8", "--integer 64"},
                 {"powers-of-two", "--integer 64"},
                 {"rounding=truncate", "--integer 64"},
                 {"integer=16 sum=0.3", "nearest sum that they can have is 0.3125"},
                 {"integer=16 bits=1", "One signed bit"},
                 {"integer=256 sum=1 bits=4 taps=9", "at most 7"},
                 {"integer=11 sum=1 powers-of-two taps=2 size=3", "No 3 x 3 mask"},
                 {"integer=16 colour=luma", "luma"},
                 {"integer=16 linear-light", "linear-light"},
                 {"non-negative sum=0", "a sum above 0"},
                 {"taps=1 sum=0", "at least 2 taps"},
                 {"separable taps=5", "does not go with 'separable'"},
                 {"separable symmetry=radial", "'mirror'"},
                 {"search=classic non-negative", "classic search"}})
            QTest::newRow(words) << words << reason;
    }

    void contradictionsAreRefused() {
        QFETCH(const QString, words);
        QFETCH(const QString, reason);
        VERIFY_CONTAINS(errorOf<UsageError>([&] { return trainOn(gaussian(3, 1), words); }),
                        reason);
    }
};

EVOFILTER_TEST(ConstraintsTest)

} // namespace evofilter::test

#include "constraints_test.moc"
