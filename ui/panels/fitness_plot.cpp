// The best, held-out and mean loss by generation, against that of the least-squares mask.
#include "ui/panels/fitness_plot.h"

#include "ui/model/run.h"
#include "ui/panels/log_plot.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <qcustomplot.h>

namespace evofilter::ui {
namespace {

constexpr int fewestGenerations = 40;
/// A log axis cannot show 0, so losses are drawn no lower than this share of white.
constexpr double lowestLoss = 1e-8;

class GenerationTicker : public QCPAxisTicker {
protected:
    double getTickStep(const QCPRange& range) override {
        double decade = 1;
        const double mantissa = getMantissa(range.size() / 8, &decade);
        return decade * pickClosest(mantissa, {1, 2, 5, 10});
    }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                         int /*precision*/) override {
        return formatCount(tick);
    }
};

QCustomPlot* makePlot() {
    QCustomPlot* plot = makeLogPlot([](double loss) { return QString::number(loss, 'g', 6); });
    plot->setPlottingHint(QCP::phFastPolylines);
    plot->xAxis->setTicker(QSharedPointer<GenerationTicker>::create());
    plot->xAxis->setRange(0, fewestGenerations);
    plot->yAxis->setRange(0.05, 200);
    return plot;
}

} // namespace

FitnessPlot::FitnessPlot()
    : Card(tr("Fitness")),
      plot_(makePlot()),
      best_(addCurve(tr("best"), colours::accent)),
      heldOut_(addCurve(tr("held out"), colours::orchid)),
      mean_(addCurve(tr("mean"), colours::meanCurve)),
      baseline_(addCurve(tr("least squares"), colours::baselineCurve, Qt::DashLine)),
      joined_(plot_->addGraph()),
      joinedLabel_(new QCPItemText(plot_)) {
    setCaption(tr("loss by generation:"));
    QColor shade = colours::accent;
    shade.setAlpha(24);
    best_->setBrush(shade);
    best_->setLayer("axes");
    joined_->setLayer("axes");
    joined_->setScatterStyle(
        {QCPScatterStyle::ssCircle, colours::card, colours::baselineCurve, 10});
    joinedLabel_->setLayer("axes");
    joinedLabel_->setText(tr("● least-squares mask joins"));
    joinedLabel_->setColor(colours::baselineCurve);
    joinedLabel_->setFont(font());
    joinedLabel_->setPadding({6, 1, 6, 1});
    joinedLabel_->setBrush(colours::card);
    joinedLabel_->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
    joinedLabel_->setVisible(false);
    body().addWidget(plot_, 1);
}

QCPGraph* FitnessPlot::addCurve(const QString& name, QColor colour, Qt::PenStyle style) {
    QCPGraph* graph = plot_->addGraph();
    graph->setPen(QPen(colour, style == Qt::SolidLine ? 1.8 : 1, style, Qt::RoundCap));
    addToHeader(new QLabel(QStringLiteral("<b style='color:%1'>%2</b> <font color=%3>%4</font>")
                               .arg(colour.name(), style == Qt::SolidLine ? "—" : "- -",
                                    colours::muted.name(), name)));
    return graph;
}

void FitnessPlot::showRun(const Run& run) {
    setCaption(tr("%1 by generation:").arg(run.opened ? tr("loss") : run.lossName()));
    const double floor = inTargetUnits(
        run.settings.loss, run.settings.loss == Loss::Mse ? lowestLoss * lowestLoss : lowestLoss,
        run.filter.target.scale);
    const double baseline = std::max(run.progress.baselineLoss, floor);
    QCPRange losses(baseline, baseline);
    const auto drawn = [&](double loss) {
        if (!std::isfinite(loss))
            return qQNaN();
        losses.expand(std::max(loss, floor));
        return std::max(loss, floor);
    };

    QVector<double> generations;
    QVector<double> best;
    QVector<double> heldOut;
    QVector<double> mean;
    for (const Progress& point : run.history.points()) {
        generations.append(point.generation);
        best.append(drawn(point.bestLoss));
        heldOut.append(drawn(point.heldOutLoss.value_or(qQNaN())));
        mean.append(drawn(point.meanLoss));
    }
    best_->setData(generations, best, true);
    heldOut_->setData(generations, heldOut, true);
    mean_->setData(generations, mean, true);

    const double end = std::max<double>(fewestGenerations, 1.02 * run.progress.generation);
    baseline_->setData({0, end}, {baseline, baseline}, true);
    plot_->xAxis->setRange(0, end);
    baseline_->setVisible(!run.opened);
    if (!run.opened)
        showValues(*plot_, losses.lower, losses.upper);

    joined_->data()->clear();
    joinedLabel_->setVisible(run.progress.baselineJoined.has_value());
    if (const std::optional<int> generation = run.progress.baselineJoined) {
        joined_->addData(*generation, baseline);
        joinedLabel_->position->setCoords(*generation, 0.02);
        joinedLabel_->setPositionAlignment(
            Qt::AlignTop | (*generation > end / 4 ? Qt::AlignRight : Qt::AlignLeft));
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

QList<QPointF> FitnessPlot::bestCurve() const {
    return pointsOf(*best_);
}

QList<QPointF> FitnessPlot::heldOutCurve() const {
    return pointsOf(*heldOut_);
}

} // namespace evofilter::ui
