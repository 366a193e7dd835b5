// TIFFs whose directories and samples are more than they seem: channels, slices, bands, previews.
#include "core/base/files.h"
#include "core/formats/image_file.h"
#include "core/image/context.h"
#include "core/image/metadata.h"
#include "core/image/pages.h"
#include "tests/core/formats/file_fixtures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

using enum Tag;
using Tags = std::map<Tag, std::vector<int>>;

Tags onePixel(Tags more = {}) {
    more.insert({{Width, {1}}, {Height, {1}}, {Bits, {8}}, {Photometric, {1}}});
    return more;
}

/// Directories of one pixel each, with the values 1, 2 and so on.
std::string counting(int count, const std::string& description, const Tags& more = {}) {
    std::vector<std::string> strips;
    for (int value = 1; value <= count; ++value)
        strips.push_back(samples({value}));
    return tiffStack(onePixel(more), {{Description, description}}, strips);
}

std::string ome(const std::string& images) {
    return R"(<?xml version="1.0"?><OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06">)" +
           images + "</OME>";
}

std::vector<Values> valuesOfPages(const Image& image) {
    std::vector<Values> values;
    for (const Image& page : pagesOf(image))
        values.push_back(valuesOf(page));
    return values;
}

Image rewritten(const Image& image) {
    const ScratchFolder folder;
    writeImage(folder / "a.tif", image);
    return readImage(folder / "a.tif");
}

std::vector<int> greenRamp() {
    std::vector<int> palette(3 * 256);
    for (int index = 0; index < 256; ++index)
        palette[256 + index] = 257 * index;
    return palette;
}

} // namespace

class MicroscopyTest : public QObject {
    Q_OBJECT

private slots:
    void imageJChannelsAreBandsAndSlicesArePages() {
        const std::string file = counting(
            8, "ImageJ=1.53\nimages=8\nchannels=2\nslices=2\nframes=2\nunit=um\nspacing=0.5\n");
        const std::vector<Values> pages{{1, 2}, {3, 4}, {5, 6}, {7, 8}};
        QCOMPARE(valuesOfPages(readBytes(file)), pages);
        QCOMPARE(valuesOfPages(readBytes(file, "[page=3,band=2]")), std::vector<Values>(1, {6}));

        const Image again = rewritten(readBytes(file));
        QCOMPARE(valuesOfPages(again), pages);
        const Microscopy microscopy = contextOf(again).microscopy.value_or(Microscopy());
        QCOMPARE(microscopy.slices, 2);
        QCOMPARE(microscopy.scales,
                 (std::map<std::string, std::string>{{"unit", "um"}, {"spacing", "0.5"}}));
    }

    void threeChannelsDoNotBecomeColour() {
        const ScratchFolder folder;
        writeImage(folder / "a.tif", readBytes(counting(3, "ImageJ=1.53\nimages=3\nchannels=3\n")));
        QVERIFY(readFile(folder / "a.tif").find("channels=3") != std::string::npos);
    }

    void readsAStackThatListsOneDirectory() {
        const std::string file = counting(1, "ImageJ=1.53\nimages=4\nslices=4\n");
        const std::string first = file.substr(0, file.size() - 1);
        QCOMPARE(valuesOfPages(readBytes(first + samples({2, 3, 4}))),
                 (std::vector<Values>{{1}, {2}, {3}, {4}}));
        VERIFY_CONTAINS(refusalOf(first + samples({2, 3})), "cut short");
        QCOMPARE(readBytes(first).pages(), 1);
    }

