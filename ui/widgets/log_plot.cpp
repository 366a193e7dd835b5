// The look that all plots share.
#include "ui/widgets/log_plot.h"

#include "ui/support/theme.h"

#include <qcustomplot.h>

namespace evofilter::ui {
namespace {

/// Whole decades; and 2 and 5 between them while there are few.
class DecadeTicker : public QCPAxisTickerLog {
public:
    explicit DecadeTicker(std::function<QString(double)> label) : label_(std::move(label)) {}

protected:
    QVector<double> createTickVector(double /*step*/, const QCPRange& range) override {
        const double decades = std::log10(range.upper / range.lower);
        const int stride = 1 + static_cast<int>(decades / 6);
        QVector<double> ticks;
        for (int power = qFloor(std::log10(range.lower)); power <= std::log10(range.upper);
             power += stride) {
            const double decade = std::pow(10.0, power);
            ticks << decade;
            if (decades < 2.2)
                ticks << 2 * decade << 5 * decade;
        }
        return ticks;
    }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                         int /*precision*/) override {
        return label_(tick);
    }

private:
    std::function<QString(double)> label_;
};

void styleAxis(QCPAxis& axis) {
    axis.setTickLabelColor(colours::muted);
    axis.setLabelColor(colours::muted);
    axis.setBasePen(QPen(colours::line));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.grid()->setPen(QPen(colours::field));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

class ThemedPlot : public QCustomPlot {
public:
    ThemedPlot() { restyle(); }

protected:
    void changeEvent(QEvent* event) override {
        QCustomPlot::changeEvent(event);
        if (event->type() == QEvent::PaletteChange && parentWidget() != nullptr) {
            restyle();
            replot(rpQueuedReplot);
        }
    }

private:
    void restyle() {
        setBackground(colours::card);
        styleAxis(*xAxis);
        styleAxis(*yAxis);
    }
};

} // namespace

QCustomPlot* makeLogPlot(const std::function<QString(double)>& label) {
    auto* plot = new ThemedPlot;
    plot->setMinimumHeight(110);
    plot->setFocusPolicy(Qt::NoFocus);
    markDecades(*plot->yAxis, label);
    plot->yAxis->setScaleType(QCPAxis::stLogarithmic);
    plot->axisRect()->setMinimumMargins({48, 6, 14, 0});
    return plot;
}

void markDecades(QCPAxis& axis, const std::function<QString(double)>& label) {
    axis.setTicker(QSharedPointer<DecadeTicker>::create(label));
}

void showValues(QCustomPlot& plot, double lowest, double highest) {
    const double margin = std::max(1.5, std::pow(highest / lowest, 0.08));
    plot.yAxis->setRange(lowest / margin, highest * margin);
}

QList<QPointF> pointsOf(const QCPGraph& graph) {
    QList<QPointF> points;
    for (const QCPGraphData& point : *graph.data())
        points.append({point.key, point.value});
    return points;
}

} // namespace evofilter::ui
