// An output keeps what its input's file said, or one sentence names what it cannot.
#include "core/apply/apply.h"
#include "core/base/files.h"
#include "core/filter/bare_mask.h"
#include "core/formats/image_file.h"
#include "core/formats/tiff_tags.h"
#include "core/image/context.h"
#include "core/image/metadata.h"
#include "core/image/patch.h"
#include "tests/core/formats/file_fixtures.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

const Filter identity{.masks = {{.weights = {1}}}, .source = anyRange, .target = anyRange};

struct Written {
    std::string bytes;
    std::vector<std::string> notes;
};

Written written(const Image& image, const std::string& extension) {
    const ScratchFolder folder;
    const std::vector<std::string> notes = writeImage(folder / ("a." + extension), image);
    return {readFile(folder / ("a." + extension)), notes};
}

Written through(const Image& image, const std::string& extension, const Filter& filter = identity) {
    return written(applyFilter(filter, image), extension);
}

/// A header that is all there is of it.
std::shared_ptr<const std::string> profileFor(const std::string& space) {
    return std::make_shared<const std::string>((bigEndian(132, 4) + std::string(8, '\0') + "mntr" +
                                                space + "XYZ " + std::string(12, '\0') + "acsp") +
                                               std::string(92, '\0'));
}

/// Six by four pixels, which a camera held on its side has taken.
std::string photoOnItsSide() {
    const std::string exif = tiffStack({{Tag::Orientation, {6}}}, {{Tag::Make, "Pinhole"}}, {""});
    return written(photoImage({6, 4}, Depth::UInt8, 3), "png")
        .bytes.insert(33, pngChunk("eXIf", exif));
}

bool has(const std::string& bytes, std::string_view part) {
    return bytes.find(part) != std::string::npos;
}

} // namespace

class ContextTest : public QObject {
    Q_OBJECT

private slots:
    void aPhotoKeepsItsProfileExifAndResolution() {
        Image photo = readBytes(photoOnItsSide());
        Context context = contextOf(photo);
        context.resolution = {300, 150, Resolution::Unit::Inch};
        photo = withEditedMetadata(withContext(photo, context),
                                   [](Metadata& own) { own.colourProfile = profileFor("RGB "); });
        for (const std::string extension : {"png", "jpg", "jfif", "jpe", "tif", "webp"}) {
            const Image output = readBytes(through(photo, extension).bytes);
            QCOMPARE(output.size(), cv::Size(4, 6));
            QVERIFY2(metadataOf(output).colourProfile, extension.c_str());
            QCOMPARE(*metadataOf(output).colourProfile, *profileFor("RGB "));
            QVERIFY2(has(contextOf(output).exif, "Pinhole"), extension.c_str());
            QVERIFY(!tiffTag(contextOf(output).exif, TiffTag::Orientation));
            QCOMPARE(contextOf(output).resolution,
                     extension == "webp" ? std::nullopt : context.resolution);
        }
        QCOMPARE(
            through(photo, "bmp").notes,
            std::vector<std::string>{
                "This BMP file cannot hold the colour profile, the EXIF tags or the resolution."});
    }

    void aProfileForOtherColoursIsLeftOut() {
        const Written grey =
            through(withMetadata(photoImage({4, 4}), {.colourProfile = profileFor("RGB ")}), "png");
        QVERIFY(!has(grey.bytes, "iCCP"));
        QCOMPARE(grey.notes.size(), 1U);
    }

    void aWorldFileIsAboutTheStoredPixels() {
        const ScratchFolder folder;
        writeFile(folder / "a.png", photoOnItsSide());
        writeFile(folder / "a.pgw", "2 0 0 -2 101 499");
        QCOMPARE(readImage(folder / "a.png").size(), cv::Size(6, 4));
    }

