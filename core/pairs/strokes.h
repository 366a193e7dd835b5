// Labels that are painted with a brush, and how their classes are shown.
#pragma once

#include "core/image/image.h"
#include "core/image/label.h"

#include <span>

namespace evofilter {

inline constexpr int widestBrush = 1000;

struct Stroke {
    /// The eraser has none.
    std::optional<Label> label{};
    /// In pixels.
    int width = 1;
    /// In the source before aligning. Without any, it erases `label` from the whole map.
    std::vector<cv::Point> points{};

    bool operator==(const Stroke&) const = default;
};

struct ClassLook {
    Label label{};
    /// 0xRRGGBB
    unsigned colour = 0;
    std::string name{};

    bool operator==(const ClassLook&) const = default;
};

/// A copy of the pair's target with the strokes on it, in order; or, if it has none, the strokes
/// alone. What has no label is transparent. `origin` is where in the loaded source the pair begins.
Image paintedTarget(const ImagePair& pair, std::span<const Stroke> strokes, cv::Point origin);

} // namespace evofilter
