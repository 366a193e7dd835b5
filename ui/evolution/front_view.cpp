// The front of loss against size, from which the user picks a program.
#include "ui/evolution/front_view.h"

#include "core/program/formula.h"
#include "ui/program/node_look.h"
#include "ui/support/theme.h"
#include "ui/widgets/elided_label.h"
#include "ui/widgets/log_plot.h"

#include <qcustomplot.h>

#include <ranges>

namespace evofilter::ui {
namespace {

/// The plot's graphs, from the bottom up.
enum Graph : std::uint8_t { Steps, Best, Hovered, Shown, GraphCount };

void mark(QCPGraph& graph, const std::optional<QPointF>& point, const QCPScatterStyle& style) {
    graph.data()->clear();
    graph.setScatterStyle(style);
    if (point)
        graph.addData(point->x(), point->y());
}

} // namespace

FrontView::FrontView()
    : title_(new ElidedLabel(Qt::AlignRight)),
      plot_(makeLogPlot([](double loss) { return QString::number(loss); })) {
    setObjectName("front");
    setAccessibleName(tr("Front of loss against size"));
    setToolTip(tr("The best program of each size. Click one, or use the arrow keys, to show, "
                  "export and apply it. The diamond is the run's own choice."));
    setFocusPolicy(Qt::StrongFocus);
    title_->setObjectName("frontTitle");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(title_);
    layout->addWidget(plot_, 1);

    plot_->setMinimumHeight(70);
    plot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot_->axisRect()->setMinimumMargins({0, 6, 8, 0});
    plot_->setCursor(Qt::PointingHandCursor);
    const auto wholeNodes = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeNodes->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    wholeNodes->setTickCount(4);
    plot_->xAxis->setTicker(wholeNodes);
    for (int graph = 0; graph < GraphCount; ++graph)
        plot_->addGraph()->setLineStyle(graph == Steps ? QCPGraph::lsStepLeft : QCPGraph::lsNone);
    plot_->installEventFilter(this);
    installEventFilter(this);
    redraw();
}

void FrontView::setFront(Front front, const Program& shown, const Program& best) {
    const auto indexOf = [&front](const Program& program) {
        const auto point = std::ranges::find(front, program, &FrontPoint::program);
        return point != front.end() ? Index(point - front.begin()) : std::nullopt;
    };
    if (front == front_ && indexOf(shown) == shown_ && indexOf(best) == best_)
        return;
    shown_ = indexOf(shown);
    best_ = indexOf(best);
    front_ = std::move(front);
    redraw();
}

QWidget& FrontView::canvas() const {
    return *plot_;
}

QPointF FrontView::plotted(std::size_t point) const {
    // An exact program stands a little below the others, as the axis has no zero.
    double loss = front_[point].loss;
    if (loss <= 0) {
        loss = 1;
        for (const FrontPoint& other : front_)
            loss = other.loss > 0 ? std::min(loss, other.loss / 10) : loss;
    }
    return {static_cast<double>(front_[point].program.size()), loss};
}

QPoint FrontView::placeOf(std::size_t point) const {
    return plot_->graph(Steps)->coordsToPixels(plotted(point).x(), plotted(point).y()).toPoint();
}

FrontView::Index FrontView::nearest(QPoint place) const {
    if (front_.empty())
        return std::nullopt;
    return std::ranges::min(
        std::views::iota(std::size_t{0}, front_.size()), {},
        [&](std::size_t point) { return QLineF(place, placeOf(point)).length(); });
}

void FrontView::pick(Index point) {
    if (point && *point < front_.size())
        emit picked(FrontPoint(front_[*point])); // a copy, since the pick may change the front
}

void FrontView::redraw() {
    QCPGraph& steps = *plot_->graph(Steps);
    steps.data()->clear();
    steps.setPen(QPen(colours::disabled));
    steps.setScatterStyle({QCPScatterStyle::ssDisc, colours::muted, 4});
    for (std::size_t point = 0; point < front_.size(); ++point)
        steps.addData(plotted(point).x(), plotted(point).y());
    const auto at = [this](Index point) {
        return point ? std::optional(plotted(*point)) : std::nullopt;
    };
    mark(*plot_->graph(Best), at(best_),
         {QCPScatterStyle::ssDiamond, colours::accent, colours::accent, 7});
    mark(*plot_->graph(Shown), at(shown_),
         {QCPScatterStyle::ssCircle, QPen(hasFocus() ? colours::text : colours::accent, 1.6),
          Qt::NoBrush, 13});

    bool any = false;
    const QCPRange losses = steps.getValueRange(any);
    showValues(*plot_, any ? losses.lower : 1, any ? losses.upper : 100);
    plot_->xAxis->setRange(0, std::max(10.0, 1.06 * steps.getKeyRange(any).upper));
    showHover();
}

void FrontView::showHover() {
    const Index hovered = pointer_ ? nearest(*pointer_) : std::nullopt;
    mark(*plot_->graph(Hovered), hovered ? std::optional(plotted(*hovered)) : std::nullopt,
         {QCPScatterStyle::ssDisc, colours::text, 7});
    const Index named = hovered ? hovered : shown_;
    title_->setText(named ? tr("Loss by size: %1 at %2")
                                .arg(formatValue(front_[*named].loss),
                                     formatNodes(front_[*named].program.size()))
                          : tr("Loss by size"));
    plot_->setToolTip(
        hovered ? "<p>" + toQt(formatFormula(front_[*hovered].program)).toHtmlEscaped() + "</p>"
                : QString());
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

bool FrontView::eventFilter(QObject* watched, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        redraw();
    } else if (event->type() == QEvent::Leave) {
        pointer_.reset();
        showHover();
    } else if (mouse != nullptr && watched == plot_) {
        pointer_ = mouse->position().toPoint();
        if (mouse->buttons().testFlag(Qt::LeftButton)) {
            setFocus(Qt::MouseFocusReason);
            pick(nearest(mouse->position().toPoint()));
        }
        showHover();
        return true;
    }
    return false;
}

void FrontView::keyPressEvent(QKeyEvent* event) {
    pointer_.reset();
    const std::size_t now = shown_.value_or(0);
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Up: pick(now - 1); break;
    case Qt::Key_Right:
    case Qt::Key_Down: pick(now + 1); break;
    case Qt::Key_Home: pick(0); break;
    case Qt::Key_End: pick(front_.size() - 1); break;
    case Qt::Key_Return: pick(best_); break;
    default: QWidget::keyPressEvent(event);
    }
}

void FrontView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && plot_->graphCount() == GraphCount)
        redraw();
}

} // namespace evofilter::ui
