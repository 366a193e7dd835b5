// The values of single pixels, as text.
#include "ui/scenes/readings.h"

#include "core/apply/apply.h"
#include "core/apply/apply_channels.h"
#include "core/apply/channels.h"
#include "core/cpu/cpu_engine.h"
#include "core/image/display.h"
#include "core/image/label_map.h"
#include "ui/scenes/scene.h"

#include <QObject>

namespace evofilter::ui {

double sampleAt(const cv::Mat& plane, QPoint pixel) {
    return withSampleType(depthOf(plane), [&]<typename Sample>(Sample /*zero*/) -> double {
        return plane.at<Sample>(pixel.y(), pixel.x());
    });
}

QString formatSample(double value, bool withSign) {
    if (std::isnan(value))
        return QStringLiteral("NaN");
    const double size = std::abs(value);
    const bool whole = size < 1e7 && (size == std::round(size) || size >= 1e4);
    QString text = whole ? QString::number(size, 'f', 0) : QString::number(size, 'g', 4);
    if (value < 0)
        return "−" + text;
    return withSign && value > 0 ? '+' + text : text;
}

QStringList sampleTexts(const Image& image, QPoint pixel, bool withSign) {
    QStringList texts;
    if (!toQRect({{}, image.size()}).contains(pixel))
        return texts;
    for (const cv::Mat& plane : shownPlanes(image))
        texts << formatSample(sampleAt(plane, pixel), withSign);
    if (!image.alpha.empty())
        texts << "α" + formatSample(sampleAt(image.alpha, pixel));
    return texts;
}

PerPane<QString> valuesAt(const ImagePair& pair, QPoint pixel) {
    PerPane<QString> values{};
    values[Pane::Source] = sampleTexts(pair.source, pixel, false).join(' ');
    values[Pane::Target] = sampleTexts(pair.target, pixel, false).join(' ');
    return values;
}

void addOutputAt(PerPane<QString>& values, const ImagePair& pair, const Filter& filter,
                 QPoint pixel) {
    const cv::Rect place(pixel.x(), pixel.y(), 1, 1);
    const Image output = applyFilter(filter, pair.source, place);
    const Image errors = errorsOf(output, cropped(pair.target, place), outputGain(pair, filter));
    values[Pane::Output] = sampleTexts(output, {}, false).join(' ');
    values[Pane::Error] = sampleTexts(errors, {}, true).join(' ');
}

void nameClassesAt(PerPane<QString>& values, const ImagePair& pair, const ClassLooks& classes,
                   const Filter* classifier, const ClassLooks& predicted, QPoint pixel) {
    const cv::Rect place(pixel.x(), pixel.y(), 1, 1);
    std::optional<Label> label;
    if (!values[Pane::Target].isEmpty()) {
        const int number = classNumbers(cropped(pair.target, place), labelsOf(classes))(0, 0);
        values[Pane::Target] =
            number != noClass ? className(classes[number]) : QObject::tr("unlabelled");
        if (number != noClass)
            label = classes[number].label;
    }
    if (classifier == nullptr)
        return;
    const std::vector<cv::Mat> shares = classScores(*classifier, pair.source, place).planes;
    const auto shareIn = [](const cv::Mat& plane) { return sampleAt(plane, {}); };
    const auto best = std::ranges::max_element(shares, {}, shareIn);
    if (std::isnan(shareIn(*best)))
        return;
    const ClassLook& answer = predicted[best - shares.begin()];
    values[Pane::Output] =
        QObject::tr("%1, %2% sure")
            .arg(className(answer), QString::number(100 * shareIn(*best), 'f', 0));
    if (label)
        values[Pane::Error] = label == answer.label ? QObject::tr("right") : QObject::tr("wrong");
}

QString channelAt(const Image& source, const Filter& frame, int number, QPoint pixel) {
    const Image channels = channelsOf(source, *frame.channels, inputScale(frame, source),
                                      {pixel.x(), pixel.y(), 1, 1}, *makeCpuEngine(), {});
    return formatSample(sampleAt(channels.planes[number], {}));
}

} // namespace evofilter::ui
