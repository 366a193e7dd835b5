// NumPy, FITS, ENVI and EXR files give the right values, or are refused by name.
#include "core/base/files.h"
#include "core/image/image_file.h"
#include "core/image/image_folder.h"
#include "core/image/metadata.h"
#include "tests/core/image/file_fixtures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

using Cards = std::vector<std::pair<std::string, std::string>>;

std::string fitsImage(int bits, const std::vector<int>& axes, const std::string& data,
                      const Cards& more = {}, Cards cards = {{"SIMPLE", "T"}}) {
    cards.emplace_back("BITPIX", std::to_string(bits));
    cards.emplace_back("NAXIS", std::to_string(axes.size()));
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        cards.emplace_back("NAXIS" + std::to_string(axis + 1), std::to_string(axes[axis]));
    cards.insert(cards.end(), more.begin(), more.end());
    return fitsUnit(cards, data);
}

/// Two pixels by two, in two bands.
Image readEnvi(const std::string& lines, const std::string& data) {
    const ScratchFolder folder;
    writeFile(folder / "cube.hdr", "ENVI\nsamples = 2\nlines = 2\nbands = 2\ndata type = 1\n"
                                   "interleave = bsq\n" +
                                       lines);
    writeFile(folder / "cube.img", data);
    return readImage(folder / "cube.hdr");
}

/// One uncompressed pixel, with a 32-bit float for each channel, in order of name.
std::string exrFile(const std::map<std::string, float>& channels, int width = 1) {
    const auto attribute = [](const std::string& name, const char* type, const std::string& value) {
        return name + '\0' + type + '\0' + littleEndian(value.size(), 4) + value;
    };
    std::string list;
    std::string pixel;
    for (const auto& [name, value] : channels) {
        list += name + '\0' + samples({2, 0, 1, 1}, 4);
        pixel += littleEndian(std::bit_cast<std::uint32_t>(value), 4);
    }
    const std::string header =
        "v/1\x01" + littleEndian(2, 4) + attribute("channels", "chlist", list + '\0') +
        attribute("compression", "compression", samples({0})) +
        attribute("dataWindow", "box2i", samples({5, 7, 4 + width, 7}, 4)) + '\0';
    return header + samples({static_cast<int>(header.size()) + 8, 0, 7}, 4) +
           littleEndian(pixel.size(), 4) + pixel;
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
        const auto extension = [](int value) {
            return fitsImage(8, {1, 1}, samples({value}), {{"PCOUNT", "0"}, {"GCOUNT", "1"}},
                             {{"XTENSION", "'IMAGE   '"}});
        };
        const Image image = readBytes(fitsImage(8, {}, "") + extension(5) + extension(6));
        QCOMPARE(valuesOf(image), Values{5});
        VERIFY_CONTAINS(readingNote(image).c_str(), "has 2 images; the first was used");
        VERIFY_CONTAINS(refusalOf(fitsImage(8, {}, "")), "holds no image");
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
                                           {"A.HDR", "A.DAT"}}) {
            const ScratchFolder folder;
            writeFile(folder / header, "ENVI\nsamples = 2\nlines = 1\nbands = 1\ndata type = 1\n");
            VERIFY_CONTAINS(errorOf([&, name = header] { readImage(folder / name); }),
                            "is missing");
            writeFile(folder / data, "BM");
            QCOMPARE(valuesOf(readImage(folder / header)), (Values{'B', 'M'}));
            QCOMPARE(valuesOf(readImage(folder / data)), (Values{'B', 'M'}));
            QCOMPARE(imagesIn(folder.path()).images, std::vector{(folder / data).string()});
        }
    }

    void readsExrChannels() {
        QCOMPARE(valuesOf(exrFile({{"R", -1}, {"G", 2}, {"B", 300}})), (Values{-1, 2, 300}));
        QCOMPARE(valuesOf(exrFile({{"Y", 0.25}, {"A", 0.5}})), (Values{0.5, 0.5}));
        QCOMPARE(valuesOf(exrFile({{"Z", 40}})), Values{40});
        const Image layered =
            readBytes(exrFile({{"main.R", 1}, {"main.G", 2}, {"main.B", 3}, {"depth.Z", 4}}));
        QCOMPARE(valuesOf(layered), (Values{1, 2, 3}));
        VERIFY_CONTAINS(readingNote(layered).c_str(), "main.R, main.G, main.B were used");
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
