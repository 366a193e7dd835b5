// The curves on screen, with zoom and a crosshair.
#pragma once

#include "ui/evolution/curve_drawing.h"

#include <QWidget>

class QLabel;

namespace evofilter::ui {

/// The wheel or a dragged box zooms, the wheel with Shift pans, and a double click shows all.
class CurveView : public QWidget {
    Q_OBJECT

public:
    CurveView();

    void setCurves(Curves curves);
    void setZoom(const Zoom& zoom);

    [[nodiscard]] const Curves& curves() const { return curves_; }
    [[nodiscard]] const Zoom& zoom() const { return zoom_; }
    /// The widget that takes the mouse, and where in it a point of a curve lies.
    [[nodiscard]] QWidget& canvas() const;
    [[nodiscard]] QPoint placeOf(QPointF point) const;

signals:
    void zoomChanged(bool zoomed);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void redraw();
    void turnWheel(const QWheelEvent& wheel);
    void zoomTo(const QRect& box);
    void moveCrosshair();

    QCustomPlot* plot_;
    QWidget* hair_;
    QLabel* readout_;
    Curves curves_;
    Zoom zoom_;
    std::optional<QPoint> pointer_;
};

} // namespace evofilter::ui
