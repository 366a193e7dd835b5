// Programs as text, and their simplification.
#include "core/base/error.h"
#include "core/program/formula.h"
#include "core/program/front.h"
#include "core/program/scaling.h"
#include "core/program/simplify.h"
#include "core/search/tree_grower.h"
#include "tests/support/pictures.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <QTest>
#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

QString textOf(Tree tree) {
    return QString::fromStdString(formatFormula(tree));
}

Program parsed(const QString& text) {
    return parseFormula(text.toStdString());
}

void addRows(std::initializer_list<std::pair<const char*, const char*>> rows) {
    QTest::addColumn<QString>("given");
    QTest::addColumn<QString>("wanted");
    for (const auto& [given, wanted] : rows)
        QTest::addRow("'%s'", given) << given << wanted;
}

TreeGrower anyTrees() {
    Reaches reaches = reachesOf({});
    std::ranges::transform(imageInputs, reaches.begin(), &Input::reach);
    return {{}, reaches, 1};
}

} // namespace

class FormulaTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatPeopleType_data() {
        addRows({{" P[ -1 , +2 ]\r\n", "p[-1,2]"},
                 {"((p))*(.5)", "p * 0.5"},
                 {"p-(mean3-1e-2)", "p - (mean3 - 0.01)"},
                 {"(p-mean3)-1", "p - mean3 - 1"},
                 {"-p * -2", "(0 - p) * -2"},
                 {"p × 2 − 1", "p * 2 - 1"},
                 {"p + 1 < Median5", "median5 > p + 1"},
                 {"(p > 0.5) > p", "(p > 0.5) > p"},
                 {"max(p, p[1,0], p[0,1])", "max(max(p, p[1,0]), p[0,1])"},
                 {"select(p>0,sqrt(p),abs(linear[0,0]))", "select(p > 0, sqrt(p), abs(linear))"}});
    }
    void readsWhatPeopleType() {
        QFETCH(const QString, given);
        QTEST(textOf(parsed(given)), "wanted");
    }

    void namesTheCauseOfARefusal_data() {
        addRows({{"", "ends where it needs a number"},
                 {"p +", "ends where it needs a number"},
                 {"(p", "ends where it needs ')'"},
                 {"p × 2 p", "an operator at character 7"},
                 {"p * 0,5", "decimal point"},
                 {"median4", "unknown name 'median4' at character 1"},
                 {"nan", "unknown name"},
                 {"p[4,0]", "offset from -3 to 3"},
                 {"mean3[0,2]", "offset from -1 to 1"},
                 {"select(p, 1)", "needs ','"},
                 {"1e30", "a number up to"}});
        QTest::newRow("long") << QString("p+").repeated(200) + 'p' << "more than 255 nodes";
        QTest::newRow("deep") << QString(100'000, '(') << "nested too deeply";
    }
    void namesTheCauseOfARefusal() {
        QFETCH(const QString, given);
        QFETCH(const QString, wanted);
        const QString message = errorOf<Error>([&] { parsed(given); });
        QVERIFY2(message.contains(wanted), qPrintable(message));
    }

    void everyProgramParsesBack() {
        const TreeGrower grower = anyTrees();
        SplitMix random(1);
        for (int i = 0; i < 2000; ++i) {
            const Program program = grower.tree(1 + i % 5, false, random);
            QVERIFY2(parsed(textOf(program)) == program, qPrintable(textOf(program)));
        }
    }

    void simplifies_data() {
        addRows({{"(p + 0) * 1 / 1 - 0", "p"},
                 {"mean3 * (p - p) + max(p, p)", "p"},
                 {"2 * (p * 3)", "6 * p"},
                 {"(p - -1) * (p + -2)", "(p + 1) * (p - 2)"},
                 {"0.5 + (p + 0.25)", "p + 0.75"},
                 {"min(min(p, 0.5), 0.25)", "min(p, 0.25)"},
                 {"p / (1 - 1) + 1 / 0", "0"},
                 {"abs(sqrt(abs(p))) + abs(dev3)", "sqrt(p) + dev3"},
                 {"select(2 > 1, p, mean3)", "p"},
                 {"select(p > 0, 1, select(dx3, min3, min3))", "select(p, 1, min3)"},
                 {"1e18 * 1e18 + 1e18", "1e+18"}});
    }
    void simplifies() {
        QFETCH(const QString, given);
        QTEST(textOf(simplified(parsed(given))), "wanted");
    }

    void simplifyingKeepsTheOutput() {
        const Image image = photoImage({9, 7});
        const TreeGrower grower({.terminals = {0b101}}, reachesOf(parsed("p")), 1);
        SplitMix random(2);
        Filter filter = programFilter("p");
        int shortened = 0;
        for (int i = 0; i < 500; ++i) {
            const Program program = filter.program = grower.tree(4, true, random);
            const cv::Mat1d before = interpreted(filter, image);
            filter.program = simplified(program);
            shortened += filter.program.size() < program.size() ? 1 : 0;
            QVERIFY2(cv::norm(before, interpreted(filter, image)) <= 1e-5 * (1 + cv::norm(before)),
                     qPrintable(textOf(program)));
        }
        QCOMPARE_GT(shortened, 250);
    }

    void scalingIsAsSimpleAsTheDataAllow() {
        const auto fitted = [](double scale, double offset) {
            std::array<double, scalingSums> sums{};
            for (int i = 0; i < 100; ++i) {
                const double f = i / 100.0;
                const double t = scale * f + offset + (i % 4 % 3 == 0 ? 0.01 : -0.01);
                std::ranges::transform(sums, std::array{1.0, f, t, f * f, f * t, t * t},
                                       sums.begin(), std::plus());
            }
            return textOf(withScaling(parsed("p"), fitTidyScaling(sums)));
        };
        QCOMPARE(fitted(1.0001, 0), "p");
        QCOMPARE(fitted(8.00001, 0), "8 * p");
        QCOMPARE(fitted(1, -0.25), "p - 0.25");
        QCOMPARE(fitted(-1, 1), "1 - p");
        QCOMPARE(fitted(0.37, 0.2), "0.37 * p + 0.2");
        QCOMPARE(textOf(withoutScaling(parsed("1 - 2 * (1 / p + 3)"))), "1 / p");
    }

    void frontKeepsOnlyWhatNoSmallerProgramBeats() {
        Front front;
        for (const auto& [formula, loss] : {std::pair("p + p", 5.0),
                                            {"p", 9},
                                            {"abs(p)", 9},
                                            {"p * p * p", 4.99999},
                                            {"p - 1", 6},
                                            {"abs(p + p)", 3},
                                            {"min3", NAN},
                                            {"abs(abs(p + p))", 2.9999}})
            offer(front, {parsed(formula), loss});
        QCOMPARE(front.size(), 4U);
        QCOMPARE(textOf(front[0].program), "p");
        QCOMPARE(textOf(front[1].program), "p + p");
        QCOMPARE(textOf(bestOf(front, 0).program), "abs(p + p)");
        QCOMPARE(textOf(bestOf(front, 1000).program), "p");
    }
};

EVOFILTER_TEST(FormulaTest)

} // namespace evofilter::test

#include "formula_test.moc"
