// Masks as text, and the edits that put them into a filter.
#include "core/base/error.h"
#include "core/export/csv.h"
#include "core/import/mask_edits.h"
#include "tests/support/suites.h"

#include <QTest>

#include <random>

namespace evofilter::test {
namespace {

Filter filterOf(std::vector<Mask> masks, int divisor = 0) {
    const ColourModel colour = masks.size() == 1 ? ColourModel::Shared : ColourModel::PerChannel;
    return {.masks = std::move(masks),
            .source = nominalRange(Depth::UInt8),
            .target = nominalRange(Depth::UInt8),
            .colour = colour,
            .divisor = divisor};
}

Mask identity() {
    return {.weights = {1}};
}

Filter pasted(const Filter& filter, std::string_view text, std::size_t mask = 0) {
    return withMaskText(filter, mask, parseMaskText(text));
}

QString refusalOf(const Filter& filter, std::string_view text) {
    try {
        pasted(filter, text);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace

class MaskTextTest : public QObject {
    Q_OBJECT

private slots:
    void everyWayOfWritingGivesTheSameMask_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const char* text) {
            QTest::newRow(name) << QByteArray(text);
        };
        row("commas", "0.25,-0.5,0\n1,2,3\n0,0.125,-4");
        row("commas and spaces", "0.25, -0.5, 0,\n1, 2, 3,\n0, .125, -4.,\n");
        row("spaces", "  2.5e-1  -0.5 0\n +1 2 3\n0 0.125 -4");
        row("tabs", "0.25\t-0.5\t0\r\n1\t2\t3\r\n0\t0.125\t-4\r\n");
        row("semicolons", "0,25;-0,5;0\r\n1;2;3\r\n0;0,125;-4\r\n;;\r\n");
        row("semicolons and points", "0.25;-0.5;0\n1.000;2;3\n0;0.125;-4");
        row("Octave", "# rows: 3\n# columns: 3\n0.25 -0.5 0\n1 2 3\n0 0.125 -4");
        row("decimal commas and tabs", "0,25\t-0,5\t0\n1\t2\t3\n0\t0,125\t-4");
        row("decimal commas and spaces", "0,25 -0,5 0\n1 2 3\n0 0,125 -4");
        row("quoted", "\"0,25\",\"-0,5\",0\n1,2,3\n0,\"0,125\",-4");
        row("fractions", "1/4 −1/2 0\r1 2 3\r0 1 / 8 -4");
        row("mark and blanks", "\xEF\xBB\xBF\n0.25,-0.5,0\n\n1,2,3\n \n0,0.125,-4\n\n");
        row("title", "My 3 x 3 mask [3x3]\n0.25,-0.5,0\n1,2,3\n0,0.125,-4");
        row("title with a digit first", "3x3 blur\n0.25,-0.5,0\n1,2,3\n0,0.125,-4");
        row("column names", "c1;c2;c3\n0,25;-0,5;0\n1;2;3\n0;0,125;-4");
        row("comments", "# a, b\n0.25 -0.5 0 # top\n1 2 3\n0 0.125 -4 // bottom");
        row("Markdown", "```csv\n0.25,-0.5,0\n1,2,3\n0,0.125,-4\n```");
        row("one line", "0.25,-0.5,0;1,2,3;0,0.125,-4");
        row("Python", "[[0.25,-0.5,0],[1,2,3],[0,0.125,-4]]");
        row("tuples", "((0.25, -0.5, 0), (1, 2, 3), (0, 0.125, -4))");
        row("NumPy",
            "k = np.array([[2, -4, 0],\n [8, 16, 24],\n [0, 1, -32]], dtype=np.float32) / 8");
        row("printed by NumPy", "[[ 0.25 -0.5\n   0. ]\n [ 1. 2. 3. ]\n [ 0. 0.125 -4. ]]");
        row("MATLAB", "h = 1/8 * [2 -4 0; 8 16 24; 0 1 -32];");
        row("MATLAB in lines", "[0.25 -0.5 0\n1 2 3\n0 0.125 -4]");
        row("C", "float k[3][3] = {\n {0.25f, -0.5f, 0},\n {1, 2, 3},\n {0, 0.125f, -4},\n};");
    }
    void everyWayOfWritingGivesTheSameMask() {
        QFETCH(const QByteArray, text);
        const Mask expected{{3, 3}, {0.25, -0.5, 0, 1, 2, 3, 0, 0.125, -4}};
        QVERIFY(parseMaskText(text.toStdString()).masks == std::vector{expected});
    }

    void singleRowsAndColumnsKeepTheirShape() {
        for (const char* text : {"1,2,1", "1;2;1", "1 2 1", "[1,2,1]", "1,0;2,0;1,0"})
            QVERIFY2((parseMaskText(text).masks[0] == Mask{{3, 1}, {1, 2, 1}}), text);
        for (const char* text : {"1\n2\n1", "[1;2;1]", "[[1],[2],[1]]"})
            QVERIFY2((parseMaskText(text).masks[0] == Mask{{1, 3}, {1, 2, 1}}), text);
    }

    void refusalsNameTheCause_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* cause, const QByteArray& text) {
            QTest::newRow(cause) << text;
        };
        row("no rows of numbers", "just words\n");
        row("2 rows, an even number", "1 2 3\n4 5 6");
        row("4 columns, an even number", "1 2 3 4");
        row("row 1 has 3 and row 2 has 2", "1 2 3\n4 5\n6 7 8");
        row("Row 1, column 3: 'x' is not a number", "1 2 x\n4 5 6\n7 8 9");
        row("Row 1, column 1: 'n/a' is not a number", "n/a,2,3\n4,5,6\n7,8,9");
        row("Row 1, column 2: '#DIV/0!' is not a number", "1,#DIV/0!,3");
        row("Row 2, column 2: A number is missing", "1,2,3\n4,,6\n7,8,9");
        row("Row 1, column 2: '0,2x' is not a number", "0,5;0,2x;0,5");
        row("'nan' is not a number", "nan 1 1");
        row("'1/0' is too large", "1 1/0 1");
        row("'0,25' could mark decimals or come between", "0,25\n0,5\n0,25");
        row("'0,5' could mark decimals or come between", "0,5, 1, 0,5");
        row("'1,024' could mark decimals or thousands", "512\t1,024\t512");
        row("may mark thousands", "0,5;1.024;0,5");
        row("'1.024' could mark decimals or thousands", "512;1.024;512");
        row("brackets do not pair up", "[[1, 2, 1]");
        row("not ').T'", "np.array([[1, 2, 3]]).T");
        row("not 'np.flip('", "np.flip([[1, 2, 3]])");
        row("not '''", "[1 2 3]'");
        row("not '1 2 1'", "1 2 1\n[2 4 2]");
        row("at most 63", QByteArray("1 ").repeated(65));
        row("The bias: 'lots' is not a number", "# bias: lots\n1");
        row("divisor must be a whole number", "# divisor: 0\n1");
        row("not UTF-8", QByteArray("1\0", 2));
        row("has 2 masks and the filter has 1", "# mask: red\n1\n# mask: green\n1");
    }
    void refusalsNameTheCause() {
        QFETCH(const QByteArray, text);
        const QString refusal = refusalOf(filterOf({identity()}), text.toStdString());
        QVERIFY2(refusal.contains(QTest::currentDataTag()), qPrintable(refusal));
    }

