// Applying a program to an image.
#include "core/apply/apply.h"
#include "core/base/names.h"
#include "core/filter/filter_file.h"
#include "core/image/colour.h"
#include "tests/support/pictures.h"
#include "tests/support/programs.h"
#include "tests/support/suites.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {

class ApplyProgramTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithOpenCv_data() {
        QTest::addColumn<Depth>("depth");
        QTest::addColumn<Border>("border");
        for (int rule = 0; rule < std::ssize(names(Border{})); ++rule)
            QTest::newRow(std::string(nameOf(static_cast<Border>(rule))).c_str())
                << static_cast<Depth>(rule % 3) << static_cast<Border>(rule);
    }
    void agreesWithOpenCv() {
        QFETCH(const Depth, depth);
        QFETCH(const Border, border);
        const Image image = photoImage({70, 35}, depth, 3);
        for (const std::string& formula : assortedFormulas()) {
            const Filter filter = programFilter(formula, depth, border);
            cv::Mat wanted;
            interpreted(filter, image, 2).convertTo(wanted, matType(depth), nominalScale(depth));
            QVERIFY2(cv::norm(applyFilter(filter, image).planes[2], wanted, cv::NORM_INF) <=
                         (depth == Depth::Float32 ? 1e-5 * cv::norm(wanted, cv::NORM_INF) : 1),
                     formula.c_str());
        }
    }

    void aRegionIsAPartOfTheWhole() {
        const Image image = photoImage({200, 90});
        const Filter filter = programFilter("median7[1,1] + linear[-1,0] - p[3,3]");
        const cv::Rect region(61, 30, 101, 47);
        QCOMPARE(cv::norm(applyFilter(filter, image, region).planes[0],
                          applyFilter(filter, image).planes[0](region)),
                 0);
    }

    void whiteIsExactlyOneAtAnyDepth() {
        const Filter filter = programFilter("select(p * (1 - p) + abs(p - mean7), 0, 1)");
        for (const Depth depth : {Depth::UInt8, Depth::UInt16}) {
            const Image white{{cv::Mat(5, 5, matType(depth), nominalScale(depth))}};
            QCOMPARE(sampleError(applyFilter(filter, white), white), 0);
        }
    }

    void colourBecomesGreyThroughLumaAndTheMasks() {
        const Image image = photoImage({40, 20}, Depth::Float32, 3);
        Filter filter = programFilter("p + linear", Depth::Float32);
        filter.colour = ColourModel::Mixing;
        filter.masks = {{.weights = {1}, .bias = 0.5}, {.weights = {2}}, {.weights = {3}}};
        cv::Mat wanted(image.size(), CV_32F, 0.5);
        for (int channel = 0; channel < 3; ++channel)
            wanted += (lumaWeights[channel] + channel + 1) * image.planes[channel];
        QCOMPARE_LT(sampleError(applyFilter(filter, image), {{wanted}}), 1e-5);
    }

    void neverYieldsNanOrInfinity() {
        const float huge = std::numeric_limits<float>::max();
        const Image image{{cv::Mat1f({2, 4}, {0, huge, -huge, 1e-30F, -1, huge, 1, 1e-6F})}};
        std::vector<std::string> formulas = assortedFormulas();
        formulas.emplace_back("(p * p * p - p * p) / (dev7 * linear * 0 + dx7) * sqrt(p - 5)");
        for (const std::string& formula : formulas)
            QVERIFY2(cv::checkRange(
                         applyFilter(programFilter(formula, Depth::Float32), image).planes[0]),
                     formula.c_str());
    }

    void isKeptByTheFilterFile() {
        const FilterFile file{programFilter("select(p > 0.1, linear, 1e-7 - median3[1,-1])")};
        QVERIFY(parseFilterFile(formatFilterFile(file), "f") == file);
    }
};

EVOFILTER_TEST(ApplyProgramTest)

} // namespace evofilter::test

#include "apply_program_test.moc"
