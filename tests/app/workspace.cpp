// A folder with a known pair of images in it, in which to run the real evofilter-cli.
#include "tests/app/workspace.h"

#include "core/filter/filter_file.h"
#include "core/formats/image_file.h"

#include <QJsonDocument>
#include <opencv2/imgproc.hpp>

namespace evofilter::test {
namespace {

Mask trueMask() {
    return {
        .size = {3, 3}, .weights = {-0.31, 0.12, 0, 0.05, 1.13, -0.2, 0.27, 0, -0.09}, .bias = 12};
}

} // namespace

QJsonObject Outcome::json() const {
    return QJsonDocument::fromJson(output.toUtf8()).object();
}

Workspace::Workspace() {
    const Image source = noiseImage({96, 64}, 1, Depth::UInt8);
    writeImage(*this / "source.png", source);
    writeImage(*this / "target.png", filteredByOpenCv(source));
    const ValueRange range = nominalRange(Depth::UInt8);
    saveFilterFile(*this / "true.json",
                   {.filter = {.masks = {trueMask()}, .source = range, .target = range}});
}

void Workspace::start(QProcess& process, const QString& arguments) const {
    process.setWorkingDirectory(path().c_str());
    process.start(EVOFILTER_CLI, QProcess::splitCommand(arguments));
}

Outcome Workspace::run(const QString& arguments) const {
    QProcess process;
    start(process, arguments);
    return outcomeOf(process);
}

double Workspace::weightError(const std::string& name) const {
    const Mask mask = loadFilterFile(*this / name).filter.masks.front();
    return cv::norm(mask.weights, trueMask().weights, cv::NORM_INF);
}

Outcome outcomeOf(QProcess& process) {
    const bool ended =
        process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {.status = ended ? process.exitCode() : -1,
            .output = process.readAllStandardOutput(),
            .messages = process.readAllStandardError()};
}

Image filteredByOpenCv(Image image) {
    const Mask mask = trueMask();
    for (cv::Mat& plane : image.planes) {
        cv::Mat output;
        cv::filter2D(plane, output, -1, cv::Mat(mask.weights).reshape(1, mask.size.height),
                     {-1, -1}, mask.bias);
        plane = output;
    }
    return image;
}

} // namespace evofilter::test