    void omeSaysTheOrderOfItsDirectories() {
        const std::string channels = R"(<Channel Name="DAPI"/><Channel Name="GFP &amp; more"/>)";
        const Image stack = readBytes(counting(
            6,
            ome(R"(<Image><Pixels DimensionOrder="XYZCT" SizeC="2" SizeZ="3" SizeT="1" PhysicalSizeX="0.2">)" +
                channels + "</Pixels></Image>")));
        for (const Image& image : {stack, rewritten(stack)}) {
            QCOMPARE(valuesOfPages(image), (std::vector<Values>{{1, 4}, {2, 5}, {3, 6}}));
            QCOMPARE(metadataOf(image).bands, (std::vector<Band>{{"DAPI"}, {"GFP & more"}}));
            QCOMPARE(contextOf(image).microscopy.value_or(Microscopy()).scales["PhysicalSizeX"],
                     "0.2");
        }
        QCOMPARE(
            valuesOf(counting(
                2,
                ome(R"(<Image><Pixels SizeC="2"><TiffData IFD="1" FirstC="0"/><TiffData IFD="0" FirstC="1"/></Pixels></Image>)"))),
            (Values{2, 1}));
    }

    void anOmeSeriesCanBeChosen() {
        const std::string series = R"(<Image><Pixels SizeC="2"/></Image>)";
        const std::string file = counting(4, ome(series + series));
        VERIFY_CONTAINS(readingNote(readBytes(file)).c_str(), "has the series [1], [2]");
        QCOMPARE(valuesOf(readBytes(file, "[2]")), (Values{3, 4}));
    }

    void aDisplayTableIsNotColour() {
        std::vector<int> garish = greenRamp();
        garish[1] = 65535;
        QCOMPARE(valuesOf(counting(1, "ImageJ=1.53\n", {{Photometric, {3}}, {Palette, garish}})),
                 Values{1});
        QCOMPARE(valuesOf(counting(1, "ImageJ=1.53\n", {{Photometric, {0}}})), Values{1});
        QCOMPARE(valuesOf(counting(1, "no more", {{Photometric, {3}}, {Palette, greenRamp()}})),
                 Values{1});
        QCOMPARE(valuesOf(counting(1, "no more", {{Photometric, {3}}, {Palette, garish}})),
                 (Values{255, 1, 0}));
    }

    void aFourthBandIsAlphaOnlyIfMarked() {
        const auto file = [](int extra) {
            return tiffStack(onePixel({{Bits, {8, 8, 8, 8}},
                                       {Samples, {4}},
                                       {Photometric, {2}},
                                       {ExtraSamples, {extra}}}),
                             {}, {samples({1, 2, 3, 51})});
        };
        QCOMPARE(readBytes(file(0)).channels(), 4);
        QCOMPARE(rewritten(readBytes(file(0))).channels(), 4);
        QCOMPARE(readBytes(file(2)).channels(), 3);
        for (const int marked : {1, 2}) {
            const Image bands = readBytes(file(marked), "[alpha=band]");
            QCOMPARE(bands.channels(), 4);
            QCOMPARE(valuesOf(bands), (Values{1, 2, 3, 51}));
        }
    }

    void aRawFileIsNotItsPreview() {
        VERIFY_CONTAINS(refusalOf(counting(1, "camera", {{DngVersion, {1}}})), "raw file");
        VERIFY_CONTAINS(
            refusalOf(counting(1, "camera", {{SubfileType, {1}}, {SubDirectories, {8}}})),
            "raw file");
        QCOMPARE(valuesOf(counting(1, "one level of a pyramid", {{SubfileType, {1}}})), Values{1});
        const ScratchFolder folder;
        writeFile(folder / "a.NEF", counting(1, "camera"));
        VERIFY_CONTAINS(errorOf([&] { readImage(folder / "a.NEF"); }), "raw file");
    }

    void onlyTiffTakesAStack() {
        const ScratchFolder folder;
        VERIFY_CONTAINS(
            errorOf([&] { writeImage(folder / "a.png", readBytes(counting(2, "plain"))); }),
            "PNG cannot hold 2 pages");
    }
};

EVOFILTER_TEST(MicroscopyTest)

} // namespace evofilter::test

#include "microscopy_test.moc"
