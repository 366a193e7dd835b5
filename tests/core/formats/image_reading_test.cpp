// Each kind of file gives the right pixels, or is refused by name.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/image/metadata.h"
#include "core/image/pages.h"
#include "tests/core/formats/file_fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <opencv2/imgcodecs.hpp>

namespace evofilter::test {
namespace {

using enum Tag;

/// Where a chunk can go in a PNG: after the signature and the header.
constexpr std::size_t afterPngHeader = 33;

std::string encoded(const std::string& extension, const cv::Mat& pixels,
                    const std::vector<int>& options = {}) {
    std::vector<uchar> bytes;
    cv::imencode(extension, pixels, bytes, options);
    return {bytes.begin(), bytes.end()};
}

cv::Mat greyNoise() {
    return noiseImage({61, 40}, 1, Depth::UInt8).planes[0];
}

std::string withExif(std::string jpeg, const std::string& exif) {
    return jpeg.insert(2, "\xFF\xE1" + bigEndian(exif.size() + 8, 2) + "Exif" + bigEndian(0, 2) +
                              exif);
}

} // namespace

class ImageReadingTest : public QObject {
    Q_OBJECT

private slots:
    void planesAreRedGreenBlue() {
        const cv::Mat3b blueGreenRed(1, 1, cv::Vec3b(30, 20, 10));
        for (const char* extension : {".png", ".tif", ".bmp", ".webp", ".ppm", ".pfm"})
            QCOMPARE(valuesOf(encoded(extension, blueGreenRed)), (Values{10, 20, 30}));
        QVERIFY(cv::norm(valuesOf(encoded(".jpg", blueGreenRed)), Values{10, 20, 30}) < 3);
        for (const char* extension : {".png", ".tif", ".webp"})
            QCOMPARE(valuesOf(encoded(extension, cv::Mat4b(1, 1, cv::Vec4b(30, 20, 10, 40)))),
                     (Values{10, 20, 30, 40}));
    }

    void turnsUprightAsOpenCvDoes() {
        for (int orientation = 1; orientation <= 8; ++orientation) {
            const std::string exif = tiffFile({{Orientation, {orientation}}});
            const std::string jpeg = withExif(encoded(".jpg", greyNoise()), exif);
            const Image expected{
                .planes = {cv::imdecode(std::vector<uchar>(jpeg.begin(), jpeg.end()),
                                        cv::IMREAD_GRAYSCALE)}};
            QCOMPARE(expected.size().width, orientation > 4 ? 40 : 61);
            QCOMPARE(largestDifference(readBytes(jpeg), expected), 0);
        }
    }

    void turnsPngAndTiffUpright() {
        const cv::Mat1b pixels({2, 2}, {1, 2, 3, 4});
        const Values clockwise{3, 1, 4, 2};
        const std::string exif = pngChunk("eXIf", tiffFile({{Orientation, {6}}}));
        QCOMPARE(valuesOf(encoded(".png", pixels).insert(afterPngHeader, exif)), clockwise);
        QCOMPARE(
            valuesOf(tiffFile(
                {{Width, {2}}, {Height, {2}}, {Bits, {8}}, {Photometric, {1}}, {Orientation, {6}}},
                {samples({1, 2, 3, 4})})),
            clockwise);
    }

