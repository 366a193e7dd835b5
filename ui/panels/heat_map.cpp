// Paints a mask as coloured cells, centred on zero, with each weight in its cell while they fit.
#include "ui/panels/heat_map.h"

#include "core/image/display.h"
#include "ui/panels/colour_bar.h"
#include "ui/support/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <optional>

namespace evofilter::ui {
namespace {

struct NumberStyle {
    QFont font;
    int decimals = 0;
    bool leadingZero = true;

    [[nodiscard]] QString text(double weight) const {
        QString number = formatWeight(weight, decimals);
        if (!leadingZero && (number.startsWith("0.") || number.startsWith("−0.")))
            number.remove(number.indexOf('0'), 1);
        return number;
    }
};

/// The fullest and largest numbers that fit a cell, if any do.
std::optional<NumberStyle> fitNumbers(const QFont& font, int cell, double limit, bool whole) {
    struct Option {
        int decimals;
        bool leadingZero;
        int smallestFont;
    };
    constexpr int largestFont = 14;
    for (const Option option : {Option{3, true, 11}, Option{3, false, 10}, Option{2, false, 8}}) {
        NumberStyle style{font, whole ? 0 : option.decimals, option.leadingZero};
        for (int pixels = largestFont; pixels >= option.smallestFont; --pixels) {
            style.font.setPixelSize(pixels);
            if (QFontMetrics(style.font).horizontalAdvance(style.text(-limit)) <= cell * 0.82)
                return style;
        }
    }
    return std::nullopt;
}

} // namespace

QString formatWeight(double weight, int decimals) {
    const QString digits = QString::number(std::abs(weight), 'f', decimals);
    return weight < 0 && digits.toDouble() != 0 ? "−" + digits : digits;
}

HeatMap::HeatMap() {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void HeatMap::setMask(const Mask& mask, double limit, bool whole) {
    if (mask == mask_ && limit == limit_ && whole == whole_)
        return;
    mask_ = mask;
    limit_ = limit;
    whole_ = whole;
    update();
}

QRect HeatMap::gridRect() const {
    const auto [columns, rows] = mask_.size;
    const int cell = std::max(1, std::min(width() / columns, height() / rows));
    return {(width() - cell * columns) / 2, (height() - cell * rows) / 2, cell * columns,
            cell * rows};
}

bool HeatMap::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || mask_.weights.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event); // NOLINT(*-static-cast-downcast)
    const QRect grid = gridRect();
    if (grid.contains(help->pos())) {
        const int cell = grid.width() / mask_.size.width;
        const int x = (help->x() - grid.x()) / cell;
        const int y = (help->y() - grid.y()) / cell;
        QToolTip::showText(help->globalPos(),
                           tr("x %1, y %2: %3")
                               .arg(x - mask_.size.width / 2)
                               .arg(y - mask_.size.height / 2)
                               .arg(formatWeight(mask_.at(x, y), whole_ ? 0 : 6)),
                           this, {grid.x() + x * cell, grid.y() + y * cell, cell, cell});
    }
    return true;
}

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (mask_.weights.empty()) {
        painter.setPen(colours::muted);
        painter.drawText(rect(), Qt::AlignCenter, tr("The best mask so far\nappears here"));
        return;
    }
    const QRect grid = gridRect();
    const int cell = grid.width() / mask_.size.width;
    const bool tiles = cell >= 14;
    const std::optional<NumberStyle> numbers = fitNumbers(font(), cell, limit_, whole_);
    if (numbers)
        painter.setFont(numbers->font);
    painter.setRenderHint(QPainter::Antialiasing, tiles);

    for (int y = 0; y < mask_.size.height; ++y) {
        for (int x = 0; x < mask_.size.width; ++x) {
            const double weight = mask_.at(x, y);
            const QColor colour = toQColor(divergingColour(limit_ > 0 ? weight / limit_ : 0));
            const QRectF box(grid.x() + x * cell, grid.y() + y * cell, cell, cell);
            if (!tiles) {
                painter.fillRect(box, colour);
                continue;
            }
            painter.setPen(colours::field);
            painter.setBrush(colour);
            painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), cell / 12.0, cell / 12.0);
            if (numbers) {
                painter.setPen(qGray(colour.rgb()) > 140 ? colours::window : colours::text);
                painter.drawText(box, Qt::AlignCenter, numbers->text(weight));
            }
        }
    }
}

} // namespace evofilter::ui
