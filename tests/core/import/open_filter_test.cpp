// Opening masks that other tools or people wrote, and what they then do to images.
#include "core/apply/apply.h"
#include "core/export/export_as.h"
#include "core/filter/bare_mask.h"
#include "core/formats/npy.h"
#include "core/import/open_filter.h"
#include "core/program/formula.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

Filter opened(std::string_view bytes) {
    return parseAnyFilter(bytes, "mask").filter;
}

std::string yaml(std::string_view data, std::string_view more = {}) {
    return fmt::format("%YAML:1.0\n---\nk: !!opencv-matrix\n rows: 1\n cols: 3\n dt: f\n"
                       " data: {}\n{}",
                       data, more);
}

std::string array(const std::vector<std::size_t>& shape, double value = 0) {
    std::size_t count = 1;
    for (const std::size_t side : shape)
        count *= side;
    return encodeNpy(shape, std::vector(count, value));
}

} // namespace

class OpenFilterTest : public QObject {
    Q_OBJECT

private slots:
    void aBareMaskIsFilter2DAtEveryDepth() {
        for (const char* text : {"# bias: 9\n-1 0 2", "# divisor: 4\n# bias: 36\n-4 0 8"}) {
            for (const Depth depth : {Depth::UInt8, Depth::UInt16, Depth::Float32}) {
                const Image input = noiseImage({23, 11}, 1, depth);
                Image expected{.planes = {cv::Mat()}};
                cv::filter2D(input.planes[0], expected.planes[0], -1, cv::Matx13f(-1, 0, 2),
                             {-1, -1}, 9);
                QCOMPARE_LT(largestDifference(applyFilter(opened(text), input), expected), 1e-2);
            }
        }
    }

    void whatFileStorageWritesIsRead() {
        cv::Mat1d kernel(3, 5);
        cv::randn(kernel, 0, 1);
        cv::FileStorage file(".yml", cv::FileStorage::WRITE | cv::FileStorage::MEMORY);
        file << "other" << cv::Mat1b(2, 2, 7) << "kernel" << kernel << "delta" << 12 << "anchor"
             << cv::Point(2, 1) << "borderType" << cv::BORDER_REPLICATE;
        QVERIFY((opened(file.releaseAndGetString()) ==
                 Filter{.masks = {{{5, 3}, {kernel.begin(), kernel.end()}, 12}},
                        .border = Border::Replicate,
                        .source = anyRange,
                        .target = anyRange,
                        .trainedOn = {.rows = RowOrder::Unstated}}));
    }

    void aMatrixInBracesIsNoFilterFile() {
        QVERIFY((opened("{{1, 2, 3}}").masks[0] == Mask{{3, 1}, {1, 2, 3}}));
    }

    void aFormulaIsABareProgram() {
        const Filter filter =
            opened("\xEF\xBB\xBF# border: wrap\r\nMAX(p[1,0],\r\n  p) // dilate\r\n");
        QCOMPARE(filter.border, Border::Wrap);
        for (const Depth depth : {Depth::UInt8, Depth::UInt16, Depth::Float32}) {
            const Image input = noiseImage({23, 11}, 1, depth);
            cv::Mat right;
            cv::hconcat(input.planes[0].colRange(1, 23), input.planes[0].col(0), right);
            QCOMPARE(
                largestDifference(applyFilter(filter, input), {{cv::max(input.planes[0], right)}}),
                0);
        }
        for (const char* text : {"p", "median3", "p[1,0]", "max(p, 3)", "p\n- 0.5", "2 * p\n-1"})
            QVERIFY2(opened(text).program == parseFormula(text), text);
    }

    void aMaskWithAFormulasWordIsStillAMask() {
        for (const char* text : {"-1 -2 -1", "p = [-1 -2 -1]", "float dx3[3] = {-1, -2, -1};",
                                 "Red channel (max gain)\n-1 -2 -1", "red\n-1\n-2\n-1"}) {
            QVERIFY2(opened(text).program.empty(), text);
            QCOMPARE(opened(text).masks[0].weights, (std::vector{-1.0, -2.0, -1.0}));
        }
    }

    void noOtherExportOpensAsADifferentMask() {
        const Filter filter =
            opened("# divisor: 8\n# bias: 24\n# depth: uint8\n1 2 3\n4 5 6\n7 8 9");
        for (const ExportFormat& format : exportFormats()) {
            if (format.name == "npy")
                continue;
            const QString refusal = errorOf([&] {
                QVERIFY2(opened(exportAs(format, {.filter = filter}).bytes) == filter,
                         format.name.data());
            });
            QCOMPARE(refusal.startsWith('('),
                     format.name == "json" || format.name == "csv" || format.name == "opencv");
        }
    }

