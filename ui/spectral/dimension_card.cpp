// A cube's virtual dimension, and the eigenvalue test that gives it.
#include "ui/spectral/dimension_card.h"

#include "ui/spectral/cube_analyser.h"
#include "ui/support/theme.h"
#include "ui/widgets/log_plot.h"

#include <qcustomplot.h>

namespace evofilter::ui {
namespace {

enum Graph : std::uint8_t { ThresholdGraph, NoiseGraph, SignalGraph };

void showAsDots(QCPGraph& graph, const QColor& colour, double size) {
    graph.setLineStyle(QCPGraph::lsNone);
    graph.setScatterStyle({QCPScatterStyle::ssDisc, colour, size});
}

} // namespace

DimensionCard::DimensionCard(const CubeAnalyser& analyser)
    : Card(tr("Virtual dimension")),
      analyser_(analyser),
      plot_(makeLogPlot([](double value) { return QString::number(value, 'g', 3); })),
      remark_(styledLabel({}, "muted")) {
    plot_->setToolTip(tr("Each dot is an eigenvalue of the correlation minus its partner of the "
                         "covariance. Those above the dashed threshold count as signals. The "
                         "estimator and the false alarms are set under Channels."));
    plot_->xAxis->setTicker(QSharedPointer<QCPAxisTickerFixed>::create());
    plot_->xAxis->ticker().staticCast<QCPAxisTickerFixed>()->setScaleStrategy(
        QCPAxisTickerFixed::ssMultiples);
    for (int graph = ThresholdGraph; graph <= SignalGraph; ++graph)
        plot_->addGraph();
    remark_->setObjectName("bandRemark");
    remark_->setWordWrap(true);
    body().addWidget(plot_, 1);
    body().addWidget(remark_);
    connect(&analyser, &CubeAnalyser::changed, this, [this] {
        describe();
        draw();
    });
}

QList<QPointF> DimensionCard::signalPoints() const {
    return pointsOf(*plot_->graph(SignalGraph));
}

void DimensionCard::changeEvent(QEvent* event) {
    Card::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        draw();
}

void DimensionCard::describe() {
    QStringList remarks;
    if (const BandStatistics* statistics = analyser_.statistics())
        for (const std::string& sentence : evofilter::describe(statistics->leftOut))
            remarks << toQt(sentence);
    const bool failed = !analyser_.failure().isEmpty();
    remark_->setText(failed ? analyser_.failure() : remarks.join(' '));
    remark_->setVisible(!remark_->text().isEmpty());
    plot_->setVisible(!failed);
    if (analyser_.test().empty()) {
        setTitle(tr("Virtual dimension"));
        setCaption(failed ? QString() : tr("measuring…"));
    } else {
        setTitle(tr("Virtual dimension: %1").arg(virtualDimension(analyser_.test())));
        setCaption(toQt(describeTest(*analyser_.statistics(), analyser_.options())));
    }
}

void DimensionCard::draw() {
    constexpr std::size_t fewestPairs = 20;
    const std::vector<EigenvaluePair>& test = analyser_.test();
    const std::size_t shown =
        std::min(test.size(), std::max(fewestPairs, pairsToLastSignal(test) * 4 / 3));
    for (int graph = ThresholdGraph; graph <= SignalGraph; ++graph)
        plot_->graph(graph)->data()->clear();
    double lowest = qInf();
    double highest = 0;
    for (const EigenvaluePair& pair : std::span(test).first(shown)) {
        lowest = std::min(lowest, std::max(pair.threshold, pair.covariance / 1e4) / 10);
        highest = std::max({highest, pair.threshold, pair.difference()});
    }
    // A difference too small for the axis lies on its floor.
    for (int i = 0; i < static_cast<int>(shown); ++i) {
        plot_->graph(ThresholdGraph)->addData(i + 1, std::max(lowest, test[i].threshold));
        plot_->graph(test[i].signal() ? SignalGraph : NoiseGraph)
            ->addData(i + 1, std::max(lowest, test[i].difference()));
    }
    if (shown > 0) {
        plot_->xAxis->setRange(0.5, static_cast<double>(shown) + 0.5);
        showValues(*plot_, lowest, highest);
    }
    plot_->graph(ThresholdGraph)->setPen(QPen(colours::baselineCurve, 1, Qt::DashLine));
    showAsDots(*plot_->graph(NoiseGraph), colours::muted, 3);
    showAsDots(*plot_->graph(SignalGraph), colours::accent, 6);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace evofilter::ui
