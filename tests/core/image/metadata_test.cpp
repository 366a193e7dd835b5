// What a file says beside its samples steers training, and reaches the output.
#include "core/apply/apply.h"
#include "core/image/metadata.h"
#include "core/image/patch.h"
#include "tests/core/formats/file_fixtures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

/// The right neighbour minus the left one, plus a bias.
Filter difference(Depth target, double bias) {
    return {.masks = {{.size = {3, 1}, .weights = {-1, 0, 1}, .bias = bias}},
            .source = nominalRange(Depth::UInt8),
            .target = nominalRange(target)};
}

Result trainOnePixel(const Image& source, const Image& target) {
    Settings settings;
    settings.size = MaskSize{1, 1};
    settings.generations = 1;
    return train({{source, target}}, settings);
}

Image scaled(const Image& image, Depth depth, double gain, const Metadata& metadata = {}) {
    cv::Mat plane;
    image.planes[0].convertTo(plane, matType(depth), gain);
    return withMetadata({.planes = {plane}}, metadata);
}

} // namespace

class MetadataTest : public QObject {
    Q_OBJECT

private slots:
    void noDataStaysWhereItIs() {
        const Image input = withMetadata(
            {.planes = {cv::Mat1b({1, 8}, {9, 9, 9, 0, 51, 40, 30, 45})}}, {.noData = 0});
        const Filter filter = difference(Depth::UInt8, 10);
        const Image output = applyFilter(filter, input);
        // The gap counts as 30. The sixth pixel clips to 0, and must not pass for no data.
        QCOMPARE(valuesOf(output), (Values{10, 10, 31, 0, 20, 1, 15, 10}));
        QCOMPARE(metadataOf(output).noData, 0);
        QCOMPARE(valuesOf(applyFilter(filter, input, {3, 0, 3, 1})), (Values{0, 20, 1}));

        const Image floats = applyFilter(difference(Depth::Float32, 0), input);
        QCOMPARE(cv::countNonZero(floats.planes[0] > -9), 7);
        QVERIFY(std::isnan(valuesOf(floats)[3]) &&
                std::isnan(metadataOf(floats).noData.value_or(0)));
    }

    void noDataTakesNoPartInTraining() {
        const Image picture = noiseImage({40, 30}, 1, Depth::UInt8);
        const Image source = scaled(picture, Depth::UInt16, 100, {.noData = 65535});
        const Image target = scaled(picture, Depth::UInt16, 50, {.noData = 60000});
        source.planes[0].rowRange(0, 5).setTo(65535);
        target.planes[0].colRange(0, 5).setTo(60000);
        const Result result = trainOnePixel(source, target);
        QVERIFY(std::abs(maskOf(result).weights[0] - 0.5) < 1e-4);
        QCOMPARE(scoresOf(result).mae, 0);
    }

    void aPartKeepsItsPlaceOnTheGround() {
        const Image input = withMetadata(noiseImage({9, 9}, 1, Depth::UInt8),
                                         {.georeference = {.transform = {{100, 2, 0, 500, 0, -2}},
                                                           .controlPoints = {{{4, 4}, {1, 2, 3}}},
                                                           .crs = "system",
                                                           .cameraModel = {"LINE_OFF=10.5"}}});
        const Filter filter = difference(Depth::UInt8, 0);
        QCOMPARE(metadataOf(applyFilter(filter, input)).georeference,
                 metadataOf(input).georeference);
        const Georeference moved{.transform = {{102, 2, 0, 494, 0, -2}},
                                 .controlPoints = {{{3, 1}, {1, 2, 3}}},
                                 .crs = "system",
                                 .cameraModel = {"LINE_OFF=7.5"}};
        QCOMPARE(metadataOf(applyFilter(filter, input, {1, 3, 2, 2})).georeference, moved);
        QCOMPARE(metadataOf(cropped(input, {1, 3, 2, 2})).georeference, moved);
    }

    void twelveBitsPairWithAnyDepth() {
        const Image bytes = noiseImage({40, 30}, 1, Depth::UInt8);
        const Image declared = scaled(bytes, Depth::UInt16, 4095.0 / 255, {.declaredWhite = 4095});
        const Image plain{.planes = declared.planes};
        for (const Image& partner : {bytes, declared, plain}) {
            QVERIFY(std::abs(maskOf(trainOnePixel(declared, partner)).weights[0] - 1) < 1e-3);
            const Result result = trainOnePixel(partner, declared);
            QVERIFY(std::abs(maskOf(result).weights[0] - 1) < 1e-3);
            QCOMPARE(result.file.filter.target.high, 4095);
        }
    }

    void anEightBitFilterKeepsTwelveBits() {
        const Image input = withMetadata({.planes = {cv::Mat1w({1, 4}, {0, 100, 4000, 300})}},
                                         {.declaredWhite = 4095});
        const Image output = applyFilter(difference(Depth::UInt8, 51), input);
        QCOMPARE(valuesOf(output), (Values{819, 4095, 1019, 819}));
        QCOMPARE(whiteOf(output), 4095);
    }

    void manyBandsAreRefusedByName() {
        Image cube = noiseImage({9, 9}, 4, Depth::UInt8);
        cube.name = "cube.tif";
        const Image grey = noiseImage({9, 9}, 1, Depth::UInt8);
        VERIFY_CONTAINS(errorOf([&] { trainOnePixel(grey, cube); }), "can be a target");
        Filter perChannel = difference(Depth::UInt8, 0);
        perChannel.colour = ColourModel::PerChannel;
        perChannel.masks.resize(3, perChannel.masks.front());
        VERIFY_CONTAINS(errorOf([&] { applyFilter(perChannel, cube); }), "'cube.tif' has 4 bands");
    }
};

EVOFILTER_TEST(MetadataTest)

} // namespace evofilter::test

#include "metadata_test.moc"
