// Training on files as people have them: stacks, mixed scales, soft labels, cubes with faults.
#include "core/analysis/texture_maps.h"
#include "core/apply/apply.h"
#include "core/channels/virtual_dimension.h"
#include "core/filter/bare_mask.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"
#include "core/learn/spectral_stage.h"
#include "tests/support/cubes.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

using enum Depth;

const Mask truth = randomMask({3, 3}, 4);

/// `bias` is a share of white.
ImagePair pairOn(Depth depth, double white, int seed = 1, double bias = 0) {
    Image source = photoImage({64, 48}, Float32, 1, seed);
    source.planes[0].convertTo(source.planes[0], matType(depth), white);
    return {source, filtered(source, {truth.size, truth.weights, bias * white})};
}

/// A disc of 255 on 0.
cv::Mat1b disc(int lineType) {
    cv::Mat1b map(96, 96, uchar{0});
    cv::circle(map, {48, 48}, 30, 255, cv::FILLED, lineType);
    return map;
}

QString refusalOfLabels(const Image& map, bool asIs = false) {
    Settings settings = defaultsFor(ModelKind::Labels);
    settings.asIs = asIs;
    settings.hidden = 0;
    settings.generations = 1;
    return errorOf([&] { train({{photoImage(map.size()), map}}, settings); });
}

int dimensionOf(const Image& cube) {
    const ChannelOptions options;
    return virtualDimension(eigenvalueTest(measureBands({&cube, 1}, *makeCpuEngine(), {}),
                                           options.estimator, options.falseAlarm));
}

} // namespace

class AwkwardPairsTest : public QObject {
    Q_OBJECT

private slots:
    void stacksTrainPageByPage() {
        const Image blank{{cv::Mat1b(48, 64, 100)}};
        const auto [source, target, weight] = pairOn(UInt8, 255);
        const Image stack = stackOf({blank, source});
        QVERIFY(weightError(maskOf(train({{stack, stackOf({blank, target})}})), truth) < 0.02);
        VERIFY_CONTAINS(errorOf([&, one = target] { train({{stack, one}}); }), "[page=1]");
    }

    void channelsTrainBandByBand() {
        const Image source = photoImage({64, 48}, Float32, 2);
        const Result result = train({{source, filtered(source, truth)}});
        QVERIFY(sampleError(applyFilter(result.file.filter, source), filtered(source, truth)) <
                1e-3);
    }

    void anArrayMeetsAFitsImageRowByRow() {
        auto [source, target, weight] = pairOn(Float32, 1);
        source = withMetadata(source, {.rows = RowOrder::BottomUp});
        const Result result = train({{source, upsideDown(target, RowOrder::Unstated)}});
        QVERIFY(weightError(maskOf(result), truth) < 1e-3);
        QCOMPARE(result.file.filter.trainedOn.rows, RowOrder::BottomUp);
    }

    void signedAndUnsignedPairsCountAsTheyAre() {
        const ImagePair whole = pairOn(UInt16, 3000);
        const ImagePair floats = pairOn(Float32, 3000, 2);
        for (const auto& pairs : {std::vector{whole, floats}, std::vector{floats, whole}})
            QVERIFY(scoresOf(train(pairs)).mae < 0.3);
    }

    void pairsOnTwoScalesAreRightOrRefused() {
        for (const auto& [one, other] :
             {std::pair{std::pair{UInt16, 4095}, std::pair{UInt16, 65535}},
              {{UInt8, 255}, {UInt16, 4095}},
              {{Float32, 1}, {Float32, 255}}}) {
            const std::vector plain{pairOn(one.first, one.second),
                                    pairOn(other.first, other.second)};
            QVERIFY(weightError(maskOf(train(plain)), truth) < 0.02);
            const std::vector biased{pairOn(one.first, one.second, 1, 0.05),
                                     pairOn(other.first, other.second, 2, 0.1)};
            VERIFY_CONTAINS(errorOf([&] { train(biased); }), "--as-is");
            VERIFY_CONTAINS(errorOf([&] { train(plain, defaultsFor(ModelKind::Programs)); }),
                            "--as-is");
            const Filter filter = train(biased, {.asIs = true}).file.filter;
            for (const ImagePair& pair : biased)
                QVERIFY(!applyFilter(filter, pair.source).empty());
        }
    }

    void edgesOnOneScaleDoNotHideSourcesOnTwo() {
        std::vector pairs{pairOn(UInt16, 65535), pairOn(UInt16, 4095)};
        for (ImagePair& pair : pairs)
            pair.target = filtered(pairOn(Float32, 1).source, {{3, 1}, {1, -2, 1}});
        VERIFY_CONTAINS(errorOf([&] { train(pairs); }), "different scales");
    }

    void namedBandsMeetInBothImages() {
        const Metadata named{.bands = {{"r"}, {"g"}, {"b"}}};
        const Image source = withMetadata(photoImage({64, 48}, Float32, 3), named);
        const Image target =
            withMetadata({{source.planes[0], source.planes[1] / 2, source.planes[2] / 4}}, named);
        constexpr std::array backwards{2, 1, 0};
        QVERIFY(scoresOf(train({{source, target},
                                {withBands(source, backwards), withBands(target, backwards)}}))
                    .mae < 1e-4);
    }

