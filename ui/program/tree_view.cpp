// A program as a tree. It fits the view until the user zooms.
#include "ui/program/tree_view.h"

#include "ui/program/node_look.h"
#include "ui/program/tree_layout.h"
#include "ui/support/theme.h"

#include <QGraphicsPathItem>
#include <QScrollBar>
#include <QWheelEvent>

#include <cmath>

namespace evofilter::ui {
namespace {

/// In pixels, at a scale of 1.
constexpr double padding = 4;
constexpr double gapInRow = 4;
constexpr double gapBetweenRows = 9;

constexpr double largestFit = 1.25;
constexpr double largestZoom = 2;

void addNode(QGraphicsScene& scene, const Node& node, const QRectF& box,
             const QStringList& channels) {
    const QColor colour = colourOf(node.op);
    QColor fill = colour;
    fill.setAlphaF(0.16F);
    QPainterPath outline;
    const double radius = arity(node.op) == 0 ? padding : box.height() / 2;
    outline.addRoundedRect(box, radius, radius);
    QGraphicsItem* shape = scene.addPath(outline, Qt::NoPen, fill);
    shape->setToolTip(explanationOf(node, channels));
    auto* label = new QGraphicsSimpleTextItem(labelOf(node), shape);
    label->setFont(scene.font());
    label->setBrush(colour);
    label->setPos(box.center() - label->boundingRect().center());
}

} // namespace

TreeView::TreeView() {
    setObjectName("programTree");
    setAccessibleName(tr("Tree of the program"));
    setToolTip(tr("Hover over a node to see what it means. Scroll or double-click to zoom, and "
                  "drag to move."));
    setScene(new QGraphicsScene(this));
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(40);
}

void TreeView::setProgram(const Program& program, const QStringList& channels) {
    const bool renamed = std::exchange(channels_, channels) != channels;
    if (std::exchange(program_, program) != program || renamed)
        draw();
}

QRect TreeView::placeOf(std::size_t node) const {
    return mapFromScene(boxes_.at(node)).boundingRect();
}

void TreeView::draw() {
    scene()->clear();
    boxes_.clear();
    if (program_.empty())
        return;
    // Hinted text changes its width as it is scaled.
    QFont smooth = font();
    smooth.setHintingPreference(QFont::PreferNoHinting);
    scene()->setFont(smooth);
    const QFontMetricsF metrics(smooth);
    const double height = metrics.height() + padding / 2;
    std::vector<double> widths;
    for (const Node& node : program_)
        widths.push_back(std::max(height, metrics.horizontalAdvance(labelOf(node)) + 2 * padding));
    const std::vector<NodePlace> places = layOutTree(program_, widths, gapInRow);
    for (std::size_t node = 0; node < places.size(); ++node) {
        addNode(*scene(), program_[node],
                boxes_.emplace_back(places[node].x - widths[node] / 2,
                                    places[node].row * (height + gapBetweenRows), widths[node],
                                    height),
                channels_);
    }
    QPainterPath edges;
    for (std::size_t node = 0; node + 1 < places.size(); ++node) {
        const QPointF from(places[places[node].parent].x, boxes_[node].top() - gapBetweenRows);
        const QPointF to(places[node].x, boxes_[node].top());
        const QPointF bend(0, gapBetweenRows * 0.7);
        edges.moveTo(from);
        edges.cubicTo(from + bend, to - bend, to);
    }
    QPen pen(colours::disabled);
    pen.setCosmetic(true);
    scene()->addPath(edges, pen)->setZValue(-1);
    setSceneRect(scene()->itemsBoundingRect().adjusted(-padding, -padding, padding, padding));
    // A zoom holds while a large tree evolves, and ends with one that can be read whole.
    zoomTo(zoomed_ && fittingScale() < 1 ? transform().m11() : 0);
}

double TreeView::fittingScale() const {
    const QSizeF room = viewport()->size().shrunkBy({1, 1, 1, 1}).expandedTo({1, 1});
    return std::min(
        {largestFit, room.width() / sceneRect().width(), room.height() / sceneRect().height()});
}

void TreeView::zoomTo(double scale, QPoint pivot) {
    if (program_.empty())
        return;
    const QPointF held = mapToScene(pivot);
    zoomed_ = scale > fittingScale();
    scale = std::clamp(scale, fittingScale(), largestZoom);
    setTransform(QTransform::fromScale(scale, scale));
    setDragMode(zoomed_ ? ScrollHandDrag : NoDrag);
    const QPoint drift = mapFromScene(held) - pivot;
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + drift.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + drift.y());
}

void TreeView::toggleZoom(QPoint pivot) {
    zoomTo(zoomed_ ? 0 : 1, pivot);
}

void TreeView::changeEvent(QEvent* event) {
    QGraphicsView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !program_.empty())
        draw();
}

void TreeView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    zoomTo(zoomed_ ? transform().m11() : 0);
}

void TreeView::wheelEvent(QWheelEvent* event) {
    const double notches = (QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep).y();
    zoomTo(transform().m11() * std::pow(1.25, notches), event->position().toPoint());
}

void TreeView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return && !program_.empty())
        toggleZoom(placeOf(program_.size() - 1).center());
    else
        QGraphicsView::keyPressEvent(event);
}

void TreeView::mouseDoubleClickEvent(QMouseEvent* event) {
    toggleZoom(event->position().toPoint());
}

} // namespace evofilter::ui
