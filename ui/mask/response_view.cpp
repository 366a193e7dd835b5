// Paints a mask's frequency response: a map of its gains beside their radial profile.
#include "ui/mask/response_view.h"

#include "core/image/display.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/colour_bar.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace evofilter::ui {
namespace {

constexpr int side = FrequencyResponse::side;
/// Room for a line of labels, and for the gains left of the profile.
constexpr int labelHeight = 16;
constexpr int axisWidth = 44;
constexpr int keyWidth = 5;

/// A round gain at which an axis can end. The peak may pass it by a hair, as a sum of 1.002 does.
double axisTop(double peak) {
    if (peak <= 0)
        return 1;
    const double decade = std::pow(10, std::floor(std::log10(peak)));
    for (const double step : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0})
        if (peak <= 1.02 * step * decade)
            return step * decade;
    return 10 * decade;
}

QColor colourOf(double share) {
    return toQColor(divergingColour(std::min(share, 1.0)));
}

void labelBelow(QPainter& painter, const QRect& box, const QString& left, const QString& middle,
                const QString& right) {
    const QRect line(box.left(), box.bottom() + 2, box.width(), labelHeight);
    painter.setPen(colours::muted);
    painter.drawText(line, Qt::AlignLeft, left);
    painter.drawText(line, Qt::AlignHCenter, middle);
    painter.drawText(line, Qt::AlignRight, right);
}

/// Of `count` samples spread over a length.
int sampleAt(int offset, int length, int count) {
    return static_cast<int>(std::lround(offset * (count - 1.0) / std::max(1, length - 1)));
}

} // namespace

ResponseView::ResponseView() {
    setObjectName("responseView");
    setAccessibleName(tr("Frequency response"));
    setToolTip(tr("The gain for each spatial frequency, in cycles per pixel: flat areas at 0, the "
                  "finest detail at 0.5.\nThe curve is the mean over all directions, and the band "
                  "their range."));
    setMouseTracking(true);
}

void ResponseView::setResponse(const FrequencyResponse& response) {
    response_ = response;
    top_ = response.gains.empty() ? 1 : axisTop(std::ranges::max(response.gains));
    update();
}

ResponseView::Parts ResponseView::parts() const {
    constexpr int gap = 8;
    // The last line of the widget is for the reading.
    const QRect room = rect().adjusted(0, gap, -2, -2 * labelHeight - 2);
    const int beside = std::min(room.height(), (room.width() - axisWidth) / 2);
    const int above = std::min(room.width() - axisWidth, (room.height() - labelHeight) * 3 / 5);
    if (above > beside) {
        const QRect plots = room.adjusted(axisWidth - gap, 0, 0, 0);
        return {{plots.center().x() - above / 2, plots.top(), above, above},
                plots.adjusted(0, above + labelHeight + gap, 0, 0)};
    }
    const QRect map(0, room.top() + (room.height() - beside) / 2, beside, beside);
    return {map, {beside + axisWidth, map.top(), room.width() - beside - axisWidth, beside}};
}

const RadialGain& ResponseView::gainAtCursor() const {
    const QRect box = profileRect();
    return response_.profile[sampleAt(cursor_.x() - box.x(), box.width(),
                                      static_cast<int>(response_.profile.size()))];
}

QString ResponseView::reading() const {
    const auto [map, profile] = parts();
    if (response_.gains.empty() || !(map.contains(cursor_) || profile.contains(cursor_)))
        return {};
    const auto gainText = [](double gain) { return formatValue(gain < 1e-9 ? 0 : gain); };
    if (profile.contains(cursor_)) {
        const RadialGain& gain = gainAtCursor();
        return tr("at %1: gain %2 (%3 to %4)")
            .arg(gain.frequency, 0, 'f', 3)
            .arg(gainText(gain.mean), gainText(gain.lowest), gainText(gain.highest));
    }
    const int x = sampleAt(cursor_.x() - map.x(), map.width(), side);
    const int y = sampleAt(cursor_.y() - map.y(), map.height(), side);
    return tr("at x %1, y %2: gain %3")
        .arg(FrequencyResponse::frequencyOf(x), 0, 'f', 3)
        .arg(FrequencyResponse::frequencyOf(y), 0, 'f', 3)
        .arg(gainText(response_.at(x, y)));
}

void ResponseView::mouseMoveEvent(QMouseEvent* event) {
    cursor_ = event->pos();
    update();
}

void ResponseView::leaveEvent(QEvent* /*event*/) {
    cursor_ = {-1, -1};
    update();
}

void ResponseView::paintMap(QPainter& painter, const QRect& box) const {
    QImage picture(side, side, QImage::Format_RGB32);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            picture.setPixel(x, y, colourOf(response_.at(x, y) / top_).rgb());
    painter.drawImage(box, picture);
    painter.setPen(colours::line);
    painter.drawRect(box);
    labelBelow(painter, box, "−0.5", "0", "0.5");
}

void ResponseView::paintProfile(QPainter& painter, const QRect& box) const {
    const auto place = [&](double frequency, double gain) {
        return QPointF(box.left() + frequency / nyquist * box.width(),
                       box.top() + (1 - gain / top_) * box.height());
    };
    for (const double gain : {0.0, top_ / 2, top_}) {
        const double y = place(0, gain).y();
        painter.setPen(colours::line);
        painter.drawLine(place(0, gain), place(nyquist, gain));
        painter.setPen(colours::muted);
        painter.drawText(QRectF(box.left() - axisWidth, y - labelHeight / 2.0,
                                axisWidth - keyWidth - 5, labelHeight),
                         Qt::AlignRight | Qt::AlignVCenter, QString::number(gain, 'g', 3));
    }
    // The axis is also the key to the map's colours.
    for (int row = 0; row < box.height(); ++row)
        painter.fillRect(box.left() - keyWidth - 2, box.bottom() - row, keyWidth, 1,
                         colourOf(static_cast<double>(row) / box.height()));
    labelBelow(painter, box, "0", "0.25", "0.5");

    QPolygonF mean;
    QPolygonF range;
    for (const RadialGain& gain : response_.profile) {
        mean << place(gain.frequency, gain.mean);
        range.append(place(gain.frequency, gain.highest));
        range.prepend(place(gain.frequency, gain.lowest));
    }
    QColor faint = colours::accent;
    faint.setAlpha(60);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(faint);
    painter.drawPolygon(range);
    painter.setPen(QPen(colours::accent, 1.6));
    painter.drawPolyline(mean);
    if (box.contains(cursor_))
        painter.drawEllipse(place(gainAtCursor().frequency, gainAtCursor().mean), 3, 3);
}

void ResponseView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colours::muted);
    if (response_.gains.empty()) {
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("The mask's frequency response\nappears here"));
        return;
    }
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    const QString text = reading();
    painter.drawText(rect(), Qt::AlignHCenter | Qt::AlignBottom,
                     text.isEmpty() ? tr("gain by cycles per pixel, in 2-D and by radius") : text);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    paintMap(painter, mapRect());
    paintProfile(painter, profileRect());
}

} // namespace evofilter::ui