    void rowsAreUnstatedUnlessACommentTells() {
        for (const std::string& bytes :
             std::vector<std::string>{"1 2 3", "p[0,1]", yaml("[ 1, 2, 3 ]"), array({3, 3})})
            QCOMPARE(opened(bytes).trainedOn.rows, RowOrder::Unstated);
        QCOMPARE(opened("# depth: uint8\n1 2 3").trainedOn.rows, RowOrder::TopDown);
        QCOMPARE(opened("# rows: bottom-up\n1\n2\n3").masks[0].weights,
                 (std::vector{3.0, 2.0, 1.0}));
        QVERIFY(opened("# rows: bottom-up\np[1,2]").program == parseFormula("p[1,-2]"));
    }

    void everyRowOrderComesBackFromAnExport() {
        for (const char* text : {"1\n2\n3", "# depth: uint16\n1\n2\n3"}) {
            Filter filter = opened(text);
            for (const RowOrder rows :
                 {RowOrder::TopDown, RowOrder::BottomUp, RowOrder::Unstated}) {
                filter.trainedOn.rows = rows;
                for (const char* format : {"csv", "opencv"})
                    QVERIFY(opened(exportAs(exportFormat(format), {filter}).bytes) == filter);
            }
        }
    }

    void aBareMaskIsExportedFor8Bits() {
        const Exported bare = exportAs(exportFormat("c"), {.filter = opened("1 2 3")});
        QCOMPARE(bare.bytes,
                 exportAs(exportFormat("c"), {.filter = opened("# depth: uint8\n1 2 3")}).bytes);
        VERIFY_CONTAINS(bare.notes.back().c_str(), "8-bit");
    }

    void refusalsNameTheFileAndTheCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* cause, const std::string& bytes) {
            QTest::newRow(cause) << QByteArray::fromStdString(bytes);
        };
        row("no rows of numbers", "");
        row("ends where it needs ')'", "max(p, 0.5");
        row("unknown name 'medain3' at character 5", "# mine\np - medain3");
        row("unknown name 'median9'", "median9");
        row("unknown name 'maen3'", "2 * maen3");
        row("at character 4", "p >= 0.5");
        row("an offset from -3 to 3", "p[4,0]");
        row("only a filter file holds that mask", "linear + p");
        row("in a filter with a program", "# linear light: yes\np");
        row("2 rows, an even number", "Red channel\n1 2 3\n4 5 6");
        row("newer evofilter", R"({"format": "evofilter", "version": 999})");
        row("has 2 masks", "# mask: red\n1\n# mask: green\n1");
        row("'blue' in the text", "# mask: blue\n1\n# mask: green\n1\n# mask: red\n1");
        row("need a line such as", "# clip: 0 to 100\n1");
        row("at most 255", "# depth: uint8\n# clip: 0 to 300\n1");
        row("depth must be uint8, uint16 or float32", "# depth: 12\n1");
        row("list of 3 or 9", "# colour: mixing\n1");
        row("do not make 1 rows of 3", yaml("[ 1, 2 ]"));
        row("'k.data' is cut short", yaml("[ 1, 2, 3"));
        row("'.Nan' is not a number", yaml("[ 1, 2, .Nan ]"));
        row("anchor must be at the centre", yaml("[ 1, 2, 3 ]", "anchor: [ 0, 0 ]"));
        row("from 0 to 4, not 16", yaml("[ 1, 2, 3 ]", "borderType: 16"));
        row("only YAML", R"(<k type_id="opencv-matrix">1 2 3</k>)");
        row("shape is (5, 5, 3)", array({5, 5, 3}));
        row("4 columns, an even number", array({3, 4}));
        row("NaN or infinity", array({3}, std::nan("")));
        row("too large", array({3}, 1e300));
    }
    void refusalsNameTheFileAndTheCause() {
        QFETCH(const QByteArray, bytes);
        const QString refusal = errorOf([&] { opened(bytes.toStdString()); });
        VERIFY_CONTAINS(refusal, "'mask'");
        VERIFY_CONTAINS(refusal, QTest::currentDataTag());
    }
};

EVOFILTER_TEST(OpenFilterTest)

} // namespace evofilter::test

#include "open_filter_test.moc"
