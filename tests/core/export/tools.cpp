// Runs an export in its real tool, and compares the picture with that of `apply`.
#include "tests/core/export/tools.h"

#include "core/base/files.h"
#include "core/base/names.h"
#include "core/cpu/apply.h"
#include "core/export/c_like.h"
#include "core/image/image_file.h"
#include "tests/core/export/run_shader.h"
#include "tests/support/scratch.h"

#include <QProcess>
#include <opencv2/core.hpp>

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

/// A tool may give grey as three channels, and 8 bits as 16.
cv::Mat outputLike(const cv::Mat& expected, const ScratchFolder& folder) {
    if (exists(folder / "out.raw"))
        return cv::Mat(expected.size(), expected.type(), readFile(folder / "out.raw").data())
            .clone();
    Image image = readImage(folder / (exists(folder / "out.png") ? "out.png" : "out.tif"));
    image.planes.resize(expected.channels());
    cv::Mat output = pixelsOf(image);
    if (output.depth() > expected.depth())
        output.convertTo(output, CV_8U, 1.0 / 257);
    return output;
}

} // namespace

Tool codeTool(std::string_view format, const char* filters) {
    if (format == "c")
        return {"c", "cc --version", runC, filters};
    if (format == "python")
        return {"python", "/usr/bin/python3 -c 'import cv2'",
                "/usr/bin/python3 -W error export in.tif out.tif", filters};
    if (format == "glsl")
        return {"glsl", hasSoftwareGl, runShader, filters};
    return {"ffmpeg", "command -v ffmpeg",
            "ffmpeg -v error -nostdin -i in.png -vf \"$(cat export)\" out.png", filters};
}

void verifyReproduces(const Tool& tool, const Filter& filter, const Image& input, double levels) {
    const ScratchFolder folder;
    if (failureOf(tool.probe, folder))
        QSKIP("The tool is not installed.");

    const Exported exported = exportFormat(tool.format).format({filter});
    const cv::Mat samples = pixelsOf(input);
    writeFile(folder / "export", exported.bytes);
    writeFile(folder / "in.raw", {samples.ptr<char>(), samples.total() * samples.elemSize()});
    writeImage(folder / "in.tif", input);
    if (input.depth() != Depth::Float32)
        writeImage(folder / "in.png", input);
    const Depth depth = filter.target.depth;
    const auto failure = failureOf(
        fmt::format("WIDTH={} HEIGHT={} C_IN={} C_OUT={} OUTPUT={} CHANNELS='{}'; {}", samples.cols,
                    samples.rows, sampleType(input.depth()), sampleType(depth), nameOf(depth),
                    filter.colour == ColourModel::Shared ? fmt::format(", {}", input.channels())
                                                         : "",
                    tool.command),
        folder);
    QVERIFY2(!failure, qPrintable(failure.value_or("")));

    const cv::Mat expected = pixelsOf(applyFilter(filter, input));
    const bool edgesDiffer = std::ranges::any_of(exported.notes, [](const std::string& note) {
        return note.find("border") != std::string::npos;
    });
    const int edge = edgesDiffer ? 2 : 0;
    const cv::Rect area(edge, edge, samples.cols - 2 * edge, samples.rows - 2 * edge);
    const cv::Mat output = outputLike(expected, folder);
    QVERIFY(cv::checkRange(output));
    QCOMPARE_LE(cv::norm(output(area), expected(area), cv::NORM_INF) *
                    (depth == Depth::Float32 ? 65535 : 1),
                levels);
}

} // namespace evofilter::test
