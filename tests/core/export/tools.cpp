// Runs an export in its real tool, and compares the picture with that of `apply`.
#include "tests/core/export/tools.h"

#include "core/apply/apply.h"
#include "core/base/files.h"
#include "core/base/names.h"
#include "core/export/c_like.h"
#include "core/formats/image_file.h"
#include "tests/core/export/run_shader.h"
#include "tests/support/scratch.h"

#include <QProcess>
#include <opencv2/core.hpp>

#include <map>

namespace evofilter::test {
namespace {

constexpr auto runC = R"(cat export - >main.c <<END
#include <stdio.h>
int main(void) {
    static $C_IN in[$WIDTH * $HEIGHT * 3];
    static $C_OUT out[$WIDTH * $HEIGHT * 3];
    if (!fread(in, 1, sizeof in, stdin)) return 1;
    evofilter_apply(in, out, $WIDTH, $HEIGHT $CHANNELS);
    return !fwrite(out, sizeof out, 1, stdout);
}
END
cc -std=c99 -Wall -Wextra -pedantic -Werror main.c -o main -lm && ./main <in.raw >out.raw)";

constexpr auto runFfmpeg = R"sh(run() { ffmpeg -v error -nostdin -i in.png "$@" out.png; }
if $LONG; then run -/vf export || run -filter_script:v export; else run -vf "$(cat export)"; fi)sh";

/// Returns what a failing command printed, or nothing.
std::optional<QString> failureOf(const std::string& command, const ScratchFolder& folder) {
    QProcess shell;
    shell.setWorkingDirectory(folder.path().c_str());
    shell.setProcessChannelMode(QProcess::MergedChannels);
    shell.start("sh", {"-c", command.c_str()});
    shell.waitForFinished(-1);
    return shell.exitCode() == 0 ? std::nullopt : std::optional<QString>(shell.readAll());
}

cv::Mat pixelsOf(const Image& image) {
    cv::Mat pixels;
    cv::merge(image.planes, pixels);
    return pixels;
}

Image convertedTo(const Image& image, Depth depth) {
    const double gain = nominalScale(depth) / nominalScale(image.depth());
    Image converted;
    for (const cv::Mat& plane : image.planes)
        plane.convertTo(converted.planes.emplace_back(), matType(depth), gain);
    if (!image.alpha.empty())
        image.alpha.convertTo(converted.alpha, matType(depth), gain);
    return converted;
}

/// A tool may give grey as three channels or colours that are equal as one, and another depth.
Image outputLike(const Image& expected, const ScratchFolder& folder) {
    Image image;
    if (exists(folder / "out.raw")) {
        cv::split(cv::Mat(expected.size(), pixelsOf(expected).type(),
                          readFile(folder / "out.raw").data()),
                  image.planes);
        return image;
    }
    image = readImage(folder / (exists(folder / "out.png") ? "out.png" : "out.tif"));
    image.planes.resize(expected.channels(), cv::Mat(image.planes.front()));
    return convertedTo(image, expected.depth());
}

bool isInstalled(const Tool& tool) {
    static std::map<std::string, bool> known;
    if (!known.contains(tool.probe))
        known[tool.probe] = !failureOf(tool.probe, {});
    return known[tool.probe];
}

} // namespace

Tool codeTool(std::string_view format) {
    if (format == "c")
        return {"c", "cc --version", runC};
    if (format == "python")
        return {"python", "/usr/bin/python3 -c 'import cv2'",
                "/usr/bin/python3 -W error export in.tif out.tif"};
    if (format == "glsl")
        return {"glsl", hasSoftwareGl, runShader};
    return {"ffmpeg", "command -v ffmpeg", runFfmpeg};
}

void verifyReproduces(const Tool& tool, const Filter& filter, const Image& input, double levels) {
    if (!isInstalled(tool))
        QSKIP("The tool is not installed.");

    const ScratchFolder folder;
    const ExportFormat& format = exportFormat(tool.format);
    const Exported exported = format.format({filter});
    const auto says = [&](std::string_view words) {
        return std::ranges::any_of(exported.notes, [&](const std::string& note) {
            return note.find(words) != std::string::npos;
        });
    };
    const cv::Mat samples = pixelsOf(input);
    writeFile(folder / "export", exported.bytes);
    writeFile(folder / "in.raw", {samples.ptr<char>(), samples.total() * samples.elemSize()});
    writeImage(folder / "in.tif", {.planes = input.planes}); // OpenCV would multiply by alpha
    if (input.depth() != Depth::Float32)
        writeImage(folder / "in.png", input);
    const Depth depth = filter.target.depth;
    const auto failure = failureOf(
        fmt::format(
            "WIDTH={} HEIGHT={} C_IN={} C_OUT={} OUTPUT={} CHANNELS='{}' LONG={}; {}", samples.cols,
            samples.rows, sampleType(input.depth()), sampleType(depth), nameOf(depth),
            filter.colour == ColourModel::Shared ? fmt::format(", {}", input.channels()) : "",
            says("too long"), tool.command),
        folder);
    QVERIFY2(!failure, qPrintable(failure.value_or("").left(1000)));

    // The input then stands for a FITS array. Python's script takes it as a picture, and turns it.
    const bool turned = says("bottom row") && format.name != "python";
    const Image expected =
        convertedTo(applyFilter(turned ? upsideDown(filter) : filter, input), depth);
    const Image output = outputLike(expected, folder);
    const auto [width, height] = says("border") ? filter.masks.front().size : MaskSize();
    const cv::Rect area(width / 2, height / 2, samples.cols - width + 1, samples.rows - height + 1);
    QVERIFY(cv::checkRange(pixelsOf(output)));
    QCOMPARE_LE(cv::norm(pixelsOf(output)(area), pixelsOf(expected)(area), cv::NORM_INF) *
                    (depth == Depth::Float32 ? 65535 / filter.target.scale : 1),
                says("HDRI") && exists(folder / "rounds") ? 257 : levels);
    if (!input.alpha.empty() && format.name == "imagemagick") {
        QVERIFY(!output.alpha.empty());
        QCOMPARE_LE(cv::norm(output.alpha, expected.alpha, cv::NORM_INF), 1);
    }
}

} // namespace evofilter::test
