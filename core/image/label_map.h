// Images whose values stand for classes.
#pragma once

#include "core/image/image.h"
#include "core/image/label.h"

#include <span>

namespace evofilter {

/// In a map of class numbers, a pixel that has none.
inline constexpr std::uint8_t noClass = 255;

/// The values that occur, in ascending order, except in transparent pixels and those without data.
/// Throws an Error if there are too many for a label map.
std::vector<Label> findLabels(std::span<const Image> maps, const std::optional<Label>& unlabelled);

/// Each pixel's place among the classes, or noClass.
cv::Mat1b classNumbers(const Image& map, std::span<const Label> classes);

/// The way back. It is grey if all classes are. Every pixel must have a class.
std::vector<cv::Mat> labelPlanes(const cv::Mat1b& numbers, std::span<const Label> classes,
                                 Depth depth);

} // namespace evofilter
