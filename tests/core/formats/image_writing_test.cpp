// An image is written exactly, or converted with a note, or refused.
#include "core/formats/image_file.h"
#include "core/image/metadata.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <opencv2/imgcodecs.hpp>

namespace evofilter::test {
namespace {

struct Written {
    Image image;
    QString notes;
};

Written writtenAs(const std::string& extension, const Image& image) {
    const ScratchFolder folder;
    const auto path = folder / ("my imagé." + extension);
    QString notes;
    for (const std::string& note : writeImage(path, image))
        notes += QString::fromStdString(note);
    return {readImage(path), notes};
}

} // namespace

class ImageWritingTest : public QObject {
    Q_OBJECT

private slots:
    void roundTrips_data() {
        QTest::addColumn<QString>("extension");
        QTest::addColumn<int>("channels");
        QTest::addColumn<Depth>("depth");
        QTest::addColumn<bool>("alpha");
        const auto rows = [](const char* extension, const std::vector<int>& channelCounts,
                             const std::vector<Depth>& depths, bool holdsAlpha) {
            for (const int channels : channelCounts)
                for (const Depth depth : depths)
                    for (int alpha = 0; alpha <= int{holdsAlpha}; ++alpha)
                        QTest::addRow("%s %d+%d depth %d", extension, channels, alpha,
                                      static_cast<int>(depth))
                            << extension << channels << depth << (alpha == 1);
        };
        using enum Depth;
        rows("TIF", {1, 2, 3, 4, 7}, {UInt8, UInt16, Float32}, true);
        rows("PNG", {1, 3}, {UInt8, UInt16}, true);
        rows("npy", {1, 2, 3, 7}, {UInt8, UInt16, Float32}, false);
        rows("NPY", {3}, {UInt8}, true);
        rows("exr", {1, 3}, {Float32}, false);
        rows("webp", {3}, {UInt8}, true);
        rows("bmp", {1, 3}, {UInt8}, false);
        rows("pnm", {1, 3}, {UInt8, UInt16}, false);
        rows("pgm", {1}, {UInt8, UInt16}, false);
        rows("ppm", {3}, {UInt8, UInt16}, false);
        rows("pfm", {1, 3}, {Float32}, false);
    }

    void roundTrips() {
        QFETCH(QString, extension);
        QFETCH(int, channels);
        QFETCH(Depth, depth);
        QFETCH(bool, alpha);
        const Image image = noiseImage({37, 23}, channels, depth, alpha);
        const Written written = writtenAs(extension.toStdString(), image);
        QCOMPARE(largestDifference(written.image, image), 0);
        QCOMPARE(written.notes, "");
    }

    void everyExtensionKeepsAFlatGrey() {
        for (const std::string& extension : imageExtensions()) {
            const Image image = writtenAs(extension, {.planes = {cv::Mat1b(9, 9, 51)}}).image;
            QVERIFY(std::abs(cv::mean(image.planes.back())[0] / nominalScale(image.depth()) - 0.2) <
                    1e-6);
        }
    }

    void anotherReaderAgreesOnTiff() {
        const ScratchFolder folder;
        const Image image = noiseImage({37, 23}, 3, Depth::Float32);
        writeImage(folder / "a.tif", image);
        Image seen;
        cv::split(cv::imread(folder / "a.tif", cv::IMREAD_UNCHANGED), seen.planes);
        std::ranges::reverse(seen.planes);
        QCOMPARE(largestDifference(seen, image), 0);
    }

    void exrKeepsAlpha() {
        const Image image = noiseImage({37, 23}, 3, Depth::Float32, true);
        QVERIFY(largestDifference(writtenAs("exr", image).image, image) < 2e-4);
    }

    void keepsTwelveBits() {
        const Image image =
            withMetadata({.planes = {cv::Mat1w({1, 3}, {0, 819, 4095})}}, {.declaredWhite = 4095});
        for (const std::string extension : {"tif", "pgm", "png"}) {
            const Written written = writtenAs(extension, image);
            QCOMPARE(largestDifference(written.image, image), 0);
            QCOMPARE(whiteOf(written.image), extension == "png" ? 65535 : 4095);
            QCOMPARE(written.notes.contains("0 to 4095 were kept"), extension == "png");
        }
        QCOMPARE(largestDifference(writtenAs("bmp", image).image,
                                   {.planes = {cv::Mat1b({1, 3}, {0, 51, 255})}}),
                 0);
    }

    void tiffKeepsNamedBands() {
        for (const int count : {1, 3, 4, 512}) {
            Metadata metadata{.wavelengthUnit = "nm"};
            for (int band = 0; band < count; ++band)
                metadata.bands.push_back({fmt::format("<é & {}>", band), 400.25 + band});
            const Image image = withMetadata(noiseImage({9, 5}, count, Depth::Float32), metadata);
            const Image read = writtenAs("tif", image).image;
            QCOMPARE(largestDifference(read, image), 0);
            QCOMPARE(metadataOf(read).bands, metadata.bands);
            QCOMPARE(metadataOf(read).wavelengthUnit, "nm");
        }
    }

