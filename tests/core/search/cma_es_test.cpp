// CMA-ES on plain functions, through ask and tell.
#include "core/search/cma_es.h"
#include "tests/support/suites.h"

#include <QTest>

#include <cmath>
#include <functional>

namespace evofilter::test {
namespace {

using Genes = std::span<const float>;
using Function = std::function<double(Genes)>;

/// The minimum of all these functions is 0, where every gene is 1.
double sphere(Genes genes) {
    double sum = 0;
    for (const double gene : genes)
        sum += (gene - 1) * (gene - 1);
    return sum;
}

/// Its axes span a factor of 30.
double ellipsoid(Genes genes) {
    double sum = 0;
    for (std::size_t g = 0; g < genes.size(); ++g)
        sum += std::pow(900.0, 1.0 * g / genes.size()) * std::pow(genes[g] - 1, 2);
    return sum;
}

/// A narrow, bent valley along no axis.
double rosenbrock(Genes genes) {
    double sum = 0;
    for (std::size_t g = 1; g < genes.size(); ++g)
        sum +=
            100 * std::pow(genes[g] - std::pow(genes[g - 1], 2), 2) + std::pow(genes[g - 1] - 1, 2);
    return sum;
}

SearchStart fromZero(int genes, float step = 1, float limit = 1) {
    return {std::vector<float>(genes), step, step, limit};
}

Genes candidate(const Search& search, std::size_t c) {
    const std::size_t genes = search.ask().size() / search.population();
    return search.ask().subspan(c * genes, genes);
}

/// Returns the loss of the first candidate at the end.
double evolve(Search& search, const Function& function, int generations) {
    std::vector<double> losses(search.population());
    for (int generation = 0; generation < generations; ++generation) {
        for (std::size_t c = 0; c < losses.size(); ++c)
            losses[c] = function(candidate(search, c));
        search.tell(losses);
    }
    return function(candidate(search, 0));
}

} // namespace

class CmaEsTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheMinimum_data() {
        QTest::addColumn<Function>("function");
        QTest::addColumn<int>("genes");
        QTest::addColumn<int>("population");
        QTest::addColumn<int>("generations");
        QTest::newRow("one gene") << Function(sphere) << 1 << 16 << 60;
        QTest::newRow("four candidates") << Function(sphere) << 5 << 4 << 600;
        QTest::newRow("sphere") << Function(sphere) << 26 << 256 << 140;
        QTest::newRow("far past the end") << Function(sphere) << 3 << 256 << 2000;
        QTest::newRow("ellipsoid") << Function(ellipsoid) << 26 << 256 << 190;
        QTest::newRow("valley") << Function(rosenbrock) << 10 << 64 << 400;
        QTest::newRow("diagonal") << Function(ellipsoid) << 150 << 64 << 600;
        QTest::newRow("1000 genes") << Function(sphere) << 1000 << 128 << 1300;
    }

    void findsTheMinimum() {
        QFETCH(const Function, function);
        QFETCH(const int, genes);
        QFETCH(const int, population);
        QFETCH(const int, generations);
        CmaEs search(population, fromZero(genes), 1);
        QCOMPARE_LT(evolve(search, function, generations), 1e-7);
    }

    void growsAStepThatIsTooSmall() {
        CmaEs search(64, fromZero(10, 1e-6F), 1);
        QCOMPARE_LT(evolve(search, sphere, 150), 1e-7);
    }

    void keepsTheStepWithinItsLimit() {
        CmaEs search(256, fromZero(8, 0.01F, 0.1F), 1);
        evolve(search, [](Genes genes) { return 1e6 - genes[0]; }, 100);
        QCOMPARE_GT(candidate(search, 0)[0], 5);
        double squares = 0;
        for (int c = 1; c < search.population(); ++c)
            squares += std::pow(candidate(search, c)[0] - candidate(search, 0)[0], 2);
        QCOMPARE_LT(std::sqrt(squares / 255), 0.12);
    }

    void ignoresWhatAGenerationsLossesShare() {
        CmaEs steady(32, fromZero(6), 1);
        CmaEs noisy(32, fromZero(6), 1);
        evolve(steady, sphere, 20);
        for (int generation = 0; generation < 20; ++generation)
            evolve(noisy, [&](Genes genes) { return sphere(genes) + generation % 3; }, 1);
        QVERIFY(std::ranges::equal(steady.ask(), noisy.ask()));
    }

    void startsAtItsStartAndAdoptsAnother() {
        CmaEs search(32, fromZero(4), 1);
        QVERIFY(std::ranges::equal(candidate(search, 0), std::vector<float>(4)));
        evolve(search, [](Genes genes) { return std::abs(genes[0] + 5); }, 5);
        const std::vector<float> near{1.01F, 1, 0.99F, 1};
        search.adopt(near, 0.01F);
        QVERIFY(std::ranges::equal(candidate(search, 0), near));
        QCOMPARE_LT(sphere(candidate(search, 1)), 0.01);
        QCOMPARE_LT(evolve(search, sphere, 40), 1e-7);
    }

    void dependsOnTheSeedAlone() {
        CmaEs plain(16, fromZero(5), 7);
        CmaEs prepared(16, fromZero(5), 7);
        CmaEs other(16, fromZero(5), 8);
        for (int generation = 0; generation < 5; ++generation) {
            prepared.prepare();
            prepared.prepare();
            for (CmaEs* search : {&plain, &prepared, &other})
                evolve(*search, sphere, 1);
        }
        QVERIFY(std::ranges::equal(plain.ask(), prepared.ask()));
        QVERIFY(!std::ranges::equal(plain.ask(), other.ask()));
    }
};

EVOFILTER_TEST(CmaEsTest)

} // namespace evofilter::test

#include "cma_es_test.moc"
