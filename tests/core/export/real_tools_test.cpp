// Runs each export in its real tool, and compares the picture with that of `apply`.
// A tool that is not installed is skipped.
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/cpu/apply.h"
#include "core/export/export.h"
#include "core/image/image_file.h"
#include "tests/support/pictures.h"
#include "tests/support/suites.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <opencv2/imgproc.hpp>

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

/// A shell command that turns in.png into out.png with the file `export`.
struct Tool {
    const char* format;
    const char* probe;
    const char* command;
    const char* filters;
};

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

constexpr auto runC = R"(cat export - >main.c <<END
#include <stdio.h>
int main(void) {
    static $SAMPLE in[40 * 30 * 3], out[40 * 30 * 3];
    if (!fread(in, sizeof in, 1, stdin)) return 1;
    evofilter_apply(in, out, 40, 30 $CHANNELS);
    return !fwrite(out, sizeof out, 1, stdout);
}
END
cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -o main -lm && ./main <in.raw >out.raw)";

constexpr auto tools = std::to_array<Tool>({
    {"c", "cc --version", runC, everyFilter},
    {"python", "/usr/bin/python3 -c 'import cv2'", "/usr/bin/python3 export in.png out.png",
     everyFilter},
    {"pytorch", "python3 -c 'import cv2, torch'", runModule, "reflect-101 wrap zero mixing linear"},
    {"npy", "/usr/bin/python3 -c 'import cv2, scipy'", runArray, "reflect-101"},
    {"opencv", "/usr/bin/python3 -c 'import cv2'", runYaml, "reflect-101 replicate wrap zero"},
    {"matlab", "command -v octave-cli",
     "cp export evofilter.m && octave-cli --eval \"imwrite(evofilter(imread('in.png')), "
     "'out.png')\"",
     "reflect-101 reflect replicate wrap zero mixing to-grey linear"},
    {"imagemagick", "convert -list morphology", "convert in.png $(cat export) out.png",
     "reflect-101 reflect replicate wrap zero linear 12-bit"},
    {"ffmpeg", "command -v ffmpeg", "ffmpeg -nostdin -i in.png -vf \"$(cat export)\" out.png",
     "reflect-101 replicate luma mixing 12-bit"},
    {"gimp", "command -v gegl", "xargs -a export gegl in.png -o out.png --",
     "reflect-101 replicate linear"},
    {"glsl", "command -v glslangValidator", "glslangValidator -S frag export",
     "reflect-101 wrap mixing linear"},
});

/// Returns what a failing command printed, or nothing.
std::optional<QString> failureOf(const QString& command, const QString& folder) {
    QProcess shell;
    shell.setWorkingDirectory(folder);
    shell.setProcessChannelMode(QProcess::MergedChannels);
    shell.start("sh", {"-c", command});
    shell.waitForFinished(-1);
    return shell.exitCode() == 0 ? std::nullopt : std::optional<QString>(shell.readAll());
}

cv::Mat pixelsOf(const Image& image) {
    cv::Mat pixels;
    cv::merge(image.planes, pixels);
    return pixels;
}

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
        const QTemporaryDir folder;
        const std::filesystem::path place = folder.path().toStdString();
        if (failureOf(tool.probe, folder.path()))
            QSKIP("The tool is not installed.");

        const Filter filter = filterNamed(name);
        const Image input = photoImage({40, 30}, filter.source.depth, 3);
        const cv::Mat samples = pixelsOf(input);
        const Exported exported = exportFormat(tool.format).format({filter});
        writeFile(place / "export", exported.bytes);
        writeImage(place / "in.png", input);
        writeFile(place / "in.raw", {samples.ptr<char>(), samples.total() * samples.elemSize()});
        const QString variables = QString("SAMPLE=%1_t CHANNELS='%2'; ")
                                      .arg(samples.depth() == CV_8U ? "uint8" : "uint16",
                                           filter.colour == ColourModel::Shared ? ", 3" : "");
        const auto failure = failureOf(variables + tool.command, folder.path());
        QVERIFY2(!failure, qPrintable(failure.value_or("")));
        if (tool.format == std::string_view("glsl"))
            return; // only validated

        const cv::Mat expected = pixelsOf(applyFilter(filter, input));
        const bool isC = tool.command == runC;
        std::string raw = isC ? readFile(place / "out.raw") : "";
        cv::Mat output = isC ? cv::Mat(expected.size(), expected.type(), raw.data())
                             : pixelsOf(readImage(place / "out.png"));
        if (output.depth() > expected.depth())
            output.convertTo(output, CV_8U, 1.0 / 257);
        const bool edgesDiffer =
            QString::fromStdString(exported.notes.empty() ? "" : exported.notes[0])
                .contains("border");
        const cv::Rect area = edgesDiffer ? cv::Rect(2, 2, 36, 26) : cv::Rect(0, 0, 40, 30);
        QCOMPARE_LE(cv::norm(output(area), expected(area), cv::NORM_INF),
                    isC && filter.divisor > 0 ? 0.0 : 1.0);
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
