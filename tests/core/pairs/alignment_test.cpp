// Noticing shifts and crops, whatever the filter, and leaving lopsided masks alone.
#include "core/pairs/alignment.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"

#include <QTest>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

Image grey(const cv::Mat& plane) {
    return {.planes = {plane}};
}

cv::Mat changed(const cv::Mat& source, const QString& how) {
    cv::Mat target;
    if (how == "blurred") {
        cv::GaussianBlur(source, target, {}, 2);
    } else if (how == "sharpened") {
        cv::filter2D(source, target, -1, cv::Matx33f(0, -1, 0, -1, 5, -1, 0, -1, 0));
    } else if (how == "edges") {
        cv::Laplacian(source, target, -1, 3);
    } else if (how == "embossed") {
        cv::filter2D(source, target, -1, cv::Matx33f(-2, -1, 0, -1, 0, 1, 0, 1, 2), {-1, -1}, 128);
    } else if (how == "edge strength") {
        cv::morphologyEx(source, target, cv::MORPH_GRADIENT, cv::Mat());
    } else if (how == "inverted") {
        target = 255 - source;
    } else {
        // Not the seed of the photo, whose grain this noise would then match.
        cv::Mat noise(source.size(), CV_16S);
        cv::RNG(4711).fill(noise, cv::RNG::NORMAL, 0, 20);
        cv::add(source, noise, target, cv::noArray(), CV_8U);
    }
    return target;
}

QString offsetOf(const cv::Mat& source, const cv::Mat& target) {
    const auto found = findMisalignment({grey(source), grey(target)});
    return found ? QString("%1,%2").arg(found->offset.x).arg(found->offset.y) : "none";
}

} // namespace

class AlignmentTest : public QObject {
    Q_OBJECT

private slots:
    void findsShiftsAndCrops_data() {
        QTest::addColumn<QString>("how");
        for (const char* how :
             {"blurred", "sharpened", "edges", "embossed", "edge strength", "inverted", "noisy"})
            QTest::newRow(how) << how;
    }
    void findsShiftsAndCrops() {
        QFETCH(const QString, how);
        const cv::Mat source = photoImage({640, 560}).planes[0];
        const cv::Mat target = changed(source, how);
        const cv::Rect frame(130, 100, 380, 340);
        QCOMPARE(offsetOf(source, target), "none");
        QCOMPARE(offsetOf(source(frame), target(frame + cv::Point(0, 1))), "0,1");
        QCOMPARE(offsetOf(source(frame), target(frame + cv::Point(-5, 3))), "-5,3");
        QCOMPARE(offsetOf(source(frame), target(frame + cv::Point(121, -90))), "121,-90");
        QCOMPARE(offsetOf(source, target({3, 3, 634, 554})), "3,3");
        QCOMPARE(offsetOf(source, target({301, 17, 200, 180})), "301,17");
        QCOMPARE(offsetOf(source(frame), target), "-130,-100");
    }

    void lopsidedMasksAreNoShift() {
        const Image source = photoImage({256, 200});
        std::vector<Mask> masks{{{3, 1}, {0, -1, 1}, 128},
                                {{9, 1}, {0, 0, 0, 0, 0.7, 0, 0, 0, 0.3}},
                                {{7, 1}, {0, 0, 0, 0.4, 0.3, 0.2, 0.1}}};
        for (int side = 3; side <= 15; side += 2) {
            masks.push_back(randomMask({side, side}, side));
            masks.push_back(randomMask({side, side}, side, 0, 128));
        }
        for (const Mask& mask : masks)
            QCOMPARE(offsetOf(source.planes[0], filtered(source, mask).planes[0]), "none");
    }

    void whatIsUnclearIsLeftAlone() {
        const cv::Mat source = photoImage({300, 300}).planes[0];
        const cv::Mat tiled = cv::repeat(source({0, 0, 50, 50}), 8, 8);
        const cv::Mat flat(100, 100, CV_8U, cv::Scalar(9));
        QCOMPARE(offsetOf(source, photoImage({280, 280}, Depth::UInt8, 1, 2).planes[0]), "none");
        QCOMPARE(offsetOf(tiled, tiled({7, 9, 120, 120})), "none");
        QCOMPARE(offsetOf(tiled, tiled), "none");
        QCOMPARE(offsetOf(flat, flat({0, 0, 90, 90})), "none");
        QCOMPARE(offsetOf(source.row(0), source.row(1)), "none");
    }

    void tinyFloatsAndNansDoNotMatter() {
        const cv::Mat source = photo({200, 200}) * 1e-12;
        cv::Mat1f target = source({2, 0, 190, 190}).clone();
        target(50, 50) = NAN;
        QCOMPARE(offsetOf(source({0, 0, 190, 190}), target), "2,0");
    }

    void aligningCropsAlphaAndWeightsToo() {
        Image source = photoImage({40, 30});
        source.alpha = photoImage({40, 30}, Depth::UInt8, 1, 2).planes[0];
        const ImagePair pair{source, photoImage({40, 30}, Depth::UInt8, 3, 3),
                             photoImage({40, 30}, Depth::UInt8, 1, 4).planes[0]};
        const Alignment alignment{.offset = {3, -1}, .reach = 2};
        const ImagePair result = aligned(pair, alignment);
        QCOMPARE(cv::norm(result.source.alpha, source.alpha({3, 0, 37, 29})), 0);
        QCOMPARE(cv::norm(result.source.planes[0], source.planes[0]({3, 0, 37, 29})), 0);
        QCOMPARE(cv::norm(result.target.planes[2], pair.target.planes[2]({0, 1, 37, 29})), 0);
        QCOMPARE(cv::norm(result.weight({2, 2, 33, 25}), pair.weight({5, 2, 33, 25})), 0);
        QCOMPARE(cv::countNonZero(result.weight), 33 * 25);
        QCOMPARE(describe(pair, alignment),
                 "The target photo is shifted 3 pixels left and 1 down from the source photo.");
    }
};

EVOFILTER_TEST(AlignmentTest)

} // namespace evofilter::test

#include "alignment_test.moc"
