// What all the panes have in common: the zoom, the pixel under the pointer, regions and brush.
#pragma once

#include "ui/images/zoom_model.h"

#include <QColor>
#include <QList>
#include <QPolygon>

#include <cstdint>
#include <optional>

namespace evofilter::ui {

/// What a drag does.
enum class Tool : std::uint8_t { Pan, TrainOn, LeaveOut, Brush, Eraser };

/// A region in the coordinates of the images that are shown.
struct Outline {
    QRect area{};
    bool leftOut = false;

    bool operator==(const Outline&) const = default;
};

/// A stroke in those coordinates, as it is shown until the labels have it.
struct WetStroke {
    /// Not valid for the eraser.
    QColor colour{};
    int width = 1;
    QPolygon points{};

    bool operator==(const WetStroke&) const = default;
};

class Inspection : public QObject {
    Q_OBJECT

public:
    Inspection() { connect(&zoom_, &ZoomModel::changed, this, &Inspection::changed); }

    [[nodiscard]] ZoomModel& zoom() { return zoom_; }
    [[nodiscard]] Tool tool() const { return tool_; }
    [[nodiscard]] std::optional<QPoint> pixel() const { return pixel_; }
    [[nodiscard]] const QList<Outline>& regions() const { return regions_; }
    /// The region that is being dragged out.
    [[nodiscard]] const std::optional<Outline>& sketch() const { return sketch_; }

    [[nodiscard]] bool paints() const { return tool_ == Tool::Brush || tool_ == Tool::Eraser; }
    [[nodiscard]] int brushWidth() const { return brushWidth_; }
    /// Without points.
    [[nodiscard]] WetStroke brush() const {
        return {tool_ == Tool::Eraser ? QColor() : brushColour_, brushWidth_};
    }
    /// The one that is being painted; it has no points if there is none.
    [[nodiscard]] const WetStroke& stroke() const { return stroke_; }
    [[nodiscard]] const QList<WetStroke>& wetStrokes() const { return wetStrokes_; }
    /// Of labels and predictions over the source.
    [[nodiscard]] double opacity() const { return opacity_; }

    void setBrushWidth(int width) { change(brushWidth_, width); }
    void setBrushColour(const QColor& colour) { change(brushColour_, colour); }
    void setStroke(const WetStroke& stroke) { change(stroke_, stroke); }
    void setWetStrokes(const QList<WetStroke>& strokes) { change(wetStrokes_, strokes); }
    void setOpacity(double opacity) { change(opacity_, opacity); }
    void setTool(Tool tool) { change(tool_, tool); }
    void setPixel(std::optional<QPoint> pixel) { change(pixel_, pixel); }
    void setRegions(const QList<Outline>& regions) { change(regions_, regions); }
    void setSketch(const std::optional<Outline>& sketch) { change(sketch_, sketch); }

signals:
    void changed();

private:
    template <typename Value>
    void change(Value& member, const Value& value) {
        if (std::exchange(member, value) != value)
            emit changed();
    }

    ZoomModel zoom_;
    Tool tool_ = Tool::Pan;
    std::optional<QPoint> pixel_;
    QList<Outline> regions_;
    std::optional<Outline> sketch_;
    int brushWidth_ = 9;
    QColor brushColour_;
    WetStroke stroke_;
    QList<WetStroke> wetStrokes_;
    double opacity_ = 0.5;
};

} // namespace evofilter::ui