    void aBareMaskIsContinuedInItsImagesValues() {
        auto [source, target, weight] = pairOn(UInt16, 3000);
        source = withMetadata(source, {.declaredWhite = 4095});
        const Mask biased{.weights = {1}, .bias = 500};
        target = withMetadata(filtered(source, biased), {.declaredWhite = 4095});
        Trainer trainer({{source, target}}, {}, *makeCpuEngine(), {},
                        Filter{.masks = {biased}, .source = anyRange, .target = anyRange});
        QVERIFY(trainer.finish().startLoss < 0.01);
    }

    void smearedLabelsAreRefused() {
        std::vector<uchar> jpeg;
        cv::imencode(".jpg", disc(cv::LINE_8), jpeg);
        std::vector<uchar> boxJpeg;
        cv::Mat1b box(96, 96, uchar{0});
        box({21, 27, 45, 38}) = 255;
        cv::imencode(".jpg", box, boxJpeg);
        VERIFY_CONTAINS(refusalOfLabels({{cv::imdecode(boxJpeg, cv::IMREAD_GRAYSCALE)}}),
                        "compressed edges");
        cv::Mat1b halved;
        cv::resize(disc(cv::LINE_8), halved, {}, 0.5, 0.5, cv::INTER_AREA);
        VERIFY_CONTAINS(refusalOfLabels({{cv::imdecode(jpeg, cv::IMREAD_GRAYSCALE)}}),
                        "compressed edges");
        VERIFY_CONTAINS(refusalOfLabels({{halved}}), "soft or compressed edges");
        VERIFY_CONTAINS(refusalOfLabels({{halved / 64}}), "soft or compressed edges");
        VERIFY_CONTAINS(refusalOfLabels({{halved}}, true), "nothing was thrown");
        VERIFY_CONTAINS(refusalOfLabels({{disc(cv::LINE_AA)}}), "one exact value for each class");
    }

    void thinAndDottedClassesAreLabels() {
        cv::Mat1b outlined = disc(cv::LINE_8);
        cv::circle(outlined, {48, 48}, 31, 128);
        cv::circle(outlined, {48, 48}, 33, 64);
        cv::Mat1b dotted(96, 96, uchar{0});
        for (int dot = 0; dot < 400; ++dot)
            dotted(dot * 23) = 50 * (1 + dot % 4);
        VERIFY_CONTAINS(refusalOfLabels({{outlined}}), "nothing was thrown");
        dotted({60, 60, 30, 30}) = 255;
        VERIFY_CONTAINS(refusalOfLabels({{dotted / 50}}), "nothing was thrown");
        VERIFY_CONTAINS(refusalOfLabels({{dotted}}), "nothing was thrown");
    }

    void fillDoesNotChangeTheVirtualDimension() {
        for (const double fill : {0.0, -9999.0}) {
            Image cube = stripedCube(4);
            const int clean = dimensionOf(cube);
            for (cv::Mat& plane : cube.planes)
                plane.rowRange(0, 3) = fill;
            QCOMPARE(dimensionOf(cube), clean);
            QCOMPARE(measureBands({&cube, 1}, *makeCpuEngine(), {}).pixels, 80 * 57);
        }
    }

    void bandsMarkedBadAreNotRead() {
        for (const int bands : {5, 24}) {
            Metadata metadata{.bands = std::vector<Band>(bands)};
            metadata.bands[0].bad = true;
            Image cube = withMetadata(stripedCube(2, bands), metadata);
            const Filter filter = train({{cube, {{cube.planes[1].clone()}}}}).file.filter;
            const Image before = applyFilter(filter, cube);
            cube.planes[0] = cv::Mat1f(cube.size(), 1e6);
            QCOMPARE(sampleError(applyFilter(filter, cube), before), 0);
        }
    }

    void aFewBrightPointsDoNotFlattenTexture() {
        const Image radar = photoImage({100, 100}, Float32);
        const SampleRange clean = defaultRange(radar);
        for (int point = 1; point <= 5; ++point)
            cv::Mat1f(radar.planes[0])(point * 1500) = 300;
        QCOMPARE(defaultRange(radar), clean);
    }

    void textureTakesEveryPageAndKeepsGapsSmall() {
        Image second = photoImage({40, 40}, Float32, 1, 2);
        cv::Mat1f(second.planes[0])(20, 20) = NAN;
        const auto engine = makeCpuEngine();
        const Image source =
            textureSource(stackOf({photoImage({40, 40}, Float32), second}), 0, *engine);
        const Image maps = textureMaps(source, {.features = {TextureFeature::Contrast}},
                                       defaultRange(source), *engine, {});
        QCOMPARE(maps.pages(), 2);
        QCOMPARE(cv::countNonZero(pixelsWithData(pagesOf(maps)[1])), 40 * 40 - 1);
    }
};

EVOFILTER_TEST(AwkwardPairsTest)

} // namespace evofilter::test

#include "awkward_pairs_test.moc"
