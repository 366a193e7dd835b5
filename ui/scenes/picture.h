// What a pane has to paint.
#pragma once

#include "core/image/image.h"

#include <QImage>

#include <array>

namespace evofilter::ui {

enum class Pane : std::uint8_t { Source, Target, Output, Error };
inline constexpr std::array allPanes{Pane::Source, Pane::Target, Pane::Output, Pane::Error};

template <typename Value>
struct PerPane : std::array<Value, allPanes.size()> {
    Value& operator[](Pane pane) { return this->at(static_cast<std::size_t>(pane)); }
    const Value& operator[](Pane pane) const { return this->at(static_cast<std::size_t>(pane)); }
};

struct Picture {
    QImage colours{};
    /// The part of the image that it shows.
    QRect region{};
    /// The samples of that part; empty unless it is small enough for them to be read.
    Image samples{};
};

struct Layer {
    /// All of the image, coarsely. It fills in while the detail catches up with a pan.
    Picture overview{};
    Picture detail{};
    /// It is to be laid over the source.
    bool overlay = false;
    /// Of labels: they leave most of the source uncovered.
    bool sparse = false;

    [[nodiscard]] bool empty() const { return overview.colours.isNull(); }
};

inline QRect toQRect(cv::Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline cv::Rect toRect(QRect rect) {
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

} // namespace evofilter::ui
