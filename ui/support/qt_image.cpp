// Conversions between Qt's images and ours.
#include "ui/support/qt_image.h"

#include "core/base/error.h"

#include <opencv2/core.hpp>

namespace evofilter::ui {

QImage toQImage(const cv::Mat& rgba) {
    return QImage(rgba.ptr(), rgba.cols, rgba.rows, static_cast<qsizetype>(rgba.step),
                  QImage::Format_RGBA8888)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

Image fromQImage(const QImage& picture, std::string name) {
    if (picture.isNull())
        throw Error("Cannot read the {}: its data is damaged or too large.", name);
    const bool deep = picture.depth() > 32 || picture.format() == QImage::Format_Grayscale16;
    QImage rgba = picture.convertToFormat(deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);

    Image image{.name = std::move(name)};
    cv::split(cv::Mat(rgba.height(), rgba.width(), deep ? CV_16UC4 : CV_8UC4, rgba.bits(),
                      rgba.bytesPerLine()),
              image.planes);
    if (cv::countNonZero(image.planes[3] != nominalScale(image.depth())) > 0)
        image.alpha = image.planes[3];
    const bool grey = cv::norm(image.planes[0], image.planes[1], cv::NORM_INF) == 0 &&
                      cv::norm(image.planes[0], image.planes[2], cv::NORM_INF) == 0;
    image.planes.resize(grey ? 1 : 3);
    return image;
}

} // namespace evofilter::ui
