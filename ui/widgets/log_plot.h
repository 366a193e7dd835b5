// The look that all plots share.
#pragma once

#include "ui/support/text.h"

#include <QList>
#include <QPointF>
#include <QString>

#include <functional>

class QCPAxis;
class QCPGraph;
class QCustomPlot;

namespace evofilter::ui {

/// An empty plot for a card, whose y axis is logarithmic and has its ticks named by `label`.
/// Its background and axes follow the theme.
QCustomPlot* makeLogPlot(const std::function<QString(double)>& label = formatValue);

/// Gives a logarithmic axis its ticks.
void markDecades(QCPAxis& axis, const std::function<QString(double)>& label);

/// Makes the y axis show this range, with some room above and below.
void showValues(QCustomPlot& plot, double lowest, double highest);

QList<QPointF> pointsOf(const QCPGraph& graph);

} // namespace evofilter::ui
