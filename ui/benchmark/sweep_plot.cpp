// One figure of a sweep against what varies, on log axes, with a curve for each method.
#include "ui/benchmark/sweep_plot.h"

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/log_plot.h"

#include <qcustomplot.h>

namespace evofilter::ui {
namespace {

QString timeTick(double seconds) {
    if (seconds < 0.9e-3)
        return QStringLiteral("%1 µs").arg(seconds * 1e6);
    return seconds < 0.9 ? QStringLiteral("%1 ms").arg(seconds * 1e3) : formatCount(seconds) + " s";
}

QString speedUpTick(double factor) {
    return (factor < 1 ? QString::number(factor) : formatCount(factor)) + "×";
}

} // namespace

SweepPlot::SweepPlot(Figure figure)
    : Card(figure == Figure::Time ? tr("Time") : tr("Speed-up")),
      figure_(figure),
      plot_(makeLogPlot(figure == Figure::Time ? timeTick : speedUpTick)) {
    const bool isTime = figure == Figure::Time;
    setObjectName(isTime ? "timePlot" : "speedUpPlot");
    setCaption(isTime ? tr("to score one generation") : tr("over the sequential method"));
    showValues(*plot_, isTime ? 1e-4 : 1, isTime ? 1 : 1e4);
    plot_->xAxis->setScaleType(QCPAxis::stLogarithmic);
    plot_->xAxis->setLabelFont(font());
    plot_->setMinimumSize(300, 200);
    body().addWidget(plot_, 1);
}

void SweepPlot::changeEvent(QEvent* event) {
    Card::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        colourCurves();
}

void SweepPlot::colourCurves() {
    for (int index = 0; index < plot_->graphCount(); ++index) {
        const QColor colour = *series_[index].colour;
        const bool dashed = series_[index].entrant.trial == Trial::Generations;
        plot_->graph(index)->setPen(QPen(colour, 1.8, dashed ? Qt::DashLine : Qt::SolidLine));
        plot_->graph(index)->setScatterStyle({QCPScatterStyle::ssCircle, colour, colours::card, 7});
    }
}

void SweepPlot::prepare(const Sweep& sweep, const Variable& variable) {
    variable_ = &variable;
    series_ = allSeries(sweep.model);
    plot_->clearGraphs();
    for (const Series& series : series_)
        plot_->addGraph()->setName(series.name);
    colourCurves();
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const Workload& workload : sweep.workloads())
        ticker->addTick(variable.position(workload), variable.label(workload));
    const double first = ticker->ticks().firstKey();
    const double last = ticker->ticks().lastKey();
    const double margin = std::max(1.1, std::pow(last / first, 0.08));
    plot_->xAxis->setTicker(ticker);
    plot_->xAxis->setRange(first / margin, last * margin);
    plot_->xAxis->setLabel(variable.title);
    showResults({});
}

void SweepPlot::showResults(std::span<const Measurement> results) {
    std::vector<double> values;
    for (int index = 0; index < plot_->graphCount(); ++index) {
        QCPGraph& graph = *plot_->graph(index);
        graph.data()->clear();
        for (const Measurement& result : results) {
            const std::optional<double> value =
                figure_ == Figure::Time ? result.timing.seconds : result.speedUp;
            if (value && series_[index].holds(result))
                graph.addData(variable_->position(result.workload), values.emplace_back(*value));
        }
    }
    if (!values.empty())
        showValues(*plot_, std::ranges::min(values), std::ranges::max(values));
    if (figure_ == Figure::SpeedUp)
        setCaption(values.empty() && !results.empty() ? tr("needs the sequential method")
                                                      : tr("over the sequential method"));
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

QList<QPointF> SweepPlot::curve(const QString& series) const {
    for (int index = 0; index < plot_->graphCount(); ++index)
        if (plot_->graph(index)->name() == series)
            return pointsOf(*plot_->graph(index));
    return {};
}

} // namespace evofilter::ui