    void readsTiffVariants() {
        const auto twoPixels = [](std::map<Tag, std::vector<int>> tags,
                                  const std::vector<std::string>& strips) {
            tags.insert({{Width, {2}}, {Height, {1}}, {Photometric, {1}}});
            return valuesOf(tiffFile(tags, strips));
        };
        QCOMPARE(
            twoPixels({{Bits, {16, 16, 16}}, {Photometric, {2}}, {Samples, {3}}, {Planar, {2}}},
                      {samples({1, 2}, 2), samples({300, 400}, 2), samples({5, 60000}, 2)}),
            (Values{1, 2, 300, 400, 5, 60000}));
        QCOMPARE(twoPixels({{Bits, {16}}, {SampleFormat, {2}}}, {samples({-5, 900}, 2)}),
                 (Values{-5, 900}));
        QCOMPARE(twoPixels({{Bits, {16}}, {Photometric, {0}}}, {samples({0, 35}, 2)}),
                 (Values{65535, 65500}));
        QCOMPARE(twoPixels({{Bits, {1}}}, {"\x80"}), (Values{255, 0}));
        QCOMPARE(twoPixels({{Bits, {1}}, {Photometric, {0}}}, {"\x80"}), (Values{0, 255}));
        QCOMPARE(twoPixels({{Bits, {4}}}, {"\xF1"}), (Values{255, 17}));
        QCOMPARE(twoPixels({{Bits, {12}}}, {"\xFF\xF0\x01"}), (Values{4095, 1}));
        QCOMPARE(twoPixels({{Bits, {8}}, {SampleFormat, {2}}}, {samples({-128, 127})}),
                 (Values{-128, 127}));
        QCOMPARE(twoPixels({{Bits, {16, 16, 16, 16}}, {Samples, {4}}, {Photometric, {5}}},
                           {samples({65535, 535, 0, 0, 0, 0, 0, 65535}, 2)}),
                 (Values{0, 0, 65000, 0, 65535, 0}));
        QCOMPARE(
            twoPixels(
                {{Bits, {8, 8, 8, 8, 8}}, {Samples, {5}}, {Photometric, {5}}, {ExtraSamples, {2}}},
                {samples({255, 0, 0, 0, 7, 0, 0, 0, 255, 9})}),
            (Values{0, 0, 255, 0, 255, 0, 7, 9}));
        QCOMPARE(twoPixels({{Bits, {8, 8}}, {Samples, {2}}}, {samples({1, 2, 3, 4})}),
                 (Values{1, 3, 2, 4}));
        QCOMPARE(twoPixels({{Bits, {1}}, {Photometric, {3}}, {Palette, {65535, 0, 0, 0, 0, 65535}}},
                           {"\x40"}),
                 (Values{255, 0, 0, 0, 0, 255}));
        const std::string greyAndAlpha = samples({10, 51, 0, 0});
        QCOMPARE(twoPixels({{Bits, {8, 8}}, {Samples, {2}}, {ExtraSamples, {2}}}, {greyAndAlpha}),
                 (Values{10, 0, 51, 0}));
        QCOMPARE(twoPixels({{Bits, {8, 8}}, {Samples, {2}}, {ExtraSamples, {1}}}, {greyAndAlpha}),
                 (Values{50, 0, 51, 0}));
        QCOMPARE(twoPixels({{Bits, {8, 8, 8, 8}}, {Samples, {4}}, {Photometric, {5}}},
                           {samples({255, 0, 0, 0, 0, 0, 0, 255})}),
                 (Values{0, 0, 255, 0, 255, 0}));
    }

    void readsATransparentGreyLevel() {
        const std::string png = encoded(".png", cv::Mat1b({1, 2}, {7, 9}));
        QCOMPARE(
            valuesOf(std::string(png).insert(afterPngHeader, pngChunk("tRNS", bigEndian(9, 2)))),
            (Values{7, 9, 255, 0}));
    }

    void readsBmpVariants() {
        const std::string pixel = samples({30, 20, 10, 0});
        QCOMPARE(valuesOf(bmpFile(1, 32, {}, pixel)), (Values{10, 20, 30}));
        QCOMPARE(valuesOf(bmpFile(1, 32, {0xFF0000, 0xFF00, 0xFF}, pixel)), (Values{10, 20, 30}));
        QCOMPARE(valuesOf(bmpFile(1, 32, {0xFF0000, 0xFF00, 0xFF, 0xFF << 24}, pixel)),
                 (Values{10, 20, 30, 0}));
        QCOMPARE(valuesOf(bmpFile(1, 16, {0xF800, 0x7E0, 0x1F}, samples({0xFFE0, 0}, 2))),
                 (Values{255, 255, 0}));
        QCOMPARE(valuesOf(bmpFile(1, 32, {0xFF, 0xFF00, 0xFF0000}, pixel)), (Values{30, 20, 10}));
        QCOMPARE(valuesOf(bmpFile(1, 32, {0x3FF00000, 0xFFC00, 0x3FF}, samples({0x3FF00001}, 4))),
                 (Values{65535, 0, 64}));
    }

