// The key to a signed colour scale: a small bar between its two limits.
#include "ui/widgets/colour_bar.h"

#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QPainter>

namespace evofilter::ui {
namespace {

constexpr int barWidth = 52;
constexpr int barHeight = 8;
constexpr int gap = 6;

} // namespace

ColourBar::ColourBar(cv::Vec3b (*colour)(double)) : colour_(colour) {
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    hide();
}

void ColourBar::setLimit(double limit) {
    setVisible(limit > 0);
    const QString text =
        limit < 10 && limit != std::round(limit) ? formatValue(limit) : formatCount(limit);
    if (std::exchange(limit_, text).size() != text.size())
        updateGeometry();
    update();
}

QSize ColourBar::sizeHint() const {
    return {barWidth + 2 * (gap + fontMetrics().horizontalAdvance('+' + limit_)),
            fontMetrics().height()};
}

void ColourBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colours::muted);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignVCenter, "−" + limit_);
    painter.drawText(rect(), Qt::AlignRight | Qt::AlignVCenter, "+" + limit_);

    const QRectF bar((width() - barWidth) / 2.0, (height() - barHeight) / 2.0, barWidth, barHeight);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    constexpr int stops = 24;
    for (int stop = 0; stop <= stops; ++stop) {
        const double position = static_cast<double>(stop) / stops;
        gradient.setColorAt(position, toQColor(colour_(2 * position - 1)));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(gradient);
    painter.drawRoundedRect(bar, 3, 3);
}

} // namespace evofilter::ui
