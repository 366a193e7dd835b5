// NumPy, FITS, ENVI and EXR files give the right values, or are refused by name.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/formats/image_folder.h"
#include "core/image/context.h"
#include "core/image/metadata.h"
#include "tests/core/formats/file_fixtures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

#include <fitsio.h>
#include <opencv2/core.hpp>

#include <climits>

namespace evofilter::test {
namespace {

/// Two pixels by two, in two bands.
Image readEnvi(const std::string& lines, const std::string& data) {
    const ScratchFolder folder;
    writeFile(folder / "cube.hdr", "ENVI\nsamples = 2\nlines = 2\nbands = 2\ndata type = 1\n"
                                   "interleave = bsq\n" +
                                       lines);
    writeFile(folder / "cube.img", data);
    return readImage(folder / "cube.hdr");
}

} // namespace

class ScienceFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void readsNpyImages() {
        const std::string six = samples({1, 2, 3, 4, 5, 6});
        QCOMPARE(describe(readBytes(npyFile("|u1", "2, 3", six))), "3 x 2, grey, 8-bit");
        QCOMPARE(valuesOf(npyFile("|u1", "2, 3", six, true)), (Values{1, 3, 5, 2, 4, 6}));
        QCOMPARE(valuesOf(npyFile("|u1", "1, 2, 3", six)), (Values{1, 4, 2, 5, 3, 6}));
        QCOMPARE(valuesOf(npyFile("|u1", "1, 2, 3", six, true)), (Values{1, 2, 3, 4, 5, 6}));
        QCOMPARE(valuesOf(npyFile("|b1", "1, 2", samples({1, 0}))), (Values{255, 0}));
        QCOMPARE(valuesOf(npyFile(">i2", "1, 1", bigEndian(-300, 2))), Values{-300});
        VERIFY_CONTAINS(refusalOf(npyFile("|u1", "6,", six)), "its shape is (6)");

        const Image tensor = readBytes(npyFile("|u1", "3, 16, 20", std::string(960, 'x')));
        QCOMPARE(describe(tensor), "20 x 16, colour, 8-bit");
        VERIFY_CONTAINS(readingNote(tensor).c_str(), "channels x rows x columns");
    }

    void readsFits() {
        // The first row of a FITS image is its lowest.
        QCOMPARE(valuesOf(fitsImage(8, {1, 2, 2}, samples({1, 2, 3, 4}))), (Values{2, 1, 4, 3}));
        QCOMPARE(valuesOf(fitsImage(8, {1, 2}, samples({1, 2}), {{"ROWORDER", "'TOP-DOWN'"}})),
                 (Values{1, 2}));
        const std::string two = bigEndian(-32768, 2) + bigEndian(7, 2);
        const Image whole = readBytes(fitsImage(16, {2, 1}, two, {{"BZERO", "32768"}}));
        QCOMPARE(whole.depth(), Depth::UInt16);
        QCOMPARE(valuesOf(whole), (Values{0, 32775}));
        const Values scaled =
            valuesOf(fitsImage(16, {2, 1}, two, {{"BSCALE", "0.5"}, {"BLANK", "-32768"}}));
        QVERIFY(std::isnan(scaled[0]) && scaled[1] == 3.5);
        QCOMPARE(valuesOf(fitsImage(-32, {1, 1}, bigEndian(0xBFC00000, 4))), Values{-1.5});
    }

    void findsTheFirstImageOfAFits() {
        const auto extension = [](int value, const char* name = "''") {
            return fitsImage(8, {1, 1}, samples({value}),
                             {{"PCOUNT", "0"}, {"GCOUNT", "1"}, {"EXTNAME", name}, {"EXTVER", "1"}},
                             {{"XTENSION", "'IMAGE   '"}});
        };
        const Image image = readBytes(fitsImage(8, {}, "") + extension(5) + extension(6));
        QCOMPARE(valuesOf(image), Values{5});
        VERIFY_CONTAINS(readingNote(image).c_str(), "has the images [1], [2]. The first was used");
        const std::string named = fitsImage(8, {}, "", {{"EXPTIME", "60"}}) +
                                  extension(5, "'SCI'") + extension(6, "'ERR'");
        QCOMPARE(valuesOf(readBytes(named, "[err]")), Values{6});
        QCOMPARE(valuesOf(readBytes(named, "[2]")), Values{6});
        QCOMPARE(readingNote(readBytes(named, "[SCI,1]")), "");
        QVERIFY(contextOf(readBytes(named)).fitsCards.at(0).starts_with("EXPTIME"));
        VERIFY_CONTAINS(refusalOf(named, "[DQ]"), "no 'DQ' among its images: [SCI,1], [ERR,1]");
        VERIFY_CONTAINS(refusalOf(fitsImage(8, {}, "")), "holds no image");
    }

