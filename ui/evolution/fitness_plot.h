// The card on the evolution: the curves and their options, the population and the timeline.
#pragma once

#include "ui/widgets/card.h"
#include "ui/widgets/file_dialogs.h"

namespace evofilter::ui {

class CurveView;
class FrontView;
class PopulationView;
class Workspace;

class FitnessPlot : public Card {
    Q_OBJECT

public:
    explicit FitnessPlot(Workspace& workspace);

    /// The points of the selected run's curves.
    [[nodiscard]] QList<QPointF> bestCurve() const;
    [[nodiscard]] QList<QPointF> heldOutCurve() const;

signals:
    /// Step was asked for while no run goes on.
    void firstStepRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    void makeActions();
    void refresh();
    void showCandidates();
    void showLegend();
    /// "csv", "png" or "pdf".
    void exportCurves(const QString& extension);

    Workspace& workspace_;
    CurveView* view_;
    PopulationView* population_;
    FrontView* front_;
    QLabel* legend_;
    QAction* logarithmic_ = nullptr;
    QAction* byTime_ = nullptr;
    QAction* showsCandidates_ = nullptr;
    QList<QAction*> exports_;
    FileDialogs dialogs_{*this};
};

} // namespace evofilter::ui
