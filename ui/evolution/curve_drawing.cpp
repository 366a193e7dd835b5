// Draws curves into a plot, for the screen or for a file.
#include "ui/evolution/curve_drawing.h"

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/log_plot.h"

#include <QBuffer>
#include <QPdfWriter>

#include <qcustomplot.h>

namespace evofilter::ui {
namespace {

constexpr int fewestGenerations = 40;
constexpr QSize figureSize(800, 450);

class RoundTicker : public QCPAxisTicker {
public:
    RoundTicker(int steps, double leastStep) : steps_(steps), leastStep_(leastStep) {}

protected:
    double getTickStep(const QCPRange& range) override {
        double decade = 1;
        const double mantissa = getMantissa(range.size() / steps_, &decade);
        return std::max(leastStep_, decade * pickClosest(mantissa, {1, 2, 5, 10}));
    }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                         int /*precision*/) override {
        return leastStep_ >= 1 ? formatCount(tick) : QString::number(tick, 'g', 6);
    }

private:
    int steps_;
    double leastStep_;
};

double drawnLoss(const Curves& curves, double loss) {
    return curves.axes.logarithmic ? std::max(loss, curves.floor) : loss;
}

/// Of the losses within `span`.
std::optional<QCPRange> lossRange(const Curves& curves, Interval span, bool withBaseline) {
    std::optional<QCPRange> range;
    const auto include = [&](double loss) {
        const double drawn = drawnLoss(curves, loss);
        range = range.value_or(QCPRange(drawn, drawn)).expanded({drawn, drawn});
    };
    for (const Curve& curve : curves.all)
        for (const QPointF& point : curve.points)
            if (point.x() >= span.from && point.x() <= span.to)
                include(point.y());
    if (curves.baseline && (withBaseline || !range))
        include(*curves.baseline);
    return range;
}

void setAxes(QCustomPlot& plot, const Curves& curves, const Zoom& zoom) {
    const Interval span = zoom.x.value_or(wholeSpan(curves));
    plot.xAxis->setTicker(QSharedPointer<RoundTicker>::create(6, curves.axes.byTime ? 0 : 1));
    plot.xAxis->setRange(span.from, span.to);

    const bool logarithmic = curves.axes.logarithmic;
    const QCPRange losses = lossRange(curves, span, !zoom.x).value_or(QCPRange(0.1, 100));
    plot.yAxis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    const double margin = 0.06 * std::max({losses.size(), 1e-3 * losses.upper, curves.floor});
    if (zoom.y)
        plot.yAxis->setRange(zoom.y->from, zoom.y->to);
    else if (logarithmic && (!zoom.x || margin >= losses.lower / 2))
        showValues(plot, losses.lower, losses.upper);
    else
        plot.yAxis->setRange(zoom.x ? losses.lower - margin : 0, losses.upper + margin);

    // Within a third of a decade there may be no 1, 2 or 5 to mark.
    const QCPRange range = plot.yAxis->range();
    if (logarithmic && range.upper > 5 * range.lower)
        markDecades(*plot.yAxis, [](double loss) { return QString::number(loss, 'g', 6); });
    else
        plot.yAxis->setTicker(QSharedPointer<RoundTicker>::create(4, 0));
}

void addCurve(QCustomPlot& plot, const Curves& curves, const Curve& curve) {
    QVector<QCPGraphData> data;
    data.reserve(curve.points.size());
    for (const QPointF& point : curve.points)
        data.append({point.x(), drawnLoss(curves, point.y())});
    QCPGraph* graph = plot.addGraph();
    graph->setName(curve.name);
    graph->data()->set(data, true);
    // Wide pens are slow, and the mean is the most jagged curve.
    const bool thin = curve.kind == Curve::Kind::Mean || curve.kind == Curve::Kind::Overlaid;
    graph->setPen(QPen(curve.colour, thin ? 1 : 1.8, Qt::SolidLine, Qt::RoundCap));
    if (data.size() == 1)
        graph->setScatterStyle({QCPScatterStyle::ssDisc, 4});
    if (curve.kind == Curve::Kind::Best)
        graph->setLayer("axes");
}

void addBaseline(QCustomPlot& plot, const Curves& curves, double loss) {
    const QCPRange span = plot.xAxis->range();
    QCPGraph* line = plot.addGraph();
    line->setName(curves.baselineName);
    line->setPen(QPen(colours::baselineCurve, 1, Qt::DashLine));
    line->setData({span.lower, span.upper}, {loss, loss}, true);
    if (!curves.joined || !span.contains(*curves.joined))
        return;
    QCPGraph* mark = plot.addGraph();
    mark->setName(QObject::tr("%1 joins").arg(curves.baselineName));
    mark->setLayer("axes");
    mark->setLineStyle(QCPGraph::lsNone);
    mark->setScatterStyle({QCPScatterStyle::ssCircle, colours::card, colours::baselineCurve, 10});
    mark->addData(*curves.joined, loss);

    auto* label = new QCPItemText(&plot);
    label->setText("● " + mark->name());
    label->setColor(colours::baselineCurve);
    label->setFont(plot.font());
    label->setPadding({6, 1, 6, 1});
    label->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
    label->position->setCoords(*curves.joined, 0.02);
    label->setPositionAlignment(Qt::AlignTop |
                                (*curves.joined > span.center() ? Qt::AlignRight : Qt::AlignLeft));
}

std::unique_ptr<QCustomPlot> makeFigure(Curves curves, const Zoom& zoom) {
    std::unique_ptr<QCustomPlot> plot(makeLogPlot());
    curves.shown.reset();
    drawCurves(*plot, curves, zoom);
    plot->clearItems();
    plot->setBackground(Qt::white);
    plot->xAxis->setLabel(curves.axes.byTime ? QObject::tr("seconds") : QObject::tr("generation"));
    plot->yAxis->setLabel(curves.lossName);
    for (QCPAxis* axis : {plot->xAxis, plot->yAxis}) {
        axis->setTickLabelColor(Qt::black);
        axis->setLabelColor(Qt::black);
        axis->setBasePen(QPen(Qt::gray));
        axis->grid()->setPen(QPen(QColor(0xe4, 0xe4, 0xe4)));
    }
    for (int index = 0; index < plot->graphCount() && themeIsDark(); ++index) {
        QPen pen = plot->graph(index)->pen();
        pen.setColor(pen.color().darker(135));
        plot->graph(index)->setPen(pen);
    }
    plot->legend->setVisible(true);
    plot->legend->setBorderPen(QPen(Qt::lightGray));
    plot->plotLayout()->insertRow(0);
    plot->plotLayout()->addElement(0, 0, new QCPTextElement(plot.get(), curves.title));
    plot->plotLayout()->setMargins({8, 8, 8, 8});
    return plot;
}

} // namespace

