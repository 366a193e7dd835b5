// The virtual dimension, the bands that are left out, and the projection.
#include "core/apply/apply.h"
#include "core/apply/channels.h"
#include "core/base/error.h"
#include "core/image/no_data.h"
#include "core/image/patch.h"
#include "core/learn/spectral_stage.h"
#include "core/settings/typed_settings.h"
#include "tests/support/cubes.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <QTest>

namespace evofilter::test {
namespace {

BandStatistics measured(const Image& cube) {
    return measureBands({&cube, 1}, *makeCpuEngine(), {});
}

int dimensionOf(const Image& cube, Estimator estimator = Estimator::Nwhfc) {
    return virtualDimension(eigenvalueTest(measured(cube), estimator, 1e-3));
}

QString refusalOf(const Image& cube) {
    try {
        measured(cube);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace

class SpectralTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheFormulas() {
        // Once whitened, the covariance is diag(1, 1) and the mean (3, 0).
        const BandStatistics statistics{.pixels = 200,
                                        .bands = {0, 1},
                                        .means = {6, 0},
                                        .covariance = {4, 0, 0, 25},
                                        .noise = {2, 5}};
        const auto plain = eigenvalueTest(statistics, Estimator::Hfc, 1e-3);
        QCOMPARE(plain[0].correlation, 39.98);
        QCOMPARE(plain[1].correlation, 24.875);
        QCOMPARE(plain[1].covariance, 4.0);
        QCOMPARE(plain[0].threshold, 3.090232306167813 * 0.1 * std::hypot(39.98, 25));
        QCOMPARE(virtualDimension(plain), 2);
        const auto whitened = eigenvalueTest(statistics, Estimator::Nwhfc, 1e-3);
        QCOMPARE(whitened[0].correlation, 9.995);
        QCOMPARE(virtualDimension(whitened), 1);
        QCOMPARE(virtualDimension(eigenvalueTest(statistics, Estimator::Nwhfc, 1e-27)), 0);
    }

    void countsMaterials() {
        for (const int materials : {1, 2, 4}) {
            QCOMPARE(dimensionOf(stripedCube(materials)), materials);
            QCOMPARE(dimensionOf(stripedCube(materials), Estimator::Hfc), materials);
        }
    }

    void measuresEachBandsNoise() {
        Image cube = stripedCube(2, 60);
        cube.planes[9] *= 50;
        const BandStatistics statistics = measured(cube);
        QVERIFY(std::abs(statistics.noise[8] - 2) < 0.15);
        QVERIFY(std::abs(statistics.noise[9] - 100) < 8);
    }

    void takesTheRankOfACubeWithoutNoise() {
        const Image cube = stripedCube(5, 24, 0);
        QVERIFY(measured(cube).noise.empty());
        QCOMPARE(dimensionOf(cube), 5);
    }

    void leavesOutBandsThatTellNothing() {
        Image cube = stripedCube(4);
        cube.planes[0] = 0.1;
        cube.planes[1] = 0;
        cube.planes[5].rowRange(0, 20) = NAN;
        cube.planes[6].row(3) = NAN;
        cube.planes[9] = cube.planes[7] * 3 + 10;
        cube.planes[12] = (cube.planes[11] + cube.planes[13]) / 2;
        const BandStatistics statistics = measured(cube);
        QCOMPARE(statistics.pixels, 59 * 80);
        QCOMPARE(statistics.bands.size(), 19);
        const std::vector<std::string> notes = describe(statistics.leftOut);
        QCOMPARE(notes.size(), 4);
        QCOMPARE(notes[0], "Left out for lack of data: band 6.");
        QCOMPARE(notes[1], "Left out as constant: bands 1-2.");
        QCOMPARE(notes[2], "Left out as repeating an earlier band: band 10.");
        QCOMPARE(dimensionOf(cube), 4);
    }

    void refusesWhatCannotBeMeasured() {
        QVERIFY(refusalOf(cropped(stripedCube(2), {0, 0, 4, 5})).endsWith("has 20 for 24."));
        QVERIFY(refusalOf(stripedCube(1, 24, 0)).contains("the same spectrum"));
    }

    void projectsOntoUncorrelatedComponents() {
        const std::vector cubes{cropped(stripedCube(4), {0, 0, 30, 60}),
                                cropped(stripedCube(4), {30, 0, 50, 60})};
        std::vector<std::string> notes;
        Recipe recipe{.bands = 24};
        const Mix mix = spectralStage(cubes, 1000, {}, *makeCpuEngine(), notes, {});
        recipe.channels = recipe.append(mix);
        const auto planes =
            channelsOf(stripedCube(4), recipe, 1000, {0, 0, 80, 60}, *makeCpuEngine(), {}).planes;
        QCOMPARE(planes.size(), 4);
        QVERIFY(std::abs(planes[0].dot(planes[0]) / 4799 - 0.25 * 0.25) < 1e-6);
        QVERIFY(std::abs(planes[0].dot(planes[1]) / 4799) < 1e-6);
        QVERIFY(std::abs(cv::mean(planes[2])[0]) < 1e-6);
        for (const Component& component : principalComponents(measured(cubes[1])))
            QVERIFY(std::ranges::max(component.weights) >= -std::ranges::min(component.weights));
    }

    void trainsAndAppliesDespiteAnEmptyBand() {
        Image cube = stripedCube(2);
        cube.planes[3] = NAN;
        cube = withNoDataSettled(cube);
        cv::Mat1b labels(cube.size(), 10);
        labels.colRange(40, 80) = 20;
        const Result result =
            train({{cube, {{labels}}}}, withTyped({}, {{"model", "labels"}, {"generations", "2"}}));
        QVERIFY(mentions(result, "lack of data: band 4."));
        const Image map = applyFilter(result.file.filter, cube);
        QVERIFY(map.alpha.empty());
        QCOMPARE(cv::norm(map.planes[0], labels), 0);
    }
};

EVOFILTER_TEST(SpectralTest)

} // namespace evofilter::test

#include "spectral_test.moc"
