// The values of single pixels, as text.
#pragma once

#include "core/filter/filter.h"
#include "ui/scenes/class_looks.h"
#include "ui/scenes/picture.h"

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

/// Those of the source and the target.
PerPane<QString> valuesAt(const ImagePair& pair, QPoint pixel);

/// Adds those of the output and the error, at a pixel that both images have.
void addOutputAt(PerPane<QString>& values, const ImagePair& pair, const Filter& filter,
                 QPoint pixel);

/// Puts the names of classes in place of the target's values and, for a classifier, of the output's
/// and the error's. `predicted` are the looks of its classes.
void nameClassesAt(PerPane<QString>& values, const ImagePair& pair, const ClassLooks& classes,
                   const Filter* classifier, const ClassLooks& predicted, QPoint pixel);

/// One of the derived channels of `frame`, at a pixel of the source.
QString channelAt(const Image& source, const Filter& frame, int number, QPoint pixel);

} // namespace evofilter::ui
