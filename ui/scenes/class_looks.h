// The colours and names that classes are shown with, and label maps in those colours.
#pragma once

#include "core/pairs/strokes.h"

#include <QString>

namespace evofilter::ui {

using ClassLooks = std::vector<ClassLook>;

/// One for each label, in their order: the chosen one, or else the label's own colour if it can be
/// seen, or else one that no other class has.
ClassLooks looksFor(std::span<const Label> labels, std::span<const ClassLook> chosen = {});

std::vector<Label> labelsOf(std::span<const ClassLook> looks);

/// Such as "sky", or "class 2" or "255,0,0" if it has no name.
QString className(const ClassLook& look);

/// 8-bit RGBA, averaged down to `size`. A number that has no look is transparent.
cv::Mat renderClasses(const cv::Mat& numbers, std::span<const ClassLook> looks, cv::Size size);

/// The same for a label map.
cv::Mat renderLabels(const Image& map, std::span<const ClassLook> looks, cv::Size size);

} // namespace evofilter::ui
