// A confusion matrix: a row for each labelled class, and a column for each predicted one.
#include "ui/labels/confusion_view.h"

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/swatch.h"

#include <QHelpEvent>
#include <QToolTip>

namespace evofilter::ui {
namespace {

/// The room for the swatches, above and to the left.
constexpr double margin = 14;

/// Neither a single error nor a single hit is rounded away.
QString formatPercent(double share) {
    if (share > 0 && share < 0.0005)
        return QStringLiteral("<0.1");
    if (share < 1 && share > 0.9995)
        return QStringLiteral(">99.9");
    return QString::number(100 * share, 'f', share == 0 || share == 1 ? 0 : 1);
}

} // namespace

ConfusionView::ConfusionView() {
    setObjectName("confusion");
    setAccessibleName(tr("Confusion matrix"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ConfusionView::setConfusion(const Confusion& confusion, const ClassLooks& looks) {
    confusion_ = confusion;
    looks_ = looks;
    update();
}

QRectF ConfusionView::cellRect(int row, int column) const {
    const int classes = confusion_.classes();
    const QSizeF cell((width() - margin) / classes, std::min(44.0, (height() - margin) / classes));
    return {{margin + column * cell.width(), margin + row * cell.height()}, cell};
}

double ConfusionView::share(int row, int column) const {
    const double count = confusion_.counts[row][column];
    return count > 0 ? count / confusion_.labelled(row) : 0;
}

bool ConfusionView::event(QEvent* event) {
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    for (int row = 0; help != nullptr && row < confusion_.classes(); ++row) {
        for (int column = 0; column < confusion_.classes(); ++column) {
            if (!cellRect(row, column).contains(help->pos()))
                continue;
            const QString text = tr("%1 of the %2 pixels of %3 were taken for %4")
                                     .arg(formatCount(confusion_.counts[row][column]),
                                          formatCount(confusion_.labelled(row)),
                                          className(looks_[row]), className(looks_[column]));
            QToolTip::showText(help->globalPos(), "<p>" + text.toHtmlEscaped(), this,
                               cellRect(row, column).toRect());
            return true;
        }
    }
    return QWidget::event(event);
}

void ConfusionView::paintCell(QPainter& painter, int row, int column) const {
    const QRectF cell = cellRect(row, column);
    const double gap = cell.height() > 10 ? 1 : 0;
    QColor tint = row == column ? colours::accent : colours::coral;
    // The root keeps a few errors in sight.
    tint.setAlphaF(static_cast<float>(0.45 * std::sqrt(share(row, column))));
    painter.setPen(Qt::NoPen);
    for (const QColor& colour : {colours::window, tint}) {
        painter.setBrush(colour);
        painter.drawRoundedRect(cell.adjusted(gap, gap, -gap, -gap), 3 * gap, 3 * gap);
    }
    if (cell.width() < fontMetrics().horizontalAdvance(">99.9") ||
        cell.height() < fontMetrics().height() - 2)
        return;
    painter.setPen(share(row, column) > 0 ? colours::text : colours::disabled);
    painter.drawText(cell, Qt::AlignCenter,
                     confusion_.labelled(row) > 0 ? formatPercent(share(row, column)) : "–");
}

void ConfusionView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (confusion_.classes() == 0) {
        painter.setPen(colours::muted);
        painter.drawText(rect(), Qt::AlignCenter, tr("Which classes are mixed up\nappears here"));
    }
    for (int row = 0; row < confusion_.classes(); ++row) {
        const QRectF diagonal = cellRect(row, row);
        const double side = std::min(10.0, diagonal.height());
        const QPointF corner = diagonal.center() - QPointF(side, side) / 2;
        paintSwatch(painter, {0, corner.y(), side, side}, looks_[row].colour);
        paintSwatch(painter, {corner.x(), 0, side, side}, looks_[row].colour);
        for (int column = 0; column < confusion_.classes(); ++column)
            paintCell(painter, row, column);
    }
}

} // namespace evofilter::ui
