// The export formats.
#include "core/export/export.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

FilterFile sample(Depth target) {
    return {.filter = {.masks = {{.size = {3, 3},
                                  .weights = {1, 2, 3, -4, 0.1 + 0.2, 6, 7, 8, 1e-9},
                                  .bias = -2.5}},
                       .source = nominalRange(Depth::UInt8),
                       .target = nominalRange(target)}};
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

    void anUnknownNameListsTheKnownOnes() {
        const QString message = errorOf<UsageError>([] { exportFormat("xls"); });
        VERIFY_CONTAINS(message, "no export format 'xls'");
        VERIFY_CONTAINS(message, "csv");
    }
};

EVOFILTER_TEST(ExportTest)

} // namespace evofilter::test

#include "export_test.moc"
