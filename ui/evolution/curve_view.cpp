// The curves on screen, with zoom and a crosshair.
#include "ui/evolution/curve_view.h"

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/log_plot.h"

#include <qcustomplot.h>

namespace evofilter::ui {
namespace {

/// In pixels. A flatter box zooms along x alone, and a narrower one not at all.
constexpr int leastBox = 10;
constexpr int rowsOfReadout = 4;
constexpr int mostInReadout = 2 * rowsOfReadout;

QString readoutAt(const Curves& curves, double x) {
    std::array<QString, rowsOfReadout> rows;
    int count = 0;
    for (const Curve& curve : curves.all)
        if (const QPointF* point = curve.nearest(x); point != nullptr && count < mostInReadout)
            rows[count++ % rowsOfReadout] +=
                QStringLiteral("<td><font color=%1>%2</font> </td><td>%3 </td>")
                    .arg(curve.colour.name(), curve.name.left(24).toHtmlEscaped(),
                         formatValue(point->y()));
    QString text = curves.axes.byTime ? CurveView::tr("%1 s").arg(formatValue(x))
                                      : CurveView::tr("generation %1").arg(formatCount(x));
    text += "<table cellspacing=0 style='white-space:pre'>";
    for (const QString& row : rows)
        if (!row.isEmpty())
            text += "<tr>" + row + "</tr>";
    return text + "</table>";
}

} // namespace

CurveView::CurveView()
    : plot_(makeLogPlot()), hair_(new QWidget(plot_)), readout_(new QLabel(plot_)) {
    setAccessibleName(tr("Fitness curves"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    hair_->setObjectName("crosshair");
    readout_->setObjectName("curveReadout");
    readout_->setTextFormat(Qt::RichText);
    for (QWidget* part : std::initializer_list<QWidget*>{hair_, readout_}) {
        part->setAttribute(Qt::WA_TransparentForMouseEvents);
        part->hide();
    }
    plot_->setMinimumHeight(90);
    plot_->setCursor(Qt::CrossCursor);
    plot_->setPlottingHint(QCP::phFastPolylines);
    plot_->setSelectionRectMode(QCP::srmCustom);
    plot_->installEventFilter(this);
    connect(plot_->selectionRect(), &QCPSelectionRect::accepted, this, &CurveView::zoomTo);
    connect(plot_, &QCustomPlot::afterReplot, this, &CurveView::moveCrosshair);
}

void CurveView::setCurves(Curves curves) {
    curves_ = std::move(curves);
    redraw();
}

void CurveView::setZoom(const Zoom& zoom) {
    zoom_ = zoom;
    redraw();
    emit zoomChanged(zoom.x.has_value());
}

QWidget& CurveView::canvas() const {
    return *plot_;
}

QPoint CurveView::placeOf(QPointF point) const {
    return {qRound(plot_->xAxis->coordToPixel(point.x())),
            qRound(plot_->yAxis->coordToPixel(point.y()))};
}

bool CurveView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (const auto* wheel = dynamic_cast<QWheelEvent*>(event)) {
        turnWheel(*wheel);
        return true;
    }
    if (event->type() == QEvent::MouseButtonDblClick) {
        setZoom({});
        return true;
    }
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        pointer_ = mouse->position().toPoint();
        moveCrosshair();
    } else if (event->type() == QEvent::Leave) {
        pointer_.reset();
        moveCrosshair();
    }
    return false;
}

void CurveView::redraw() {
    plot_->selectionRect()->setPen(QPen(colours::muted, 1, Qt::DashLine));
    drawCurves(*plot_, curves_, zoom_);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void CurveView::turnWheel(const QWheelEvent& wheel) {
    const QCPRange now = plot_->xAxis->range();
    const QPointF notches = QPointF(wheel.angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    const bool pans = wheel.modifiers().testFlag(Qt::ShiftModifier) || notches.y() == 0;
    const double whole = wholeSpan(curves_).to;
    const double least = curves_.axes.byTime ? 1e-5 : 4;
    const double size =
        pans ? now.size() : std::max(least, now.size() * std::pow(0.75, notches.y()));
    const double pivot = plot_->xAxis->pixelToCoord(wheel.position().x());
    const double from = pans ? now.lower - (notches.x() + notches.y()) * size / 8
                             : pivot - (pivot - now.lower) * size / now.size();
    if (size >= whole) {
        setZoom({});
        return;
    }
    const double start = std::clamp(from, 0.0, whole - size);
    setZoom({.x = Interval{start, start + size}});
}

void CurveView::zoomTo(const QRect& box) {
    const QRect inside = box.normalized() & plot_->axisRect()->rect();
    if (inside.width() < leastBox)
        return;
    Zoom zoom{.x = Interval{plot_->xAxis->pixelToCoord(inside.left()),
                            plot_->xAxis->pixelToCoord(inside.right())}};
    if (inside.height() >= leastBox)
        zoom.y = {plot_->yAxis->pixelToCoord(inside.bottom()),
                  plot_->yAxis->pixelToCoord(inside.top())};
    setZoom(zoom);
}

void CurveView::moveCrosshair() {
    const QRect area = plot_->axisRect()->rect();
    const bool shown = pointer_ && area.contains(*pointer_) && !curves_.all.empty();
    hair_->setVisible(shown);
    readout_->setVisible(shown);
    if (!shown || !pointer_)
        return;
    // It snaps to the first curve that reaches this far, or else to the end of the longest.
    const double wanted = plot_->xAxis->pixelToCoord(pointer_->x());
    double x = 0;
    for (const Curve& curve : curves_.all) {
        const QPointF* point = curve.nearest(wanted);
        x = point != nullptr ? point->x() : std::max(x, curve.points.back().x());
        if (point != nullptr)
            break;
    }
    const int place = std::clamp(placeOf({x, 1}).x(), area.left(), area.right());
    hair_->setGeometry(place, area.top(), 1, area.height());
    readout_->setText(readoutAt(curves_, x));
    readout_->adjustSize();
    constexpr int gap = 10;
    const bool fitsRight = place + gap + readout_->width() <= plot_->width();
    readout_->move(fitsRight ? place + gap : std::max(0, place - gap - readout_->width()), 0);
}

} // namespace evofilter::ui
