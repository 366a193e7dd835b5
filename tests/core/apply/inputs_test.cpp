// Inputs unlike the training images: hidden pixels, other scales, other bands.
#include "core/apply/apply.h"
#include "core/apply/conform.h"
#include "core/filter/filter_file.h"
#include "core/image/metadata.h"
#include "core/image/no_data.h"
#include "core/image/pages.h"
#include "core/image/patch.h"
#include "core/program/formula.h"
#include "tests/support/cubes.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"
#include "tests/support/training.h"

#include <opencv2/core.hpp>

namespace evofilter::test {
namespace {

using enum Depth;

/// The same picture with this black and white.
Image picture(Depth depth, double white, double black = 0) {
    Image image = photoImage({64, 48}, Float32);
    image.planes[0].convertTo(image.planes[0], matType(depth), white - black, black);
    image.name = "picture";
    return image;
}

/// As it is after being saved.
Filter trained(const Image& source, const Image& target, Settings settings = {}) {
    settings.generations = 3;
    return parseFilterFile(formatFilterFile(train({{source, target}}, settings).file), "f").filter;
}

Filter classifierFor(const Image& source) {
    return trained(source, {{picture(UInt8, 255).planes[0] > 128}}, defaultsFor(ModelKind::Labels));
}

/// In the right half, which a hot pixel in the first corner hardly reaches.
double shareThatDiffers(const Image& a, const Image& b) {
    const cv::Mat differs = a.planes[0] != b.planes[0];
    return cv::mean(differs.colRange(differs.cols / 2, differs.cols))[0] / 255;
}

Image withHotPixel(Image image) {
    image.planes[0].at<std::uint16_t>(0, 0) = 65535;
    return image;
}

Image cubeAt(std::vector<int> bands, double first = 400, double step = 10) {
    Metadata metadata;
    for (int band = 0; band < 24; ++band)
        metadata.bands.push_back({.wavelength = first + step * band});
    return withBands(withMetadata(stripedCube(2), metadata), bands);
}

} // namespace

class InputsTest : public QObject {
    Q_OBJECT

private slots:
    void hiddenValuesReachNoVisiblePixel() {
        const Image source = picture(UInt8, 255);
        const ValueRange bytes = nominalRange(UInt8);
        const Filter mask{.masks = {randomMask({7, 5}, 1)}, .source = bytes, .target = bytes};
        Filter wrapping = mask;
        wrapping.border = Border::Wrap;
        Filter program = mask;
        program.program = parseFormula("median5 + 0.1 * max7");
        cv::Mat1b alpha(source.size(), 255);
        alpha.colRange(0, 20) = 0;
        alpha(30, 40) = 0;
        for (const Filter& filter : {mask, wrapping, program, classifierFor(source)}) {
            const auto visibleOutput = [&](int hidden, bool transparent,
                                           cv::Rect part = {0, 0, 64, 48}) {
                Image input{{cv::Mat(cv::max(source.planes[0], 2))},
                            transparent ? alpha : cv::Mat()};
                input.planes[0].setTo(hidden, alpha == 0);
                input = transparent ? input : withMetadata(input, {.noData = hidden});
                return Image{{applyFilter(filter, input, part).planes[0] & alpha(part)}};
            };
            QCOMPARE(sampleError(visibleOutput(0, true), visibleOutput(255, true)), 0);
            QVERIFY(sampleError(visibleOutput(0, false), visibleOutput(1, false)) <= 1);
            const cv::Rect part(18, 25, 30, 9);
            QVERIFY(sampleError(visibleOutput(0, true, part),
                                cropped(visibleOutput(0, true), part)) <= 1);
        }
    }

    void aFlatShapeStaysFlatUpToItsEdge() {
        Image logo{{cv::Mat1b(40, 40, uchar{0})}, cv::Mat1b(40, 40, uchar{0})};
        logo.planes[0]({10, 10, 20, 20}) = 200;
        logo.alpha({10, 10, 20, 20}) = 255;
        const Filter blur{.masks = {{{9, 9}, std::vector(81, 1.0 / 81)}},
                          .source = nominalRange(UInt8),
                          .target = nominalRange(UInt8)};
        QCOMPARE(
            cv::norm(applyFilter(blur, logo).planes[0], logo.planes[0], cv::NORM_INF, logo.alpha),
            0);
    }