    void tiffOfManyStripsRoundTrips() {
        for (const int bands : {3, 5}) {
            const Image image = noiseImage({1030, 1100}, bands, Depth::UInt16);
            QCOMPARE(largestDifference(writtenAs("tif", image).image, image), 0);
        }
    }

    void tiffKeepsGeoreferencing() {
        const Georeference mapped{.transform = {{5e5, 30, 1, 4e6, 2, -30}}};
        const Georeference pinned{.controlPoints = {{{0, 0}, {10, 50, 0}}, {{8, 1}, {11, 51, 3}}}};
        for (const Georeference& place : {mapped, pinned}) {
            const Image image = withMetadata(noiseImage({9, 5}, 1, Depth::UInt8),
                                             {.georeference = place, .noData = 255});
            const Written written = writtenAs("tif", image);
            QCOMPARE(metadataOf(written.image).georeference, place);
            QCOMPARE(metadataOf(written.image).noData, 255);
            QCOMPARE(written.notes, "");
            VERIFY_CONTAINS(writtenAs("png", image).notes,
                            "PNG file cannot hold the georeferencing");
            VERIFY_CONTAINS(writtenAs("png", image).notes, "255 means no data");
        }
    }

    void noDataIsStoredAsTheFormatHasIt() {
        const ScratchFolder folder;
        writeImage(folder / "a.tif",
                   withMetadata({.planes = {cv::Mat1f({1, 2}, {NAN, -9999})}}, {.noData = -9999}));
        const cv::Mat1f stored = cv::imread(folder / "a.tif", cv::IMREAD_UNCHANGED);
        QCOMPARE(stored(0), -9999.0F);
        QVERIFY(stored(1) != -9999 && std::abs(stored(1) + 9999) < 0.02);
        QVERIFY(std::isnan(readImage(folder / "a.tif").planes[0].at<float>(0)));

        const Image whole = withMetadata({.planes = {cv::Mat1b({1, 2}, {0, 255})}}, {.noData = 0});
        const cv::Mat1f floats = writtenAs("pfm", whole).image.planes[0];
        QVERIFY(std::isnan(floats(0)) && floats(1) == 1);
    }

    void scalesToTheFormatsDepth() {
        const Written shallow =
            writtenAs("bmp", {.planes = {cv::Mat1w({1, 3}, {0, 25700, 65535})}});
        QCOMPARE(largestDifference(shallow.image, {.planes = {cv::Mat1b({1, 3}, {0, 100, 255})}}),
                 0);
        VERIFY_CONTAINS(shallow.notes, "0 to 65535 were scaled to 0 to 255");
        const Written whole = writtenAs("png", {.planes = {cv::Mat1f({1, 3}, {0, 0.2F, 1})}});
        QCOMPARE(largestDifference(whole.image, {.planes = {cv::Mat1w({1, 3}, {0, 13107, 65535})}}),
                 0);
        VERIFY_CONTAINS(whole.notes, "0 to 1 were scaled to 0 to 65535");
    }

    void saysWhatJpegLoses() {
        const Written written = writtenAs("jpg", noiseImage({8, 8}, 3, Depth::UInt8, true));
        VERIFY_CONTAINS(written.notes, "Transparency was dropped");
        VERIFY_CONTAINS(written.notes, "JPEG changes values");
    }

    void refusesWhatWouldBeWrong() {
        const ScratchFolder folder;
        const auto refusal = [&](const char* name, const Image& image) {
            return errorOf([&] { writeImage(folder / name, image); });
        };
        for (const float value : {-0.5F, 200.0F, std::nanf("")})
            VERIFY_CONTAINS(refusal("a.png", {.planes = {cv::Mat1f({1, 2}, {0, value})}}),
                            "at x 1, y 0. Save it as TIFF");
        const Image colour = noiseImage({2, 2}, 3, Depth::UInt8);
        VERIFY_CONTAINS(refusal("a.pgm", colour), "a.pgm': PGM holds only grey");
        VERIFY_CONTAINS(refusal("a.gif", colour), "a.gif': its extension must be png, jpg");
        VERIFY_CONTAINS(refusal("a.webp", noiseImage({20000, 1}, 1, Depth::UInt8)), "16383 pixels");
        VERIFY_CONTAINS(refusal("a.png", noiseImage({2, 2}, 4, Depth::UInt8)),
                        "cannot hold 4 bands");
        VERIFY_CONTAINS(refusal("a.gif", colour), "its extension must be");
        QCOMPARE(folder.entries(), 0);
    }
};

EVOFILTER_TEST(ImageWritingTest)

} // namespace evofilter::test

#include "image_writing_test.moc"