    void aFitsChecksumCountsUnlessItIsStale() {
        const ScratchFolder folder;
        writeFile(folder / "a.fits", fitsImage(8, {4, 1}, "abcd", {{"OBJECT", "'M31'"}}));
        fitsfile* file = nullptr;
        int status = 0;
        fits_open_diskfile(&file, (folder / "a.fits").c_str(), READWRITE, &status);
        fits_write_chksum(file, &status);
        QCOMPARE(fits_close_file(file, &status), 0);
        std::string bytes = readFile(folder / "a.fits");
        QCOMPARE(valuesOf(bytes).front(), 'a');
        bytes[2880] = 'z';
        VERIFY_CONTAINS(refusalOf(bytes), "checksum does not match");
        QCOMPARE(valuesOf(bytes.replace(bytes.find("M31"), 3, "M32")).front(), 'z');
    }

    void refusesACutOrOversizedFits() {
        const std::string whole = fitsImage(8, {3, 1}, "abc");
        QCOMPARE(valuesOf(whole.substr(0, 2883)), valuesOf(whole));
        for (const std::size_t size : {100, 2880, 2882})
            VERIFY_CONTAINS(refusalOf(whole.substr(0, size)), "picture': it is damaged or cut");
        VERIFY_CONTAINS(refusalOf(fitsImage(8, {90000, 90000}, "x")), "90000 x 90000 pixels");
        VERIFY_CONTAINS(refusalOf(fitsImage(8, {1, 1, 30, 30}, "x")), "900 bands");
    }

    void readsEachEnviInterleave() {
        const Values bands{1, 2, 3, 4, 5, 6, 7, 8};
        QCOMPARE(valuesOf(readEnvi("", samples({1, 2, 3, 4, 5, 6, 7, 8}))), bands);
        QCOMPARE(valuesOf(readEnvi("Interleave = BIL\r\n", samples({1, 2, 5, 6, 3, 4, 7, 8}))),
                 bands);
        QCOMPARE(valuesOf(readEnvi("interleave=bip\nheader offset = 2",
                                   "BM" + samples({1, 5, 2, 6, 3, 7, 4, 8}))),
                 bands);
        QCOMPARE(
            valuesOf(readEnvi("data type = 12\nbyte order = 1\n", std::string(15, '\0') + '\1'))
                .back(),
            1);
    }

    void readsWhatAnEnviHeaderSays() {
        const Image cube =
            readEnvi("description = {not\n bands = 9}\ndata type = 2\n"
                     "band names = {near red,\n far red}\nwavelength = {700, 750.5}\n"
                     "data ignore value = -9999\n"
                     "map info = {UTM, 1, 1, 500000, 4000000, 30, 30, 11, North, WGS-84}\n",
                     samples({-9999, 2, 3, 4, 5, 6, 7, 8}, 2));
        const Metadata& metadata = metadataOf(cube);
        QCOMPARE(metadata.bands, (std::vector<Band>{{"near red", 700}, {"far red", 750.5}}));
        QVERIFY(std::isnan(valuesOf(cube)[0]) && metadata.noData == -9999);
        QCOMPARE(metadata.georeference.transform, (std::array<double, 6>{5e5, 30, 0, 4e6, 0, -30}));
        VERIFY_CONTAINS(metadata.georeference.crs.c_str(), "UTM zone 11N");
    }

    void readsTheBadBandsAndGainsOfEnvi() {
        const Metadata metadata =
            metadataOf(readEnvi("bbl = {1, 0.0}\ndata gain values = {2, 3}\n", "12345678"));
        QCOMPARE(metadata.bands, (std::vector<Band>{{}, {.bad = true}}));
        QCOMPARE(metadata.calibration, (std::vector<Calibration>{{2}, {3}}));
    }

    void comparesWithNoDataBeforeRounding() {
        const Image cube = readEnvi("data type = 3\ndata ignore value = 2147483647\n",
                                    samples({INT_MAX, INT_MAX - 1, 0, 0, 0, 0, 0, 0}, 4));
        QVERIFY(std::isnan(valuesOf(cube)[0]));
        QVERIFY(std::abs(valuesOf(cube)[1] - INT_MAX) < 200);

        const std::string tiff = tiffStack(
            {{Tag::Width, {2}}, {Tag::Height, {1}}, {Tag::Bits, {32}}, {Tag::Photometric, {1}}},
            {{static_cast<Tag>(42113), "16777216"}}, {samples({1 << 24, (1 << 24) + 1}, 4)});
        QVERIFY(std::isnan(valuesOf(tiff)[0]));
        QVERIFY(std::abs(valuesOf(tiff)[1] - (1 << 24)) <= 2);
    }

