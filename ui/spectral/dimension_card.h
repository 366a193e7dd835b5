// A cube's virtual dimension, and the eigenvalue test that gives it.
#pragma once

#include "ui/widgets/card.h"

class QCustomPlot;

namespace evofilter::ui {

class CubeAnalyser;

class DimensionCard : public Card {
    Q_OBJECT

public:
    explicit DimensionCard(const CubeAnalyser& analyser);

    /// The number and the difference of each pair of eigenvalues that counts.
    [[nodiscard]] QList<QPointF> signalPoints() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void describe();
    void draw();

    const CubeAnalyser& analyser_;
    QCustomPlot* plot_;
    /// The bands that are left out, or why there is no test.
    QLabel* remark_;
};

} // namespace evofilter::ui
