// The values of single pixels, as text.
#include "ui/images/readings.h"

#include "core/cpu/apply.h"
#include "core/image/display.h"
#include "ui/images/scene.h"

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

PerPane<QString> valuesAt(const ImagePair& pair, const std::optional<Filter>& filter,
                          QPoint pixel) {
    PerPane<QString> values{};
    values[Pane::Source] = sampleTexts(pair.source, pixel, false).join(' ');
    values[Pane::Target] = sampleTexts(pair.target, pixel, false).join(' ');
    if (!filter || values[Pane::Source].isEmpty() || values[Pane::Target].isEmpty())
        return values;
    const cv::Rect place(pixel.x(), pixel.y(), 1, 1);
    const Image output = applyFilter(*filter, pair.source, place);
    const Image errors = errorsOf(output, cropped(pair.target, place), outputGain(pair, *filter));
    values[Pane::Output] = sampleTexts(output, {}, false).join(' ');
    values[Pane::Error] = sampleTexts(errors, {}, true).join(' ');
    return values;
}

} // namespace evofilter::ui
