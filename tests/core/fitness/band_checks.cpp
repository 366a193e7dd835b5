// What every engine must get right about a cube's moments.
#include "core/base/error.h"
#include "core/channels/band_moments.h"
#include "core/image/metadata.h"
#include "tests/core/fitness/engine_checks.h"

#include <QTest>
#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

struct CubeCase {
    cv::Size size{61, 23};
    int bands = 37;
    int type = CV_16U;
    double low = 0;
    double high = 65536;
    bool whole = true;
    /// Each sample is the lowest or the highest.
    bool extreme = false;
    bool gaps = false;

    /// The planes are parts of wider ones. `known` gets 0 where a pixel must not count.
    [[nodiscard]] Image cube(cv::Mat1b& known) const {
        constexpr double noData = 7;
        cv::RNG random(1);
        Image image;
        known = cv::Mat1b(size, 255);
        for (int band = 0; band < bands; ++band) {
            cv::Mat1d values(size + cv::Size(3, 0));
            random.fill(values, cv::RNG::UNIFORM, low, high);
            for (double& value : values)
                value = whole ? std::floor(value) : value;
            if (extreme) {
                const cv::Mat isHigh = values > low + (high - low) * (band % 5) / 4;
                values = low;
                values.setTo(high - 1, isHigh);
            }
            cv::Mat plane;
            values.convertTo(plane, type);
            image.planes.push_back(plane(cv::Rect({2, 0}, size)));
            if (gaps) {
                const cv::Rect gap(band, band % size.height, 5, 1);
                const double notFinite = band % 2 == 0 ? NAN : INFINITY;
                image.planes.back()(gap) = type == CV_32F ? notFinite : noData;
                known(gap) = 0;
                if (type != CV_32F)
                    known.setTo(0, image.planes.back() == noData);
            }
        }
        if (!gaps)
            return image;
        image.alpha = cv::Mat(size, type, 1);
        image.alpha.rowRange(5, 16) = 0;
        known.rowRange(5, 16) = 0;
        return withMetadata(image, {.noData = noData});
    }
};

} // namespace
} // namespace evofilter::test

Q_DECLARE_METATYPE(evofilter::test::CubeCase)

namespace evofilter::test {

void EngineChecks::addsUpBandMoments_data() {
    QTest::addColumn<CubeCase>("given");
    QTest::newRow("8-bit") << CubeCase{.type = CV_8U, .high = 256};
    QTest::newRow("12-bit") << CubeCase{.bands = 64, .low = 50000, .high = 54096};
    QTest::newRow("on the brink of 32 bits") << CubeCase{.high = 9400};
    QTest::newRow("16-bit") << CubeCase{.bands = 131};
    QTest::newRow("black and white") << CubeCase{.extreme = true};
    QTest::newRow("signed") << CubeCase{.type = CV_32F, .low = -32768, .high = 32768};
    QTest::newRow("17-bit") << CubeCase{.type = CV_32F, .low = -33000, .high = 33000};
    QTest::newRow("real") << CubeCase{.type = CV_32F, .low = -1, .high = 3, .whole = false};
    QTest::newRow("no data") << CubeCase{.gaps = true};
    QTest::newRow("not a number") << CubeCase{.type = CV_32F, .whole = false, .gaps = true};
    QTest::newRow("one pixel") << CubeCase{.size = {1, 1}, .bands = 2};
    QTest::newRow("most bands") << CubeCase{.size = {19, 15}, .bands = 512};
    QTest::newRow("36 MB") << CubeCase{
        .size = {1501, 1499}, .bands = 4, .type = CV_32F, .high = 999};
}

void EngineChecks::addsUpBandMoments() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    QFETCH(const CubeCase, given);
    cv::Mat1b known;
    const Image cube = given.cube(known);
    const std::unique_ptr<Engine> adder = engine();
    const BandMoments moments = adder->bandMoments(cube, {});
    QCOMPARE(moments.pixels, cv::countNonZero(known));

    std::vector<cv::Mat1d> bands(cube.planes.begin(), cube.planes.end());
    for (cv::Mat1d& band : bands)
        band.setTo(0, known == 0);
    const double tolerance = given.whole ? 0 : 1e-13;
    for (int i = 0; i < given.bands; ++i) {
        const double sum = cv::sum(bands[i])[0];
        QVERIFY(std::abs(moments.sums[i] - sum) <= tolerance * sum);
        for (int j = 0; j <= i; ++j) {
            const double product = bands[i].dot(bands[j]);
            QVERIFY(std::abs(moments.products(i, j) - product) <= tolerance * product);
            QVERIFY(moments.products(i, j) == moments.products(j, i));
        }
    }
    QVERIFY(adder->bandMoments(cube, {}).products == moments.products);
}

void EngineChecks::stopsAddingUpBands() {
    QFETCH_GLOBAL(const EngineFactory, engine);
    cv::Mat1b known;
    const std::stop_source stop;
    stop.request_stop();
    QVERIFY_THROWS_EXCEPTION(Cancelled,
                             (void)engine()->bandMoments(CubeCase().cube(known), stop.get_token()));
}

} // namespace evofilter::test
