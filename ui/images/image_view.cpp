// Shows an image at the shared zoom, and takes the pointer's part in it: pan, zoom, regions, brush.
#include "ui/images/image_view.h"

#include "ui/images/painting.h"
#include "ui/support/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace evofilter::ui {

ImageView::ImageView(Inspection& inspection) : inspection_(inspection) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    connect(&inspection, &Inspection::changed, this, [this] {
        updateCursor();
        update();
    });
    connect(&inspection.zoom(), &ZoomModel::changed, this, [this] {
        if (pointer_)
            followPointer(*pointer_);
    });
}

void ImageView::setSides(const Side& first, const std::optional<Side>& second) {
    const auto look = [](const Side& side) {
        QList<qint64> keys;
        for (const Overlay& each : side.overlays + QList<Overlay>{{side.layer}})
            keys << each.layer.overview.colours.cacheKey() << each.layer.detail.colours.cacheKey();
        return std::pair(keys, side.reading);
    };
    if (look(first) == look(first_) && !second && !second_)
        return;
    first_ = first;
    second_ = second;
    updateCursor();
    update();
}

void ImageView::setPlaceholder(const QString& text, const QIcon& icon) {
    placeholder_ = text;
    icon_ = icon;
    updateCursor();
    update();
}

void ImageView::setNote(const QString& note) {
    if (std::exchange(note_, note) != note)
        update();
}

QTransform ImageView::toView() const {
    const double ratio = devicePixelRatioF();
    const double scale = inspection_.zoom().scale();
    // On a whole device pixel, so that nothing is resampled at 100%.
    const QPointF corner = QRectF(rect()).center() * ratio - inspection_.zoom().centre() * scale;
    return {scale / ratio,
            0,
            0,
            scale / ratio,
            std::round(corner.x()) / ratio,
            std::round(corner.y()) / ratio};
}

QPoint ImageView::pixelAt(QPointF position) const {
    const double half = 0.5 / devicePixelRatioF();
    const QPointF point = toView().inverted().map(position + QPointF(half, half));
    return {cvFloor(point.x()), cvFloor(point.y())};
}

void ImageView::paintEvent(QPaintEvent* /*event*/) {
    // The window has moved to another screen.
    if (ratio_ != devicePixelRatioF())
        announceRoom();
    QPainter painter(this);
    if (first_.layer.empty())
        paintPlaceholder(painter);
    else
        paintSides(painter);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(colours::accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void ImageView::paintSides(QPainter& painter) const {
    const QTransform view = toView();
    const QRect left(0, 0, second_ ? dividerX() : width(), height());
    const QRect right(left.width(), 0, width() - left.width(), height());
    paintSide(painter, left, first_);
    if (second_)
        paintSide(painter, right, *second_);
    painter.save();
    painter.setClipRect(view.mapRect(QRectF(imageRect())) & QRectF(rect()));
    for (const WetStroke& stroke : inspection_.wetStrokes())
        paintStroke(painter, view, stroke);
    paintStroke(painter, view, inspection_.stroke());
    painter.restore();
    for (const Outline& region : inspection_.regions())
        paintOutline(painter, view, region);
    if (const std::optional<Outline>& sketch = inspection_.sketch()) {
        paintOutline(painter, view, *sketch);
        paintTag(painter, rect(), Qt::AlignTop | Qt::AlignHCenter,
                 tr("%1 × %2").arg(sketch->area.width()).arg(sketch->area.height()));
    }
    if (const std::optional<QPoint> pixel = inspection_.pixel(); pixel && inspection_.paints())
        paintBrush(painter, view, inspection_.brush(), *pixel);
    else if (pixel)
        paintPixelMark(painter, view, *pixel);
    if (second_) {
        paintDivider(painter, dividerX(), height());
        paintTag(painter, left, Qt::AlignTop | Qt::AlignRight, first_.name);
        paintTag(painter, right, Qt::AlignTop | Qt::AlignLeft, second_->name);
        paintTag(painter, right, Qt::AlignBottom | Qt::AlignRight, second_->reading);
    }
    paintTag(painter, left, Qt::AlignBottom | Qt::AlignLeft, first_.reading);
    paintTag(painter, rect(), Qt::AlignCenter, note_);
}

void ImageView::paintSide(QPainter& painter, const QRect& area, const Side& side) const {
    const QTransform view = toView();
    paintLayer(painter, view, area, side.layer, signedValues_ && side.overlays.isEmpty());
    if (side.faint)
        painter.fillRect(view.mapRect(QRectF(side.layer.overview.region)) & QRectF(area),
                         QColor(0, 0, 0, 170));
    for (const auto& [layer, solid] : side.overlays) {
        // Thin strokes need more than a wash to be seen.
        painter.setOpacity(solid ? 1 : inspection_.opacity() * (layer.sparse ? 2 : 1));
        paintLayer(painter, view, area, layer, false);
    }
    painter.setOpacity(1);
}

void ImageView::paintPlaceholder(QPainter& painter) const {
    constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap;
    painter.setRenderHint(QPainter::Antialiasing);
    QRect text = painter.boundingRect(rect().adjusted(12, 0, -12, 0), flags, placeholder_);
    if (!icon_.isNull()) {
        constexpr int side = 32;
        constexpr int gap = 10;
        painter.setPen(QPen(colours::line, 1.5, Qt::DashLine));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
        text.translate(0, (side + gap) / 2);
        icon_.paint(&painter, (width() - side) / 2, text.top() - side - gap, side, side);
    }
    painter.setPen(colours::muted);
    painter.drawText(text, flags, placeholder_);
}

void ImageView::resizeEvent(QResizeEvent* /*event*/) {
    // It may have moved under a pointer that has not.
    if (pointer_)
        pointer_ = mapFromGlobal(QCursor::pos());
    announceRoom();
}

void ImageView::showEvent(QShowEvent* /*event*/) {
    announceRoom();
}

void ImageView::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    inspection_.setPixel({});
}

void ImageView::keyPressEvent(QKeyEvent* event) {
    const auto pressed = [event](Qt::Key key) { return event->key() == key ? 1 : 0; };
    const QPoint direction(pressed(Qt::Key_Left) - pressed(Qt::Key_Right),
                           pressed(Qt::Key_Up) - pressed(Qt::Key_Down));
    if (!direction.isNull())
        inspection_.zoom().panBy(direction * (height() * devicePixelRatioF() / 5));
    else if (pressed(Qt::Key_Space) != 0 && first_.layer.empty())
        emit clicked();
    else
        QWidget::keyPressEvent(event);
}

void ImageView::wheelEvent(QWheelEvent* event) {
    if (first_.layer.empty())
        return;
    pointer_ = event->position();
    // Two notches double it.
    const double factor = std::exp2(event->angleDelta().y() / 240.0);
    ZoomModel& zoom = inspection_.zoom();
    zoom.setScale(zoom.scale() * factor,
                  (event->position() - QRectF(rect()).center()) * devicePixelRatioF());
}

void ImageView::mousePressEvent(QMouseEvent* event) {
    // Any other button calls a drag off.
    drag_ = drag_ == Drag::None ? dragFor(*event) : Drag::None;
    inspection_.setSketch({});
    pressed_ = event->position();
    pressedPixel_ = pixelAt(pressed_);
    inspection_.setStroke(inspection_.brush());
    if (drag_ == Drag::Paint)
        extendStroke(pressedPixel_);
    followPointer(pressed_);
}

void ImageView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF position = event->position();
    const QPointF moved = position - pointer_.value_or(position);
    pointer_ = position;
    if (drag_ == Drag::Pan) {
        inspection_.zoom().panBy(moved * devicePixelRatioF());
    } else if (drag_ == Drag::Divider) {
        divider_ = std::clamp(position.x() / width(), 0.0, 1.0);
        update();
    } else if (drag_ == Drag::Paint) {
        extendStroke(pixelAt(position));
    } else if (drag_ != Drag::None &&
               (inspection_.sketch() ||
                (position - pressed_).manhattanLength() >= QApplication::startDragDistance())) {
        inspection_.setSketch(Outline{QRect::span(pressedPixel_, pixelAt(position)) & imageRect(),
                                      drag_ == Drag::LeaveOut});
    }
    followPointer(position);
}

