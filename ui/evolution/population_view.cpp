// The best few candidates of a generation as thumbnails, and how far the population is spread.
#include "ui/evolution/population_view.h"

#include "core/image/display.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace evofilter::ui {
namespace {

constexpr int columns = 3;
constexpr int rows = 2;
constexpr int gap = 4;
constexpr int largestSide = 42;

QImage thumbnail(const Mask& mask, double limit) {
    QImage picture(mask.size.width, mask.size.height, QImage::Format_RGB32);
    for (int y = 0; y < mask.size.height; ++y)
        for (int x = 0; x < mask.size.width; ++x) {
            const cv::Vec3b colour = divergingColour(mask.at(x, y) / limit);
            picture.setPixel(x, y, qRgb(colour[0], colour[1], colour[2]));
        }
    return picture;
}

} // namespace

PopulationView::PopulationView() {
    setAccessibleName(tr("Population"));
    setToolTip(tr("The best candidates of this generation. Diversity is the standard deviation of "
                  "a weight over the whole population; it falls as the search closes in."));
    setFixedWidth(columns * (largestSide + gap) - gap);
}

void PopulationView::setPopulation(const Population& population) {
    population_ = population;
    update();
}

QRect PopulationView::placeOf(std::size_t rank) const {
    const int line = fontMetrics().height();
    const int side = std::min(largestSide, (height() - 2 * line - gap) / rows - gap);
    const int index = static_cast<int>(rank);
    return {index % columns * (side + gap), line + gap + index / columns * (side + gap), side,
            side};
}

bool PopulationView::event(QEvent* event) {
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    for (std::size_t rank = 0; help != nullptr && rank < population_.leaders.size(); ++rank) {
        if (!placeOf(rank).contains(help->pos()))
            continue;
        QToolTip::showText(help->globalPos(),
                           tr("Rank %1, with a loss of %2")
                               .arg(rank + 1)
                               .arg(formatValue(population_.leaders[rank].loss)),
                           this, placeOf(rank));
        return true;
    }
    return QWidget::event(event);
}

void PopulationView::paintEvent(QPaintEvent* /*event*/) {
    double limit = std::numeric_limits<double>::min();
    for (const Population::Leader& leader : population_.leaders)
        for (const double weight : leader.mask.weights)
            limit = std::max(limit, std::abs(weight));

    QPainter painter(this);
    constexpr std::size_t places = std::size_t{rows} * columns;
    for (std::size_t rank = 0; rank < places; ++rank) {
        QRect place = placeOf(rank);
        painter.fillRect(place, colours::field);
        if (rank >= population_.leaders.size())
            continue;
        const QImage picture = thumbnail(population_.leaders[rank].mask, limit);
        const QSize size =
            picture.size().scaled(place.size(), Qt::KeepAspectRatio).expandedTo({1, 1});
        place.translate((place.width() - size.width()) / 2, (place.height() - size.height()) / 2);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, picture.width() > size.width());
        painter.drawImage(QRect(place.topLeft(), size), picture);
    }
    painter.setPen(colours::muted);
    painter.drawText(rect(), Qt::AlignTop, tr("Best candidates"));
    if (!population_.leaders.empty())
        painter.drawText(rect().adjusted(0, placeOf(places).top(), 0, 0), Qt::AlignTop,
                         tr("diversity %1").arg(formatValue(population_.diversity)));
}

} // namespace evofilter::ui