    void isolatedGapsDoNotSpread() {
        const Image clean = picture(Float32, 1);
        Image gaps = withMetadata({{clean.planes[0].clone()}}, {.noData = NAN});
        for (int gap = 0; gap < 12; ++gap)
            gaps.planes[0].at<float>(4 * gap, 5 * gap) = NAN;
        const Filter blur{.masks = {{{7, 7}, std::vector(49, 1.0 / 49)}}};
        const Image output = applyFilter(blur, gaps);
        const cv::Mat known = pixelsWithData(gaps);
        QCOMPARE(cv::countNonZero(pixelsWithData(output) != known), 0);
        QVERIFY(cv::norm(output.planes[0], applyFilter(blur, clean).planes[0], cv::NORM_INF,
                         known) < 0.005);
        QCOMPARE(cv::countNonZero(applyFilter(classifierFor(gaps), gaps).alpha != known), 0);
    }

    void anotherScaleIsRefusedUntilItIsNamed() {
        struct Case {
            Image source;
            Image input;
            SampleRange range;
        };
        for (const auto& [source, input, range] : std::vector<Case>{
                 {picture(UInt8, 255), picture(UInt16, 4095), {0, 4095}},
                 {picture(UInt16, 65535), picture(UInt16, 4095), {0, 4095}},
                 {picture(UInt16, 65535), picture(UInt16, 255), {0, 255}},
                 {picture(UInt8, 255), withHotPixel(picture(UInt16, 4095)), {0, 4095}},
                 {withHotPixel(picture(UInt16, 4095)), picture(UInt16, 65535), {0, 65535}},
                 {picture(UInt16, 4095),
                  picture(Float32, -32768 + 4095, -32768),
                  {-32768, -32768 + 4095}},
                 {picture(UInt16, 250),
                  picture(Float32, -32768 + 250, -32768),
                  {-32768, -32768 + 255}},
                 {picture(Float32, 3, -3), picture(UInt16, 6000), {3000, 4000}},
                 {picture(Float32, 3000, -3000), picture(Float32, 3, -3), {0, 4.095}},
                 {picture(UInt16, 880), picture(UInt16, 880 * 16), {0, 65535}},
                 {picture(UInt16, 4095), picture(UInt16, 65535), {0, 65535}},
                 {picture(UInt16, 4095), picture(UInt8, 255), {0, 255}},
                 {picture(UInt8, 255), picture(Float32, 255), {0, 255}},
                 {picture(UInt8, 255), picture(Float32, 3, -3), {-3, 3}},
                 {picture(Float32, 1), picture(Float32, 255), {0, 255}},
                 {picture(Float32, 255), picture(Float32, 1), {0, 1}},
                 {picture(Float32, 255), picture(Float32, 3, -3), {-3, 3}},
                 {picture(UInt16, 65535), picture(Float32, 32767, -32768), {-32768, 32767}}}) {
            const Filter filter = classifierFor(source);
            VERIFY_CONTAINS(errorOf([&, given = input] { applyFilter(filter, given); }),
                            "--input-range");
            QVERIFY(shareThatDiffers(applyFilter(filter, input, {}, {range}),
                                     applyFilter(filter, source)) < 0.02);
        }
        QVERIFY(!applyFilter(classifierFor(picture(UInt8, 255)), picture(UInt16, 4095), {},
                             {.asIs = true})
                     .empty());
    }

    void aDarkOrFlatImageIsOnTheRightScale() {
        for (const Depth depth : {UInt8, UInt16, Float32}) {
            const double white = nominalScale(depth);
            const Filter filter = classifierFor(picture(depth, white));
            for (const auto& [high, low] : {std::pair{0.25, 0.0},
                                            {0.1, 0.0},
                                            {0.03, 0.0},
                                            {0.06, 0.055},
                                            {0.0, 0.0},
                                            {1.0, 1.0}})
                QVERIFY(!applyFilter(filter, picture(depth, high * white, low * white)).empty());
        }
    }

