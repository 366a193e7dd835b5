// The small square that stands for a class.
#pragma once

#include <QIcon>
#include <QPainter>

namespace evofilter::ui {

inline void paintSwatch(QPainter& painter, const QRectF& place, QRgb colour) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(colour));
    painter.drawRoundedRect(place, place.width() / 4, place.width() / 4);
}

inline QIcon swatchIcon(QRgb colour) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paintSwatch(painter, QRectF(6, 6, 36, 36), colour);
    painter.end();
    QIcon icon(picture);
    // A selected row would tint it.
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

} // namespace evofilter::ui
