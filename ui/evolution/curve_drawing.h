// Draws curves into a plot, for the screen or for a file.
#pragma once

#include "ui/evolution/curves.h"

#include <QImage>

class QCustomPlot;

namespace evofilter::ui {

struct Interval {
    double from = 0;
    double to = 0;
};

/// What is not set fits the curves.
struct Zoom {
    std::optional<Interval> x{};
    std::optional<Interval> y{};
};

/// From 0 to a little beyond the longest curve.
Interval wholeSpan(const Curves& curves);

/// Replaces all the graphs and items of a plot from makeLogPlot().
void drawCurves(QCustomPlot& plot, const Curves& curves, const Zoom& zoom);

/// Both are on white, with a legend and the names of the axes.
QImage curvesAsPicture(const Curves& curves, const Zoom& zoom);
std::string curvesAsPdf(const Curves& curves, const Zoom& zoom);

} // namespace evofilter::ui