    void readsPackedFits() {
        const ScratchFolder folder;
        std::vector<float> values(64 * 64);
        cv::RNG(1).fill(values, cv::RNG::NORMAL, 1000, 30);
        values[70] = NAN;
        for (const char* name : {"tiles.fits[compress]", "whole.fits.gz"}) {
            fitsfile* file = nullptr;
            int status = 0;
            std::array<long, 2> axes{64, 64};
            float blank = -1;
            std::vector<float> stored = values;
            stored[70] = blank;
            fits_create_file(&file, (folder / name).c_str(), &status);
            fits_create_img(file, FLOAT_IMG, 2, axes.data(), &status);
            fits_write_imgnull(file, TFLOAT, 1, std::ssize(stored), stored.data(), &blank, &status);
            QCOMPARE(fits_close_file(file, &status), 0);
        }
        for (const std::string& name : imagesIn(folder.path()).images) {
            const cv::Mat1f plane = readImage(name).planes[0];
            QVERIFY(std::isnan(plane(62, 6)));
            QCOMPARE(cv::countNonZero(plane > 0), 64 * 64 - 1);
            QVERIFY(std::abs(plane(63, 0) - values[0]) < 8);
        }
        QCOMPARE(imagesIn(folder.path()).images.size(), 2U);
        std::string packed = readFile(folder / "whole.fits.gz");
        packed[packed.size() / 2] ^= 1;
        VERIFY_CONTAINS(refusalOf(packed), "damaged");
    }

    void refusesABadEnviCube() {
        const auto refusal = [](const std::string& lines, const std::string& data = "12345678") {
            return errorOf([&] { readEnvi(lines, data); });
        };
        VERIFY_CONTAINS(refusal("", "1234567"), "cube.hdr': it is damaged or cut short");
        VERIFY_CONTAINS(refusal("header offset = 1"), "cut short");
        VERIFY_CONTAINS(refusal("wavelength = {1, "), "cut short");
        VERIFY_CONTAINS(refusal("bands = 513"), "limit is 512");
        VERIFY_CONTAINS(refusal("samples = 9000\nlines = 9000\nbands = 500"), "million samples");
        VERIFY_CONTAINS(refusal("lines = -2"), "whole number for 'lines'");
        VERIFY_CONTAINS(refusal("data type = 6"), "data type is 6");
        VERIFY_CONTAINS(refusal("interleave = none"), "bsq, bil or bip");
    }

    void findsAnEnviCubeByEitherFile() {
        for (const auto& [header, data] : {std::pair{"a.hdr", "a.img"},
                                           {"a.hdr", "a"},
                                           {"a.cube.hdr", "a.cube"},
                                           {"a.hdr", "a.pix"},
                                           {"A.HDR", "A.DAT"}}) {
            const ScratchFolder folder;
            writeFile(folder / header, "ENVI\nsamples = 2\nlines = 1\nbands = 1\ndata type = 1\n");
            VERIFY_CONTAINS(errorOf([&, name = header] { readImage(folder / name); }),
                            "is missing");
            writeFile(folder / data, "BM");
            writeFile(folder / "a.mat", "something else");
            QCOMPARE(valuesOf(readImage(folder / header)), (Values{'B', 'M'}));
            QCOMPARE(valuesOf(readImage(folder / data)), (Values{'B', 'M'}));
            QCOMPARE(imagesIn(folder.path()).images, std::vector{(folder / data).string()});
        }
    }

    void readsExrChannels() {
        QCOMPARE(valuesOf(exrFile({{"R", -1}, {"G", 2}, {"B", 300}})), (Values{-1, 2, 300}));
        QCOMPARE(valuesOf(exrFile({{"Y", 0.25}, {"A", 0.5}})), (Values{0.5, 0.5}));
        QCOMPARE(valuesOf(exrFile({{"Z", 40}})), Values{40});
        const std::string layered =
            exrFile({{"main.R", 1}, {"main.G", 2}, {"main.B", 3}, {"depth.Z", 4}});
        QCOMPARE(valuesOf(layered), (Values{1, 2, 3}));
        VERIFY_CONTAINS(readingNote(readBytes(layered)).c_str(), "has the layers [main], [depth]");
        QCOMPARE(valuesOf(readBytes(layered, "[depth]")), Values{4});
    }

    void refusesACutOrOversizedExr() {
        const std::string whole = exrFile({{"Y", 1}});
        for (std::size_t size = 4; size < whole.size(); ++size)
            VERIFY_CONTAINS(refusalOf(whole.substr(0, size)), "picture': it is damaged or cut");
        VERIFY_CONTAINS(refusalOf(exrFile({{"Y", 1}}, 1 << 29)), "limit is 268 megapixels");
    }

    void readsAWorldFile() {
        const ScratchFolder folder;
        writeImage(folder / "map.png", noiseImage({2, 2}, 1, Depth::UInt8));
        writeFile(folder / "map.pgw", "2\r\n0\r\n0\r\n-2\r\n101\r\n499\r\n");
        QCOMPARE(metadataOf(readImage(folder / "map.png")).georeference.transform,
                 (std::array<double, 6>{100, 2, 0, 500, 0, -2}));
    }
};

EVOFILTER_TEST(ScienceFormatsTest)

} // namespace evofilter::test

#include "science_formats_test.moc"