    void bandsKeepTheirNamesAndUnits() {
        const Metadata given{.bands = {{"near", 800}, {"far", 1600, true}},
                             .calibration = {{0.02, 273.15, "K"}, {2, -1, "m"}}};
        const Image output = readBytes(
            through(withMetadata(noiseImage({4, 4}, 2, Depth::UInt16), given), "tif").bytes);
        QCOMPARE(metadataOf(output).bands, given.bands);
        QCOMPARE(metadataOf(output).calibration, given.calibration);

        Filter denoiser = identity;
        denoiser.masks = {{.weights = {0.9}, .bias = 3000}};
        QCOMPARE(metadataOf(applyFilter(denoiser, output)).calibration, given.calibration);
        Filter half = identity;
        half.masks = {{.weights = {0.5}, .bias = 1e-6}};
        QCOMPARE(metadataOf(applyFilter(half, output)).calibration.front().offset, 273.15 / 2);
        Filter gradient = identity;
        gradient.masks = {{{3, 1}, {-1, 0, 1}}};
        QCOMPARE(metadataOf(applyFilter(gradient, output)).calibration.front(),
                 (Calibration{0.02, 0, "K"}));
    }

    void anExrKeepsItsWindows() {
        const std::string window =
            std::string("dataWindow\0box2i\0", 17) + samples({16, 5, 7, 5, 7}, 4);
        QVERIFY(has(through(readBytes(exrFile({{"Y", 1}})), "exr").bytes, window));
    }

    void anExrKeepsLightThatIsGivenOff() {
        Filter brighter = identity;
        brighter.masks.front().bias = 1;
        const auto result = [&](float light) {
            return valuesOf(
                through(readBytes(exrFile({{"Y", light}, {"A", 0}})), "exr", brighter).bytes);
        };
        QCOMPARE(result(2), (Values{3, 0}));
        QCOMPARE(result(0), (Values{0, 0}));
    }

    void aFitsKeepsItsRowsAndItsHeader() {
        const Image input =
            readBytes(fitsImage(8, {2, 3, 1}, samples({1, 2, 3, 4, 5, 6}),
                                {{"CRPIX1", "10"}, {"CRPIX2", "20"}, {"BUNIT", "'Jy'"}}));
        const std::string whole = through(input, "fits").bytes;
        QCOMPARE(whole.substr(2880, 6), samples({1, 2, 3, 4, 5, 6}));
        QVERIFY(has(whole, "NAXIS3  =") && has(whole, "BUNIT   = 'Jy"));
        QCOMPARE(contextOf(readBytes(whole)).fitsCards, contextOf(input).fitsCards);
        QVERIFY(through(input, "npy").bytes.ends_with(samples({1, 2, 3, 4, 5, 6})));
        QCOMPARE(valuesOf(through(input, "png").bytes), (Values{5, 6, 3, 4, 1, 2}));

        const std::string corner = written(cropped(input, {1, 0, 1, 1}), "fits").bytes;
        QVERIFY(has(corner, fmt::format("CRPIX1  = {:>20}", "9.")) &&
                has(corner, fmt::format("CRPIX2  = {:>20}", "18.")));
    }

    void fitsMarksWhatIsHidden() {
        const cv::Mat1w values({1, 2}, {7, 40000});
        const Image blank =
            readBytes(written(withMetadata({{values}}, {.noData = 7}), "fits").bytes);
        QCOMPARE(valuesOf(blank), (Values{7, 40000}));
        QCOMPARE(metadataOf(blank).noData, 7);
        const Values clear =
            valuesOf(written({{values}, cv::Mat1w({1, 2}, {0, 65535})}, "fits").bytes);
        QVERIFY(std::isnan(clear[0]) && clear[1] == 40000);
    }

    void aMaskMeetsTheRowsThatItWasMadeFor() {
        const std::string data = samples({1, 2, 3});
        const Image fits = readBytes(fitsImage(8, {1, 3}, data));
        const Image array = readBytes(npyFile("|u1", "3, 1", data));
        const auto stored = [](const Image& input, RowOrder rows) {
            Filter fromAbove = identity;
            fromAbove.masks = {{{1, 3}, {1, 0, 0}}};
            fromAbove.border = Border::Zero;
            fromAbove.trainedOn.rows = rows;
            return valuesOf(through(input, "npy", fromAbove).bytes);
        };
        QCOMPARE(stored(fits, RowOrder::TopDown), (Values{2, 3, 0}));
        QCOMPARE(stored(array, RowOrder::TopDown), (Values{0, 1, 2}));
        for (const Image& input : {fits, array}) {
            QCOMPARE(stored(input, RowOrder::BottomUp), (Values{2, 3, 0}));
            QCOMPARE(stored(input, RowOrder::Unstated), (Values{0, 1, 2}));
        }
    }
};

EVOFILTER_TEST(ContextTest)

} // namespace evofilter::test

#include "context_test.moc"
