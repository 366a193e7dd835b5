// Filters with a divisor: applied exactly, and saved and exported as whole numbers.
#include "core/apply/apply.h"
#include "core/export/csv.h"
#include "tests/support/integer_oracle.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

Filter filterOf(const IntegerMask& whole, int divisor, Depth depth = Depth::UInt8,
                Rounding rounding = Rounding::Nearest) {
    Mask mask{.size = whole.size, .bias = static_cast<double>(whole.bias) / divisor};
    for (const std::int64_t weight : whole.weights)
        mask.weights.push_back(static_cast<double>(weight) / divisor);
    return {.masks = {mask},
            .source = nominalRange(depth),
            .target = nominalRange(depth),
            .divisor = divisor,
            .rounding = rounding};
}

/// Its weights spread by about `spread`, and sum to the divisor.
IntegerMask randomWholeMask(MaskSize size, int divisor, int spread) {
    cv::RNG random(divisor);
    IntegerMask mask{.size = size, .bias = random.uniform(-9 * divisor, 9 * divisor)};
    std::int64_t rest = divisor;
    for (int tap = 1; tap < size.taps(); ++tap)
        rest -= mask.weights.emplace_back(random.uniform(-spread, spread + 1));
    mask.weights.push_back(rest);
    return mask;
}

const IntegerMask small{{3, 1}, {-1, 7, 3}, -5};

} // namespace

class IntegerFilterTest : public QObject {
    Q_OBJECT

private slots:
    void applyMatchesPlainArithmetic_data() {
        QTest::addColumn<int>("divisor");
        QTest::addColumn<int>("spread");
        for (const int divisor : {1, 2, 6, 9, 16, 273, 256, 1000, 65535, 65536})
            for (const int spread : {1, divisor / 8 + 2, 4 * divisor})
                QTest::addRow("over %d, within %d", divisor, spread) << divisor << spread;
    }

    void applyMatchesPlainArithmetic() {
        QFETCH(const int, divisor);
        QFETCH(const int, spread);
        const IntegerMask mask = randomWholeMask({7, 3}, divisor, spread);
        for (const Depth depth : {Depth::UInt8, Depth::UInt16}) {
            const Image image = photoImage({1100, 35}, depth);
            for (const Rounding rounding : {Rounding::Nearest, Rounding::Truncate})
                QCOMPARE(
                    sampleError(applyFilter(filterOf(mask, divisor, depth, rounding), image),
                                {{correlatedExactly(image.planes[0], mask, divisor, rounding)}}),
                    0);
        }
    }

    void otherDepthsAreTheSamePicture() {
        const Image bytes = photoImage({70, 40});
        const Image words = photoImage({70, 40}, Depth::UInt16);
        IntegerMask deeper = small;
        deeper.bias *= 257;
        QCOMPARE(sampleError(applyFilter(filterOf(small, 9), words),
                             {{correlatedExactly(words.planes[0], deeper, 9)}}),
                 0);
        cv::Mat widened;
        bytes.planes[0].convertTo(widened, CV_16U, 257);
        QCOMPARE(sampleError(applyFilter(filterOf(small, 9, Depth::UInt16), bytes),
                             {{correlatedExactly(widened, small, 9)}}),
                 0);

        const Image floats = photoImage({70, 40}, Depth::Float32);
        Filter real = filterOf(small, 9);
        real.divisor = 0;
        QCOMPARE(sampleError(applyFilter(filterOf(small, 9), floats), applyFilter(real, floats)),
                 0);
    }

    void mixingRoundsOnce() {
        const Image grey = photoImage({70, 40});
        Filter filter = filterOf(small, 27);
        filter.colour = ColourModel::Mixing;
        filter.masks.resize(3, Mask(filter.masks[0]));
        QCOMPARE(sampleError(applyFilter(filter, grey),
                             {{correlatedExactly(grey.planes[0], {{3, 1}, {-3, 21, 9}, -15}, 27)}}),
                 0);
    }

    void theFileHoldsWholeNumbers() {
        const FilterFile file{filterOf(small, 9, Depth::UInt8, Rounding::Truncate)};
        const QString text = QString::fromStdString(formatFilterFile(file));
        for (const char* part : {"[-1, 7, 3]", "\"bias\": -5\n", "\"divisor\": 9,", "\"truncate\""})
            VERIFY_CONTAINS(text, part);
        QVERIFY(parseFilterFile(text.toStdString(), "") == file);

        const auto errorWith = [&](const char* before, const char* after) {
            return errorOf<Error>(
                [&] { parseFilterFile(QString(text).replace(before, after).toStdString(), ""); });
        };
        VERIFY_CONTAINS(errorWith("-1, 7", "-1, 7.5"), "[0][1]' must be a whole number");
        VERIFY_CONTAINS(errorWith(": 9,", ": 0,"), "'divisor' must be a whole number from 1");
        VERIFY_CONTAINS(errorWith("shared", "luma"), "in a filter with a divisor");
    }

    void csvNamesEachMask() {
        Filter filter = filterOf(small, 9);
        filter.colour = ColourModel::PerChannel;
        filter.masks.resize(3, Mask(filter.masks[0]));
        QCOMPARE(formatCsv({filter}), "# 3x1 correlation masks: not flipped; anchor at the centre\n"
                                      "# border: reflect-101\n"
                                      "# divisor: 9\n"
                                      "# output = floor((sum(weight * input) + bias + 4) / 9)\n"
                                      "# depth: uint8\n"
                                      "# clip: 0 to 255\n"
                                      "# mask: red\n# bias: -5\n-1,7,3\n"
                                      "# mask: green\n# bias: -5\n-1,7,3\n"
                                      "# mask: blue\n# bias: -5\n-1,7,3\n");
    }
};

EVOFILTER_TEST(IntegerFilterTest)

} // namespace evofilter::test

#include "integer_filter_test.moc"