    void readsBmpRuns() {
        // Three of colour 1, then colours 0, 1 and 0 one by one, then the end.
        std::string bmp =
            bmpFile(6, 8, {0x050505, 0x090909}, samples({3, 1, 0, 3, 0, 1, 0, 0, 0, 1}));
        bmp[30] = 1;  // run lengths
        bmp[34] = 10; // their bytes
        bmp[46] = 2;  // colours
        QCOMPARE(valuesOf(bmp), (Values{9, 9, 9, 5, 9, 5}));
        VERIFY_CONTAINS(refusalOf(bmp.substr(0, bmp.size() - 4)), "cut short");
    }

    void readsEveryPage() {
        const ScratchFolder folder;
        cv::imwrite(folder / "a.tif",
                    std::vector<cv::Mat>{cv::Mat1b(1, 1, 7), greyNoise(), greyNoise()});
        const std::vector<Image> pages = pagesOf(readImage(folder / "a.tif"));
        QCOMPARE(pages.size(), 3U);
        QCOMPARE(valuesOf(pages[0]), Values{7});
        QCOMPARE(largestDifference(pages[2], {{greyNoise()}}), 0);
        QCOMPARE(largestDifference(readImage(folder / "a.tif[page=2]"), {{greyNoise()}}), 0);
        VERIFY_CONTAINS(errorOf([&] { readImage(folder / "a.tif[page=4]"); }), "no page 4, only 3");
        VERIFY_CONTAINS(errorOf([&] { readImage(folder / "a.tif[slice=4]"); }), "none of page=N");
        VERIFY_CONTAINS(refusalOf(readFile(folder / "a.tif").substr(0, 1000)), "cut short");
    }

    void refusesWhatFailsItsChecksum() {
        const ScratchFolder folder;
        const Image image = photoImage({128, 128});
        for (const char* name : {"a.tif", "a.png", "a.exr"}) {
            writeImage(folder / name, image);
            const std::string whole = readFile(folder / name);
            for (std::size_t at = whole.size() / 2; at < whole.size() * 3 / 4;
                 at += whole.size() / 40)
                VERIFY_CONTAINS(refusalOf(std::string(whole).replace(at, 300, 300, '\0')),
                                "damaged");
        }
    }

    void tellsAJpegsPaddingFromDataThatIsLeftOver() {
        const std::string jpeg = encoded(".jpg", greyNoise());
        QCOMPARE(valuesOf(std::string(jpeg).insert(jpeg.size() - 2, 100, '\0')), valuesOf(jpeg));
        VERIFY_CONTAINS(refusalOf(std::string(jpeg).insert(jpeg.size() - 2, 100, 'x')), "damaged");
    }

    void heedsTheWhiteOfAPnm() {
        QCOMPARE(valuesOf("P2\n2 1\n15\n15 1\n"), (Values{255, 17}));
        QCOMPARE(valuesOf("P5\n# a comment\n2 1\n15\n\x0F\x01"), (Values{255, 17}));
        QCOMPARE(valuesOf("P2\n2 1\n4095\n4095 1\n"), (Values{4095, 1}));
        QCOMPARE(valuesOf("P5 2 1 4095\n" + bigEndian(4095, 2) + bigEndian(1, 2)),
                 (Values{4095, 1}));
        QCOMPARE(whiteOf(readBytes("P2 1 1 4095 7")), 4095);
        VERIFY_CONTAINS(refusalOf("P2 1 1 15 16"), "above its maximum of 15");
        QCOMPARE(valuesOf("P5\r\n2 1\r\n255\r\n\x05\x06"), (Values{5, 6}));
        QCOMPARE(valuesOf("P4\n2 1\n\x80"), (Values{0, 255}));
        QCOMPARE(valuesOf("P1\n2 1\n1 0\n"), (Values{0, 255}));
    }

