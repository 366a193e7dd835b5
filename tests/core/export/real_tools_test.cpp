// Runs each export in its real tool, and compares the picture with that of `apply`.
// A tool that is not installed is skipped.
#include "tests/core/export/tools.h"
#include "tests/support/pictures.h"
#include "tests/support/scratch.h"
#include "tests/support/suites.h"

namespace evofilter::test {
namespace {

constexpr auto borders = names(Border{});

/// All asymmetric, with a bias and a sum other than 1.
Filter filterNamed(const QString& name) {
    Filter filter{.masks = {randomMask({5, 3}, 1, 1.5, -40)},
                  .source = nominalRange(Depth::UInt8),
                  .target = nominalRange(Depth::UInt8)};
    if (const auto* border = std::ranges::find(borders, name.toStdString());
        border != borders.end())
        filter.border = static_cast<Border>(border - borders.begin());
    filter.linearLight = name == "linear";
    if (name == "luma")
        filter.colour = ColourModel::Luma;
    if (name == "per-channel" || name == "mixing" || name == "to-grey") {
        filter.colour = name == "per-channel" ? ColourModel::PerChannel : ColourModel::Mixing;
        for (int seed = 2; seed <= (name == "mixing" ? 9 : 3); ++seed)
            filter.masks.push_back(randomMask({5, 3}, seed, 0.1 * seed - 0.3, seed));
    }
    if (name == "12-bit") {
        filter.source = filter.target = nominalRange(Depth::UInt16);
        filter.target.high = 4095;
        filter.masks[0] = randomMask({5, 3}, 1, 0.1, -300);
        for (double& weight : filter.masks[0].weights)
            weight /= 2;
        filter.masks[0].weights[7] += 0.05;
    }
    if (name.startsWith("integer")) {
        filter.divisor = 12;
        filter.rounding = name == "integer" ? Rounding::Nearest : Rounding::Truncate;
        filter.masks[0].bias = -485.0 / 12;
        for (double& weight : filter.masks[0].weights)
            weight = std::round(12 * weight) / 12;
    }
    return filter;
}

constexpr auto everyFilter = "reflect-101 reflect replicate wrap zero luma per-channel mixing "
                             "to-grey linear 12-bit integer integer-truncated";

constexpr auto runModule = R"sh(python3 -c "
import cv2, numpy as np, runpy, torch
image = cv2.imread('in.png', -1)
white = np.iinfo(image.dtype).max
batch = torch.tensor(image[..., ::-1] / white).float().permute(2, 0, 1)[None]
output = runpy.run_path('export')['Filter']()(batch)[0].detach().permute(1, 2, 0).numpy()
cv2.imwrite('out.png', (output[..., ::-1] * white).round().astype(image.dtype))")sh";

constexpr auto runArray = R"sh(/usr/bin/python3 -c "
import cv2, numpy as np, scipy.ndimage
output = scipy.ndimage.correlate(cv2.imread('in.png') * 1.0, np.load('export')[..., None], mode='mirror')
cv2.imwrite('out.png', output - 40)")sh";

constexpr auto runYaml = R"sh(/usr/bin/python3 -c "
import cv2
file = cv2.FileStorage(open('export').read(), cv2.FILE_STORAGE_MEMORY)
kernel, delta, border = map(file.getNode, ('kernel', 'delta', 'borderType'))
cv2.imwrite('out.png', cv2.filter2D(cv2.imread('in.png'), -1, kernel.mat(), delta=delta.real(), borderType=int(border.real())))")sh";

const auto tools = std::to_array<Tool>({
    codeTool("c", everyFilter),
    codeTool("python", everyFilter),
    codeTool("glsl", "reflect-101 wrap zero mixing to-grey linear 12-bit"),
    codeTool("ffmpeg", "reflect-101 replicate luma mixing 12-bit"),
    {"pytorch", "python3 -c 'import cv2, torch'", runModule, "reflect-101 wrap zero mixing linear"},
    {"npy", "/usr/bin/python3 -c 'import cv2, scipy'", runArray, "reflect-101"},
    {"opencv", "/usr/bin/python3 -c 'import cv2'", runYaml, "reflect-101 replicate wrap zero"},
    {"matlab", "command -v octave-cli",
     "cp export evofilter.m && octave-cli --eval \"imwrite(evofilter(imread('in.png')), "
     "'out.png')\"",
     "reflect-101 reflect replicate wrap zero mixing to-grey linear"},
    {"imagemagick", "convert -list morphology", "convert in.png $(cat export) out.png",
     "reflect-101 reflect replicate wrap zero linear 12-bit"},
    {"gimp", "command -v gegl", "xargs -a export gegl in.png -o out.png --",
     "reflect-101 replicate linear"},
});

} // namespace

class RealToolsTest : public QObject {
    Q_OBJECT

private slots:
    void reproducesApply_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<QString>("name");
        for (int index = 0; index < std::ssize(tools); ++index)
            for (const QString& name : QString(tools[index].filters).split(' '))
                QTest::addRow("%s, %s", tools[index].format, qPrintable(name)) << index << name;
    }

    void reproducesApply() {
        QFETCH(const int, index);
        QFETCH(const QString, name);
        const Tool& tool = tools[index];
        const Filter filter = filterNamed(name);
        const bool exact = tool.format == std::string_view("c") && filter.divisor > 0;
        verifyReproduces(tool, filter, photoImage({40, 30}, filter.source.depth, 3), exact ? 0 : 1);
    }

    void aCoefficientFileSizesTheCircuit() {
        Filter filter = filterNamed("integer");
        filter.divisor = 16;
        filter.masks = {{{3, 1}, {-0.5, 1.25, 0.25}, 0.125}};
        const QString text = QString::fromStdString(exportFormat("coe").format({filter}).bytes);
        // The sum runs from -8 * 255 to 24 * 255 + 2 + 8 = 6130.
        for (const char* part : {"bias: 2\n", "shift: 4\n", "coefficient width: 6 bits",
                                 "accumulator width: 14 bits", "coefdata=\n-8, 20, 4;\n"})
            QVERIFY2(text.contains(part), qPrintable(text));
    }

    void anImageJKernelIsSquare() {
        Filter filter = filterNamed("replicate");
        filter.masks = {{{3, 1}, {-0.5, 1.25, 0.25}}};
        QCOMPARE(exportFormat("imagej").format({filter}).bytes, "0 0 0\n-0.5 1.25 0.25\n0 0 0\n");
    }

    void whatAToolCannotExpressIsRefused() {
        for (const auto& [format, name] : {std::pair{"imagej", "zero"},
                                           {"coe", "zero"},
                                           {"opencv", "luma"},
                                           {"gimp", "mixing"},
                                           {"ffmpeg", "linear"},
                                           {"imagemagick", "to-grey"}})
            QVERIFY_THROWS_EXCEPTION(Error, exportFormat(format).format({filterNamed(name)}));
    }
};

EVOFILTER_TEST(RealToolsTest)

} // namespace evofilter::test

#include "real_tools_test.moc"
