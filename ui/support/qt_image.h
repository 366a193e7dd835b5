// Conversions between Qt's images and ours.
#pragma once

#include "core/image/image.h"

#include <QImage>

namespace evofilter::ui {

/// Copies an 8-bit RGBA picture into the format that Qt paints fastest.
QImage toQImage(const cv::Mat& rgba);

/// Keeps 16 bits. A clipboard offers colour and alpha whatever was copied, so each is kept only
/// if some pixel uses it.
Image fromQImage(const QImage& picture, std::string name);

} // namespace evofilter::ui
