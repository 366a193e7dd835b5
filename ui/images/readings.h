// The values of single pixels, as text.
#pragma once

#include "core/filter/filter.h"
#include "ui/images/picture.h"

#include <QStringList>

#include <optional>

namespace evofilter::ui {

struct Readings {
    /// In the source as it was loaded. Empty while the pointer is on no image.
    std::optional<QPoint> pixel{};
    /// Empty for a pane that has no such pixel.
    PerPane<QString> values{};
};

double sampleAt(const cv::Mat& plane, QPoint pixel);

/// Whole numbers in full, others to four digits.
QString formatSample(double value, bool withSign = false);

/// One for each channel, then alpha if there is any.
QStringList sampleTexts(const Image& image, QPoint pixel, bool withSign);

PerPane<QString> valuesAt(const ImagePair& pair, const std::optional<Filter>& filter, QPoint pixel);

} // namespace evofilter::ui
