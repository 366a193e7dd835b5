// evofilter-cli texture.
#include "core/formats/image_file.h"
#include "core/image/metadata.h"
#include "tests/app/workspace.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"
#include "tests/support/texture_oracle.h"

namespace evofilter::test {
namespace {

const cv::Size size(40, 30);

/// Empty if the command fails.
Image mapsOf(const Image& image, const QString& flags = {}) {
    const Workspace folder;
    writeImage(folder / "in.tif", image);
    return folder.run("texture in.tif -o maps.tif " + flags).status == 0
               ? readImage(folder / "maps.tif")
               : Image();
}

} // namespace

class TextureCommandTest : public QObject {
    Q_OBJECT

private slots:
    void writesNamedBandsInTheOrderAskedFor() {
        const Georeference place{.transform = {{500, 2, 0, 900, 0, -2}}};
        const Image image = withMetadata(photoImage(size), {.georeference = place});
        const Image maps = mapsOf(image, "--window 9 --levels 256 --distance 3 --directions 45,90 "
                                         "--features entropy,Contrast,sum_average --threads 1");
        QVERIFY(metadataOf(maps).bands ==
                std::vector<Band>({{"entropy"}, {"contrast"}, {"sum-average"}}));
        QVERIFY(metadataOf(maps).georeference == place);
        const TextureValues expected = textureAt(
            image.planes[0], {2, 20}, {.window = 9, .distance = 3, .directions = {45, 90}});
        for (int band = 0; const int feature : {8, 0, 9})
            QVERIFY(std::abs(maps.planes[band++].at<float>(20, 2) - expected[feature]) < 1e-4);
    }

    void dividesTheRangeOfADeepImage() {
        Image image = photoImage(size);
        image.planes[0].at<std::uint8_t>(0, 0) = 0;
        image.planes[0].at<std::uint8_t>(0, 1) = 255;
        const Image expected = mapsOf(image, "--features all");
        QCOMPARE(expected.channels(), 16);
        Image deep{.planes = {cv::Mat1w(image.planes[0]) + 1000}};
        QCOMPARE(sampleError(mapsOf(deep, "--features all"), expected), 0);
        deep.planes = {cv::Mat1f(image.planes[0]) - 300};
        QCOMPARE(sampleError(mapsOf(deep, "--features all --range=-300,-44"), expected), 0);
        deep.planes = {cv::Mat1f(size, 1e30F)};
        QCOMPARE(sampleError(mapsOf(deep, "--features mean"), {.planes = {cv::Mat1f(size, 0)}}), 0);
    }

    void measuresLumaOrOneBand() {
        const Image colour = photoImage(size, Depth::Float32, 3);
        const auto& planes = colour.planes;
        const Image luma{.planes = {0.299 * planes[0] + 0.587 * planes[1] + 0.114 * planes[2]}};
        QVERIFY(sampleError(mapsOf(colour, "--levels 8"), mapsOf(luma, "--levels 8")) < 1e-6);
        QCOMPARE(sampleError(mapsOf(colour, "--band 2"), mapsOf({.planes = {planes[1]}})), 0);
    }

    void hasNoDataWhereTheImageHasNone() {
        Image image = photoImage(size, Depth::UInt16);
        const Image whole = mapsOf(image, "--features contrast");
        image.planes[0].at<std::uint16_t>(10, 20) = 65535;
        const Image maps = mapsOf(withMetadata(image, {.noData = 65535}), "--features contrast");
        QVERIFY(std::isnan(metadataOf(maps).noData.value_or(0)));
        const cv::Mat1f found = maps.planes[0];
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                QVERIFY(cv::Rect(17, 7, 7, 7).contains({x, y})
                            ? std::isnan(found(y, x)) == (x == 20 && y == 10)
                            : found(y, x) == whole.planes[0].at<float>(y, x));
    }

    void refuses_data() {
        const auto add = refusalTable();
        add("cube.tif -o maps.png", 2, "must end in .tif");
        add("cube.tif -o cube.tif", 2, "cube.tif");
        add("cube.tif -o maps.tif", 1, "has 5 bands. Choose one with --band");
        add("cube.tif -o maps.tif --band 6", 1, "no band 6");
        add("cube.tif -o maps.tif --band 0", 2, "1 or more");
        add("absent.png -o maps.tif", 1, "absent.png");
        add("source.png -o maps.tif --window 8", 2, "odd and from 3 to 63");
        add("source.png -o maps.tif --levels 257", 2, "from 2 to 256");
        add("source.png -o maps.tif --levels many", 2, "a whole number");
        add("source.png -o maps.tif --distance 7", 2, "from 1 to 6");
        add("source.png -o maps.tif --directions 30", 2, "0, 45, 90 or 135");
        add("source.png -o maps.tif --features idm", 2, "homogeneity");
        add("source.png -o maps.tif --features asm,asm", 2, "twice");
        add("source.png -o maps.tif --range 9,1", 2, "a low and a higher value");
    }

    void refuses() {
        QFETCH(const QString, arguments);
        QFETCH(const int, status);
        QFETCH(const QString, message);
        const Workspace folder;
        writeImage(folder / "cube.tif", photoImage(size, Depth::UInt8, 5));
        const Outcome outcome = folder.run("texture " + arguments);
        VERIFY_STATUS(outcome, status);
        VERIFY_CONTAINS(outcome.messages, message);
        QVERIFY(!std::filesystem::exists(folder / "maps.tif"));
    }
};

EVOFILTER_TEST(TextureCommandTest)

} // namespace evofilter::test

#include "texture_command_test.moc"