    void ourOwnCsvComesBackExactly() {
        const Mask real{{3, 1}, {0.1 + 0.2, -1e-9, 7}, -2.5};
        const Mask whole{{1, 3}, {2.0 / 7, 1, -1.0 / 7}, 3.0 / 7};
        Filter truncating = filterOf({whole}, 7);
        truncating.rounding = Rounding::Truncate;
        truncating.border = static_cast<Border>(1);
        Filter fits = truncating;
        fits.trainedOn.rows = RowOrder::BottomUp;
        for (const Filter& filter :
             {filterOf({real}), truncating, fits, filterOf({real, {{3, 1}, {1, 2, 3}, 4}, real})}) {
            Filter blank = filterOf(std::vector(filter.masks.size(), identity()));
            blank.trainedOn = filter.trainedOn;
            QVERIFY(pasted(blank, formatCsv({.filter = filter})) == filter);
        }
        QCOMPARE(parseMaskText("\"# bias: -2,5\";;\n1;2;1").masks[0].bias, -2.5);
    }

    void anIntegerMaskStaysWhole() {
        const Filter filter = filterOf({identity()}, 8);
        const Filter expected = filterOf({{{3, 1}, {0.25, 0.5, 0.25}}}, 8);
        QVERIFY(pasted(filter, "2 4 2") == expected);
        QVERIFY(pasted(filter, "1/4 1/2 1/4") == expected);
        QVERIFY(refusalOf(filter, "0.3 0.4 0.3").contains("whole numbers over 8"));
        QVERIFY(refusalOf(filter, "1e9").contains("too large"));
    }

    void masksOfOneFilterGrowToOneSize() {
        const Filter filter = pasted(filterOf({identity(), identity(), identity()}),
                                     "# divisor: 4\n# bias: 2\n1 2 1", 1);
        const Mask padded{{3, 1}, {0, 1, 0}};
        QVERIFY(filter == filterOf({padded, {{3, 1}, {0.25, 0.5, 0.25}, 0.5}, padded}));
    }

    void anyTextGivesAValidFilterOrAnError() {
        const auto pieces = std::to_array<std::string_view>(
            {"1", "-2", "0.5", ",",  ";", " ", "\t", "\n",   "[",           "]", "(",
             ")", "/",  "=",   "\"", "#", "x", "*",  "bias", "# mask: a\n", "−"});
        std::mt19937 random(1);
        int accepted = 0;
        for (int trial = 0; trial < 20000; ++trial) {
            std::string text;
            for (int piece = trial % 12; piece >= 0; --piece)
                text += pieces[random() % pieces.size()];
            if (!refusalOf(filterOf({identity()}), text).isEmpty())
                continue;
            const FilterFile file{.filter = pasted(filterOf({identity()}), text)};
            QVERIFY(parseFilterFile(formatFilterFile(file), text) == file);
            ++accepted;
        }
        QCOMPARE_GT(accepted, 100);
    }
};

EVOFILTER_TEST(MaskTextTest)

} // namespace evofilter::test

#include "mask_text_test.moc"
