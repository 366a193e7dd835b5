// Paints one picture as large as it fits, or says why there is none.
#include "ui/panels/image_view.h"

#include "ui/support/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

namespace evofilter::ui {

ImageView::ImageView() {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ImageView::setPicture(const QImage& picture) {
    picture_ = picture;
    setCursor(picture.isNull() && !icon_.isNull() ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void ImageView::setPlaceholder(const QString& text, const QIcon& icon) {
    placeholder_ = text;
    icon_ = icon;
    setPicture(picture_);
}

void ImageView::setNote(const QString& note) {
    if (std::exchange(note_, note) != note)
        update();
}

void ImageView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (picture_.isNull()) {
        paintPlaceholder(painter);
        return;
    }
    const qreal ratio = devicePixelRatioF();
    QSize fitted = picture_.size().scaled(size() * ratio, Qt::KeepAspectRatio);
    // Rounding must not cause a picture that was drawn for this size to be resampled.
    if (std::abs(fitted.width() - picture_.width()) <= 2)
        fitted = picture_.size();
    const bool crispPixels = fitted.width() >= 3 * picture_.width();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, !crispPixels);
    const QRect place = QStyle::alignedRect(layoutDirection(), Qt::AlignCenter,
                                            fitted.expandedTo({1, 1}), {{}, size() * ratio});
    painter.scale(1 / ratio, 1 / ratio);
    painter.drawImage(place, picture_);
    painter.resetTransform();
    painter.setPen(colours::accent);
    painter.drawText(rect(), Qt::AlignCenter, note_);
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
    emit resized(size() * devicePixelRatioF());
}

void ImageView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && rect().contains(event->pos()))
        emit clicked();
}

} // namespace evofilter::ui