Interval wholeSpan(const Curves& curves) {
    double end = curves.axes.byTime ? 1e-3 : fewestGenerations;
    for (const Curve& curve : curves.all)
        end = std::max(end, 1.02 * curve.points.back().x());
    return {0, end};
}

void drawCurves(QCustomPlot& plot, const Curves& curves, const Zoom& zoom) {
    plot.clearItems();
    plot.clearGraphs();
    setAxes(plot, curves, zoom);
    for (const Curve& curve : curves.all)
        addCurve(plot, curves, curve);
    if (curves.baseline)
        addBaseline(plot, curves, drawnLoss(curves, *curves.baseline));
    if (curves.shown) {
        auto* line = new QCPItemStraightLine(&plot);
        line->setPen(QPen(colours::text));
        line->point1->setCoords(*curves.shown, plot.yAxis->range().lower);
        line->point2->setCoords(*curves.shown, plot.yAxis->range().upper);
    }
}

QImage curvesAsPicture(const Curves& curves, const Zoom& zoom) {
    return makeFigure(curves, zoom)->toPixmap(figureSize.width(), figureSize.height(), 2).toImage();
}

std::string curvesAsPdf(const Curves& curves, const Zoom& zoom) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter page(&bytes);
    constexpr int dotsPerInch = 96;
    page.setResolution(dotsPerInch);
    page.setTitle(curves.title);
    page.setPageSize(
        QPageSize(QSizeF(figureSize) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    page.setPageMargins({});
    QCPPainter painter(&page);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
    makeFigure(curves, zoom)->toPainter(&painter, figureSize.width(), figureSize.height());
    painter.end();
    return bytes.data().toStdString();
}

} // namespace evofilter::ui
