// Paints a layer, and the marks that go over it. They lie on pictures, so no theme changes them.
#include "ui/images/painting.h"

#include "ui/scenes/readings.h"

#include <QHash>
#include <QPainter>
#include <QStaticText>
#include <QStyle>

namespace evofilter::ui {
namespace {

constexpr QColor shade(0, 0, 0, 205);
constexpr QColor trainedOn(0x3d, 0xd6, 0xa3);
constexpr QColor leftOut(0xff, 0x7c, 0x72);

void paintPicture(QPainter& painter, const QTransform& toView, const QRect& area,
                  const Picture& picture) {
    if (picture.colours.isNull())
        return;
    const QRectF region(picture.region);
    const QTransform pictureToView =
        QTransform(region.width() / picture.colours.width(), 0, 0,
                   region.height() / picture.colours.height(), region.x(), region.y()) *
        toView;
    // The painter steps in fixed point, which drifts if it starts far outside the view.
    const QRect part =
        pictureToView.inverted().mapRect(QRectF(area)).toAlignedRect() & picture.colours.rect();
    if (part.isEmpty())
        return;
    const double scale = toView.m11() * painter.device()->devicePixelRatioF();
    const bool crisp =
        picture.colours.size() == picture.region.size() && (scale >= 2 || qFuzzyCompare(scale, 1));
    painter.setRenderHint(QPainter::SmoothPixmapTransform, !crisp);
    painter.drawImage(pictureToView.mapRect(QRectF(part)), picture.colours, part);
}

void paintValues(QPainter& painter, const QTransform& toView, const QRect& area,
                 const Picture& picture, bool withSign) {
    const Image& samples = picture.samples;
    const int lines = (samples.channels() == 1 ? 1 : 3) + (samples.alpha.empty() ? 0 : 1);
    const double side = toView.m11();
    QFont font = painter.font();
    font.setPixelSize(std::clamp(static_cast<int>(side / 6), 10, 14));
    const QFontMetrics metrics(font);
    if (samples.empty() || side < std::max(28, lines * metrics.height() + 2))
        return;

    const QRect pixels = toView.inverted().mapRect(QRectF(area)).toAlignedRect() & picture.region;
    QList<std::pair<QPoint, QStringList>> cells;
    QString longest;
    for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
        for (int x = pixels.left(); x <= pixels.right(); ++x) {
            const QPoint place = QPoint(x, y) - picture.region.topLeft();
            for (const QString& text :
                 cells.emplace_back(place, sampleTexts(samples, place, withSign)).second)
                longest = text.size() > longest.size() ? text : longest;
        }
    }
    if (metrics.horizontalAdvance(longest) + 4 > side)
        return;

    painter.setFont(font);
    QHash<QString, QStaticText> laidOut;
    for (const auto& [place, texts] : cells) {
        painter.setPen(qGray(picture.colours.pixel(place)) > 130 ? Qt::black : Qt::white);
        QPointF top = toView.map(QPointF(place + picture.region.topLeft()) + QPointF(0.5, 0.5)) -
                      QPointF(0, lines * metrics.height() / 2.0);
        for (const QString& text : texts) {
            QStaticText& line = laidOut[text];
            if (line.text().isEmpty()) {
                line.setText(text);
                line.prepare({}, font);
            }
            painter.drawStaticText((top - QPointF(line.size().width() / 2, 0)).toPoint(), line);
            top.ry() += metrics.height();
        }
    }
}

void paintFrame(QPainter& painter, const QRectF& frame, const QPen& pen) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(shade, pen.widthF() + 2));
    painter.drawRect(frame);
    painter.setPen(pen);
    painter.drawRect(frame);
}

} // namespace

void paintLayer(QPainter& painter, const QTransform& toView, const QRect& area, const Layer& layer,
                bool signedValues) {
    painter.save();
    const QRect visible = toView.inverted().mapRect(QRectF(area)).toAlignedRect();
    if (!layer.detail.region.contains(visible & layer.overview.region)) {
        // Not beneath the detail, which may be transparent.
        const QRectF covered = toView.mapRect(QRectF(layer.detail.region)) & QRectF(area);
        painter.setClipRegion(QRegion(area) - covered.toRect());
        paintPicture(painter, toView, area, layer.overview);
    }
    painter.setClipRect(area);
    paintPicture(painter, toView, area, layer.detail);
    paintValues(painter, toView, area, layer.detail, signedValues);
    painter.restore();
}

void paintOutline(QPainter& painter, const QTransform& toView, const Outline& outline) {
    // Dashes are worked out along the whole line, however little of it shows.
    const QRectF near = QRectF(painter.window()).adjusted(-4, -4, 4, 4);
    const QRectF frame = toView.mapRect(QRectF(outline.area)) & near;
    if (!frame.isEmpty())
        paintFrame(painter, frame,
                   outline.leftOut ? QPen(leftOut, 1, Qt::DashLine) : QPen(trainedOn, 1));
}

void paintStroke(QPainter& painter, const QTransform& toView, const WetStroke& stroke) {
    if (stroke.points.isEmpty())
        return;
    const QPolygonF line = toView.map(QPolygonF(stroke.points).translated(0.5, 0.5));
    painter.setPen(QPen(stroke.colour.isValid() ? stroke.colour : QColor(0, 0, 0, 140),
                        std::max(1.0, stroke.width * toView.m11()), Qt::SolidLine, Qt::RoundCap,
                        Qt::RoundJoin));
    if (line.size() == 1)
        painter.drawPoint(line.front());
    else
        painter.drawPolyline(line);
}

void paintBrush(QPainter& painter, const QTransform& toView, const WetStroke& brush, QPoint pixel) {
    const QPointF middle = toView.map(QPointF(pixel) + QPointF(0.5, 0.5));
    const double radius = std::max(2.0, brush.width * toView.m11() / 2);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen :
         {QPen(shade, 3.5), QPen(brush.colour.isValid() ? brush.colour : Qt::white, 1.5)}) {
        painter.setPen(pen);
        painter.drawEllipse(middle, radius, radius);
    }
}

void paintPixelMark(QPainter& painter, const QTransform& toView, QPoint pixel) {
    const QRectF cell = toView.mapRect(QRectF(pixel, QSizeF(1, 1)));
    const double more = std::max(0.0, (6 - cell.width()) / 2);
    paintFrame(painter, cell.adjusted(-more, -more, more, more), QPen(Qt::white, 1));
}

void paintDivider(QPainter& painter, int x, int height) {
    painter.fillRect(x - 2, 0, 4, height, shade);
    painter.fillRect(x - 1, 0, 2, height, Qt::white);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(shade);
    painter.setBrush(Qt::white);
    painter.drawRoundedRect(QRectF(x - 4, height / 2.0 - 14, 8, 28), 4, 4);
}

void paintTag(QPainter& painter, const QRect& within, Qt::Alignment place, const QString& text) {
    const QSize size = painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(12, 4);
    const QRect room = within.adjusted(4, 4, -4, -4);
    if (text.isEmpty() || size.width() > room.width())
        return;
    const QRect box = QStyle::alignedRect(Qt::LeftToRight, place, size, room);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawRoundedRect(box, 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

} // namespace evofilter::ui
