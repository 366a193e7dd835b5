// What the fitness plot shows, as plain values: the selected run's losses and those overlaid.
#pragma once

#include "ui/model/run_list.h"

#include <QColor>
#include <QPointF>

namespace evofilter::ui {

struct CurveAxes {
    bool logarithmic = true;
    bool byTime = false;
};

struct Curve {
    enum class Kind : std::uint8_t { Best, HeldOut, Mean, Overlaid };

    Kind kind = Kind::Best;
    QString name{};
    QColor colour{};
    /// In rising order of x. A loss that is not finite is left out.
    QList<QPointF> points{};

    /// The point that is nearest along x; null if the curve has ended before it.
    [[nodiscard]] const QPointF* nearest(double x) const;
};

struct Curves {
    CurveAxes axes{};
    QString title{};
    QString lossName{};
    /// The selected run's come first. None is empty.
    std::vector<Curve> all{};
    std::optional<double> baseline{};
    QString baselineName{};
    /// Where along x the baseline joined the population.
    std::optional<double> joined{};
    /// Where along x the slider is, unless at the end.
    std::optional<double> shown{};
    /// A log axis cannot show 0, so losses are drawn no lower than this.
    double floor = 1e-8;
};

Curves curvesOf(const RunList& runs, const Snapshot* shown, CurveAxes axes);

/// A row for each remembered generation of the same runs.
std::string curvesAsCsv(const RunList& runs);

} // namespace evofilter::ui