void ImageView::mouseReleaseEvent(QMouseEvent* event) {
    drag_ = Drag::None;
    const std::optional<Outline> sketch = inspection_.sketch();
    inspection_.setSketch({});
    updateCursor();
    if (sketch && !sketch->area.isEmpty())
        emit regionDrawn(*sketch);
    const WetStroke stroke = inspection_.stroke();
    inspection_.setStroke({});
    const int reach = stroke.width / 2;
    if (!stroke.points.isEmpty() &&
        stroke.points.boundingRect().adjusted(-reach, -reach, reach, reach).intersects(imageRect()))
        emit strokePainted(stroke);
    if (event->button() == Qt::LeftButton && rect().contains(event->pos()) && first_.layer.empty())
        emit clicked();
}

void ImageView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && dragFor(*event) == Drag::Pan)
        emit doubleClicked();
    else
        mousePressEvent(event);
}

void ImageView::announceRoom() {
    ratio_ = devicePixelRatioF();
    if (isVisible())
        inspection_.zoom().setRoom(size() * ratio_);
}

void ImageView::followPointer(QPointF position) {
    pointer_ = position;
    const QPoint pixel = pixelAt(position);
    const bool onImage =
        !first_.layer.empty() && QRectF(rect()).contains(position) && imageRect().contains(pixel);
    inspection_.setPixel(onImage ? std::optional(pixel) : std::nullopt);
    updateCursor();
}

void ImageView::extendStroke(QPoint pixel) {
    WetStroke stroke = inspection_.stroke();
    if (stroke.points.isEmpty() || stroke.points.constLast() != pixel)
        stroke.points.append(pixel);
    inspection_.setStroke(stroke);
}

void ImageView::updateCursor() {
    Qt::CursorShape shape = Qt::ArrowCursor;
    if (first_.layer.empty())
        shape = icon_.isNull() ? Qt::ArrowCursor : Qt::PointingHandCursor;
    else if (drag_ == Drag::Pan)
        shape = Qt::ClosedHandCursor;
    else if (pointer_ && onDivider(*pointer_))
        shape = Qt::SplitHCursor;
    else if (drag_ != Drag::None || inspection_.tool() != Tool::Pan)
        shape = Qt::CrossCursor;
    if (cursor().shape() != shape)
        setCursor(shape);
}

ImageView::Drag ImageView::dragFor(const QMouseEvent& press) const {
    if (first_.layer.empty())
        return Drag::None;
    if (press.button() != Qt::LeftButton)
        return press.button() == Qt::MiddleButton ? Drag::Pan : Drag::None;
    if (press.modifiers() == Qt::ShiftModifier)
        return Drag::TrainOn;
    if (press.modifiers() == Qt::ControlModifier)
        return Drag::LeaveOut;
    if (onDivider(press.position()))
        return Drag::Divider;
    if (inspection_.tool() == Tool::Pan)
        return Drag::Pan;
    if (inspection_.paints())
        return Drag::Paint;
    return inspection_.tool() == Tool::TrainOn ? Drag::TrainOn : Drag::LeaveOut;
}

bool ImageView::onDivider(QPointF position) const {
    constexpr int reach = 7;
    return second_ && std::abs(position.x() - dividerX()) <= reach;
}

} // namespace evofilter::ui
