// A line of muted text that never widens its panel. What does not fit is in its tooltip.
#include "ui/widgets/elided_label.h"

#include "ui/support/theme.h"

#include <QEvent>
#include <QPainter>

namespace evofilter::ui {

ElidedLabel::ElidedLabel(Qt::Alignment side) {
    setTextFormat(Qt::PlainText);
    setAlignment(side | Qt::AlignVCenter);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip)
        setToolTip(sizeHint().width() > width() ? text() : QString());
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colours::muted);
    painter.drawText(contentsRect(), static_cast<int>(alignment()),
                     fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

} // namespace evofilter::ui