    void refusesAFileThatIsCutShort() {
        std::vector files{
            tiffFile({{Width, {64}}, {Height, {64}}, {Bits, {8}}, {Photometric, {1}}},
                     {std::string(4096, 'x')}),
            encoded(".jpg", greyNoise(),
                    {cv::IMWRITE_JPEG_PROGRESSIVE, 1, cv::IMWRITE_JPEG_RST_INTERVAL, 2}),
            // The thumbnail's end must not be taken for the picture's.
            withExif(encoded(".jpg", greyNoise()), encoded(".jpg", cv::Mat1b(8, 8, 1)))};
        for (const char* extension : {".png", ".jpg", ".tif", ".bmp", ".webp", ".pgm", ".pfm"})
            files.push_back(encoded(extension, greyNoise()));
        for (const std::string& whole : files) {
            QVERIFY(!readBytes(whole).empty());
            for (const std::size_t size : {std::size_t{14}, whole.size() / 2, whole.size() - 20})
                VERIFY_CONTAINS(refusalOf(whole.substr(0, size)),
                                "picture': it is damaged or cut short");
        }
    }

    void refusesATiffThatLostItsPalette() {
        std::string tiff = tiffFile({{Width, {1}},
                                     {Height, {1}},
                                     {Bits, {1}},
                                     {Photometric, {3}},
                                     {Palette, {65535, 0, 0, 0, 0, 65535}}},
                                    {"\x80"});
        const std::string entry = samples({static_cast<int>(Palette), 3, 6, 0}, 2);
        tiff.replace(tiff.find(entry) + entry.size(), 4, littleEndian(tiff.size() - 4, 4));
        VERIFY_CONTAINS(refusalOf(tiff), "cut short");
    }

    void passesOverATiffTagWithAWrongValue() {
        QCOMPARE(
            valuesOf(tiffFile(
                {{Width, {1}}, {Height, {1}}, {Bits, {8}}, {Photometric, {1}}, {Orientation, {0}}},
                {"\x07"})),
            Values{7});
    }

    void refusesAJpegWithAPieceMissing() {
        std::string jpeg = encoded(".jpg", greyNoise());
        VERIFY_CONTAINS(refusalOf(jpeg.erase(jpeg.size() / 2, 500)), "damaged");
    }

    void readsAJpegWithDataAfterIt() {
        const std::string jpeg = encoded(".jpg", greyNoise());
        QCOMPARE(valuesOf(jpeg + "a phone's video"), valuesOf(jpeg));
    }

    void refusesWhatIsBeyondTheLimits() {
        VERIFY_CONTAINS(refusalOf("P5\n20000 20000\n255\n"), "20000 x 20000 pixels");
        VERIFY_CONTAINS(
            refusalOf(encoded(".png", greyNoise()).replace(16, 4, bigEndian(1 << 30, 4))),
            "limit is 268 megapixels");
        VERIFY_CONTAINS(
            refusalOf(tiffFile(
                {{Width, {60000}}, {Height, {60000}}, {Bits, {8}}, {Photometric, {1}}}, {"x"})),
            "60000 x 60000 pixels");
        VERIFY_CONTAINS(
            refusalOf(tiffFile(
                {{Width, {1}}, {Height, {1}}, {Bits, {8}}, {Photometric, {1}}, {Samples, {513}}},
                {std::string(513, 'x')})),
            "513 bands, and the limit is 512");
        VERIFY_CONTAINS(refusalOf(bmpFile(1 << 30, 24, {}, "")), "limit is 268 megapixels");
    }

    void refusesWhatIsNoImage() {
        VERIFY_CONTAINS(refusalOf(""), "picture': it is empty");
        VERIFY_CONTAINS(refusalOf("<html>"), "picture': it is not a PNG, JPEG");
    }
};

EVOFILTER_TEST(ImageReadingTest)

} // namespace evofilter::test

#include "image_reading_test.moc"
