// One figure of a sweep against what varies, on log axes, with a curve for each method.
#pragma once

#include "ui/benchmark/series.h"
#include "ui/widgets/card.h"

#include <span>

class QCustomPlot;

namespace evofilter::ui {

class SweepPlot : public Card {
    Q_OBJECT

public:
    enum class Figure : std::uint8_t { Time, SpeedUp };

    explicit SweepPlot(Figure figure);

    /// Lays out the x axis for the whole sweep, so that it stays put while results come in.
    void prepare(const Sweep& sweep, const Variable& variable);
    void showResults(std::span<const Measurement> results);

    /// As drawn, for the series of this name.
    [[nodiscard]] QList<QPointF> curve(const QString& series) const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void colourCurves();

    Figure figure_;
    const Variable* variable_ = nullptr;
    std::span<const Series> series_;
    /// Has a graph for each series.
    QCustomPlot* plot_;
};

} // namespace evofilter::ui
