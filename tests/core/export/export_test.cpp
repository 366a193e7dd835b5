// The export formats.
#include "core/export/export.h"
#include "core/import/open_filter.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <QRegularExpression>

namespace evofilter::test {
namespace {

FilterFile sample(Depth target) {
    return {.filter = {.masks = {{.size = {3, 3},
                                  .weights = {1, 2, 3, -4, 0.1 + 0.2, 6, 7, 8, 1e-9},
                                  .bias = -2.5}},
                       .source = nominalRange(Depth::UInt8),
                       .target = nominalRange(target)}};
}

Filter opened(std::string_view text) {
    return parseAnyFilter(text, "mask").filter;
}

QString exported(std::string_view format, const Filter& filter) {
    return QString::fromStdString(exportFormat(format).format({filter}).bytes);
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstIsTheFilterFile() {
        const FilterFile file = sample(Depth::UInt8);
        QVERIFY(parseFilterFile(exportFormats().front().format(file).bytes, "") == file);
    }

    void csvHasExactRowsUnderComments() {
        QCOMPARE(exportFormat("csv").format(sample(Depth::UInt8)).bytes,
                 "# 3x3 correlation mask: not flipped; anchor at the centre\n"
                 "# bias: -2.5\n"
                 "# border: reflect-101\n"
                 "# depth: uint8\n"
                 "# clip: 0 to 255\n"
                 "1,2,3\n"
                 "-4,0.30000000000000004,6\n"
                 "7,8,1e-09\n");
    }

    void csvGivesScalesThatDiffer() {
        VERIFY_CONTAINS(
            QString::fromStdString(exportFormat("csv").format(sample(Depth::UInt16)).bytes),
            "# output = 65535 * sum(weight * input / 255) + bias\n");
    }

    void aCoefficientFileSizesTheCircuit() {
        const auto coe = [](const std::string& ranges) {
            return exported("coe", opened("# divisor: 16\n# bias: 2\n-8 20 4\n" + ranges));
        };
        // The sum runs from -8 * 255 to 24 * 255 + 2 + 8 = 6130.
        for (const char* part : {"bias: 2\n", "shift: 4\n", "coefficient width: 6 bits",
                                 "accumulator width: 14 bits", "coefdata=\n-8, 20, 4;\n"}) {
            VERIFY_CONTAINS(coe("# depth: uint8"), part);
            VERIFY_CONTAINS(coe("# depth: uint8 to float32"), part);
        }
        VERIFY_CONTAINS(coe("# depth: uint8 to float32"), "+ bias) / 16 * 1 / 255\n");
        VERIFY_CONTAINS(coe("# depth: uint16"), "accumulator width: 22 bits");
        for (const std::string limit : {"# white: 4095", "# source clip: 0 to 4095"})
            VERIFY_CONTAINS(coe("# depth: uint16\n" + limit), "accumulator width: 18 bits");
        Filter narrowing = opened("# divisor: 16\n-8 20 4\n# depth: uint16\n# clip: 0 to 4095");
        VERIFY_CONTAINS(exported("coe", narrowing), "accumulator width: 22 bits");
        narrowing.trainedOn.levels = {{.highest = 4095}};
        VERIFY_CONTAINS(exported("coe", narrowing), "accumulator width: 18 bits");
        narrowing.trainedOn.levels = {{.highest = 60000}};
        VERIFY_CONTAINS(exported("coe", narrowing), "accumulator width: 22 bits");
    }

    void anImageJKernelIsSquare() {
        QCOMPARE(exported("imagej", opened("# depth: uint8\n-0.5 1.25 0.25")),
                 "0 0 0\n-0.5 1.25 0.25\n0 0 0\n");
    }

    void whatAToolCannotExpressIsRefused() {
        for (const auto& [format, comment, cause] : std::to_array<std::array<const char*, 3>>(
                 {{"imagej", "# bias: 9", "no bias"},
                  {"coe", "", "whole numbers"},
                  {"opencv", "# colour: luma", "one mask"},
                  {"gimp", "# colour: luma", "one mask"},
                  {"ffmpeg", "# linear light: yes", "linear light"},
                  {"imagemagick", "# linear light: yes\n# white: 4095", "another white"}})) {
            const Filter filter = opened(std::string("# depth: uint16\n1 2 3\n") + comment);
            const std::string_view name = format;
            VERIFY_CONTAINS(errorOf([&] { exported(name, filter); }), cause);
        }
    }

    void aFilterOfFitsImagesIsTurnedOnlyForArrays() {
        const QStringList arrays{"csv",    "npy", "opencv", "python", "pytorch",
                                 "matlab", "c",   "glsl",   "coe"};
        const Filter upright = opened("# divisor: 64\n# depth: uint8\n1 2 3\n4 5 6\n7 8 9");
        Filter fits = upright;
        fits.trainedOn.rows = RowOrder::BottomUp;
        for (const ExportFormat& format : exportFormats().subspan(1)) {
            const bool turned = arrays.contains(format.name.data());
            const auto [bytes, notes] = format.format({fits});
            QCOMPARE(!notes.empty() && notes.back().find("astropy") != std::string::npos, turned);
            // Apart from a line that says so, and the script's turning of pictures.
            QString text = QString::fromLatin1(bytes.data(), std::ssize(bytes));
            text.remove(QRegularExpression(".*(astropy|rows: bottom-up).*\n"))
                .replace("::-1, :,", "...,");
            const std::string plain = format.format({turned ? upsideDown(upright) : upright}).bytes;
            QCOMPARE(text, QString::fromLatin1(plain.data(), std::ssize(plain)));
        }
    }

    void anUnknownNameListsTheKnownOnes() {
        const QString message = errorOf<UsageError>([] { exportFormat("xls"); });
        VERIFY_CONTAINS(message, "no export format 'xls'");
        VERIFY_CONTAINS(message, "csv");
    }
};

EVOFILTER_TEST(ExportTest)

} // namespace evofilter::test

#include "export_test.moc"
