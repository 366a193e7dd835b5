// The best, held-out and mean loss by generation, against that of the least-squares mask.
#pragma once

#include "ui/panels/card.h"

class QCPGraph;
class QCPItemText;
class QCustomPlot;

namespace evofilter::ui {

struct Run;

class FitnessPlot : public Card {
    Q_OBJECT

public:
    FitnessPlot();

    void showRun(const Run& run);

    /// The generations and losses of the best curve, as drawn.
    [[nodiscard]] QList<QPointF> bestCurve() const;
    [[nodiscard]] QList<QPointF> heldOutCurve() const;

private:
    QCPGraph* addCurve(const QString& name, QColor colour, Qt::PenStyle style = Qt::SolidLine);

    QCustomPlot* plot_;
    QCPGraph* best_;
    QCPGraph* heldOut_;
    QCPGraph* mean_;
    QCPGraph* baseline_;
    /// One point, where the least-squares mask joined the population.
    QCPGraph* joined_;
    QCPItemText* joinedLabel_;
};

} // namespace evofilter::ui