    void moreSpotsOrAnotherHeightAreOnTheRightScale() {
        const auto withSpots = [](int count) {
            Image image = picture(UInt16, 1500, 500);
            image.planes[0].reshape(1, 1).colRange(0, count) = 40000;
            return image;
        };
        QVERIFY(!applyFilter(classifierFor(withSpots(40)), withSpots(200)).empty());
        QVERIFY(
            !applyFilter(classifierFor(picture(Float32, 1520, 1500)), picture(Float32, 2025, 2000))
                 .empty());
    }

    void aMaskWithoutABiasTakesAnyScale() {
        const Mask mask = randomMask({3, 3}, 2);
        for (const auto& [source, input] :
             {std::pair{picture(UInt16, 60000), picture(UInt16, 4095)},
              {picture(UInt16, 3000), picture(UInt16, 20000)},
              {picture(Float32, 2500), picture(UInt16, 2500)},
              {picture(UInt16, 2500), picture(Float32, 2500)}}) {
            const Image output = applyFilter(trained(source, filtered(source, mask)), input);
            QVERIFY(cv::norm(cv::Mat1d(output.planes[0]), correlated(input.planes[0], mask),
                             cv::NORM_INF) < 3);
        }
    }

    void bandsAreMatchedByWavelength() {
        const Image cube = cubeAt({0, 1, 2, 3, 4});
        cv::Mat1b stripes(cube.size(), uchar{0});
        stripes.colRange(40, 80) = 1;
        const Filter filter = trained(cube, {{stripes}}, defaultsFor(ModelKind::Labels));
        const Image right = applyFilter(filter, cube);
        for (const Image& same : {cubeAt({4, 3, 2, 1, 0}), cubeAt({9, 2, 1, 0, 3, 4}, 0.401, 0.01)})
            QCOMPARE(shareThatDiffers(applyFilter(filter, same), right), 0);
        const Image other = cubeAt({0, 1, 2, 3, 4}, 900);
        VERIFY_CONTAINS(errorOf([&] { applyFilter(filter, other); }), "no band at 400 nm");
        QCOMPARE(shareThatDiffers(applyFilter(filter, other, {}, {.asIs = true}), right), 0);
        const Image spoilt =
            withEditedMetadata(cube, [](Metadata& own) { own.bands[1].bad = true; });
        VERIFY_CONTAINS(errorOf([&] { applyFilter(filter, spoilt); }), "reads band 2");
    }

    void unevenBandsAreToldApart() {
        const auto cubeOf = [](const std::vector<double>& wavelengths) {
            Metadata metadata;
            for (const double wavelength : wavelengths)
                metadata.bands.push_back({.wavelength = wavelength});
            return withMetadata(stripedCube(2, static_cast<int>(wavelengths.size())), metadata);
        };
        const Image known = cubeOf({490, 665, 842, 865, 1610});
        const SourceTraits traits = bandTraitsOf(known);
        QCOMPARE(metadataOf(withBandsLike(traits, cubeOf({490, 665, 865, 842, 1610}))).bands,
                 metadataOf(known).bands);
        VERIFY_CONTAINS(
            errorOf([&] { withBandsLike(traits, cubeOf({490, 665, 865, 1610, 2190})); }),
            "no band at 842 nm");
    }

    void aSharedMaskRunsOnEveryBandOfEveryPage() {
        const Filter filter{.masks = {randomMask({3, 3}, 3)}};
        const Image second = photoImage({20, 20}, Float32, 2, 2);
        const Image output =
            applyFilter(filter, stackOf({photoImage({20, 20}, Float32, 2), second}));
        QCOMPARE(output.pages(), 2);
        QVERIFY(sampleError(pagesOf(output)[1], filtered(second, filter.masks[0])) < 1e-5);
    }
};

EVOFILTER_TEST(InputsTest)

} // namespace evofilter::test

#include "inputs_test.moc"
