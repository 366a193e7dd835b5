// What all the panes have in common: the zoom, the pixel under the pointer, and the regions.
#pragma once

#include "ui/images/zoom_model.h"

#include <QList>

#include <cstdint>
#include <optional>

namespace evofilter::ui {

/// What a drag does.
enum class Tool : std::uint8_t { Pan, TrainOn, LeaveOut };

/// A region in the coordinates of the images that are shown.
struct Outline {
    QRect area{};
    bool leftOut = false;

    bool operator==(const Outline&) const = default;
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
};

} // namespace evofilter::ui
