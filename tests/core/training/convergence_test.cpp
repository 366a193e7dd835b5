// The genetic algorithm really finds the mask, from a random start.
#include "core/settings/setting_table.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>
#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

/// The search loss that a run ends on, over the true mask's.
double lossRatio(Settings settings, bool halfClipped) {
    const Image source = photoImage({64, 64}, Depth::UInt8, 1, settings.seed);
    Mask truth = randomMask(settings.size, settings.seed, halfClipped ? 2.5 : 1);
    cv::Mat exact = correlated(source.planes[0], truth);
    if (halfClipped) {
        std::vector<double> values(exact.begin<double>(), exact.end<double>());
        std::ranges::sort(values);
        truth.bias = 255 - values[values.size() / 2];
    }
    const Image target = filtered(source, truth);
    exact = cv::min(cv::max(exact + truth.bias, 0), 255);
    const double trueLoss = cv::mean(cv::abs(exact - cv::Mat_<double>(target.planes[0])))[0];
    settings.start = Start::Random;
    settings.border = Border::Reflect101; // so that both losses cover the same pixels
    return train({{source, target}}, settings).progress.bestLoss / trueLoss;
}

} // namespace

class ConvergenceTest : public QObject {
    Q_OBJECT

private slots:
    void nineSeedsOfTenConverge_data() {
        QTest::addColumn<int>("side");
        QTest::addColumn<int>("generations");
        QTest::addColumn<double>("margin");
        QTest::addColumn<bool>("halfClipped");
        QTest::newRow("5x5") << 5 << 200 << 1.02 << false;
        QTest::newRow("5x5, half clipped") << 5 << 200 << 1.02 << true;
        QTest::newRow("9x9") << 9 << 600 << 1.1 << false;
        QTest::newRow("9x9, half clipped") << 9 << 600 << 1.1 << true;
    }

    void nineSeedsOfTenConverge() {
        QFETCH(const int, side);
        QFETCH(const int, generations);
        QFETCH(const double, margin);
        QFETCH(const bool, halfClipped);
        int converged = 0;
        for (int seed = 1; seed <= 10; ++seed)
            if (lossRatio({.size = {side, side}, .seed = seed, .generations = generations},
                          halfClipped) <= margin)
                ++converged;
        QCOMPARE_GE(converged, 9);
    }

    void everyOperatorConverges_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("value");
        for (const auto& [name, value] : {std::pair{"selection", "roulette"},
                                          {"selection", "rank"},
                                          {"crossover", "uniform"},
                                          {"crossover", "one-point"},
                                          {"crossover-rate", "0.5"},
                                          {"mutation-rate", "0.3"},
                                          {"elites", "0"},
                                          {"population", "51"}})
            QTest::addRow("%s %s", name, value) << name << value;
    }

    void everyOperatorConverges() {
        QFETCH(const QString, name);
        QFETCH(const QString, value);
        Settings settings{.size = {5, 5}};
        std::ranges::find(settingTable(), name.toStdString(), &Setting::name)
            ->set(settings, value.toStdString());
        QCOMPARE_LT(lossRatio(settings, false), 1.02);
    }

    void theTextbookAlgorithmImprovesButLags() {
        const auto classic = [](int generations) {
            return lossRatio(
                {.size = {5, 5}, .search = SearchKind::Classic, .generations = generations}, false);
        };
        QCOMPARE_LT(classic(200), classic(1) / 4);
        QCOMPARE_GT(classic(200), 1.5);
    }
};

EVOFILTER_TEST(ConvergenceTest)

} // namespace evofilter::test

#include "convergence_test.moc"
