// A mask as coloured cells, centred on zero, in which a weight can be picked and typed over.
#include "ui/mask/heat_map.h"

#include "core/image/display.h"
#include "ui/mask/number_field.h"
#include "ui/support/theme.h"
#include "ui/widgets/colour_bar.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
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

bool startsNumber(const QKeyEvent& key) {
    return key.text().size() == 1 && QStringLiteral("0123456789+-.,").contains(key.text()) &&
           !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

/// Null for any key but an arrow.
QPoint stepOf(const QKeyEvent& key) {
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return {};
    switch (key.key()) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
    }
}

} // namespace

QString formatWeight(double weight, int decimals) {
    const QString digits = QString::number(std::abs(weight), 'f', decimals);
    return weight < 0 && digits.toDouble() != 0 ? "−" + digits : digits;
}

HeatMap::HeatMap() : field_(new NumberField(this)) {
    setObjectName("heatMap");
    setAccessibleName(tr("Weights"));
    setToolTip(tr("Click a weight and type to change it, or paste a matrix."));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::StrongFocus);
    field_->setObjectName("weightField");
    field_->setAccessibleName(tr("Weight"));
    field_->setToolTip(tr("A number, or a fraction such as 1/16"));
    field_->hide();
    connect(field_, &NumberField::typed, this,
            [this](const QString& text) { emit weightTyped(current_, text); });
    connect(field_, &NumberField::left, this, [this] {
        if (field_->hasFocus())
            setFocus();
        field_->hide();
    });
}

void HeatMap::setMask(const Mask& mask, double limit, bool whole) {
    if (mask == mask_ && limit == limit_ && whole == whole_)
        return;
    field_->abandon();
    if (mask.size != mask_.size)
        current_ = {mask.size.width / 2, mask.size.height / 2};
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

QRect HeatMap::cellRect(QPoint cell) const {
    const QRect grid = gridRect();
    const int side = grid.width() / mask_.size.width;
    return {grid.topLeft() + cell * side, QSize(side, side)};
}

std::optional<QPoint> HeatMap::cellAt(QPoint position) const {
    const QRect grid = gridRect();
    if (mask_.weights.empty() || !grid.contains(position))
        return std::nullopt;
    const int side = grid.width() / mask_.size.width;
    return QPoint((position.x() - grid.x()) / side, (position.y() - grid.y()) / side);
}

QString HeatMap::describe(QPoint cell) const {
    return tr("x %1, y %2: %3")
        .arg(cell.x() - mask_.size.width / 2)
        .arg(cell.y() - mask_.size.height / 2)
        .arg(formatWeight(mask_.at(cell.x(), cell.y()), whole_ ? 0 : 6));
}

void HeatMap::pick(QPoint cell) {
    current_ = {std::clamp(cell.x(), 0, mask_.size.width - 1),
                std::clamp(cell.y(), 0, mask_.size.height - 1)};
    setAccessibleDescription(describe(current_));
    update();
}

void HeatMap::openField() {
    const QRect cell = cellRect(current_);
    QRect box(0, 0, std::max(cell.width() - 4, 84), field_->sizeHint().height());
    box.moveCenter(cell.center());
    box.moveTo(std::clamp(box.x(), 0, std::max(0, width() - box.width())),
               std::clamp(box.y(), 0, std::max(0, height() - box.height())));
    field_->setGeometry(box);
    field_->showNumber(QString::number(mask_.at(current_.x(), current_.y()), 'g', whole_ ? 9 : 6));
    field_->show();
    field_->setFocus();
    field_->selectAll();
}

bool HeatMap::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event)) {
        if (const auto cell = cellAt(help->pos())) {
            QToolTip::showText(help->globalPos(), describe(*cell) + '\n' + toolTip(), this,
                               cellRect(*cell));
            return true;
        }
    } else if (event->type() == QEvent::ShortcutOverride) {
        // The window has shortcuts of a single key.
        const auto& key = dynamic_cast<const QKeyEvent&>(*event);
        if (startsNumber(key) || !stepOf(key).isNull()) {
            event->accept();
            return true;
        }
    }
    return QWidget::event(event);
}

void HeatMap::keyPressEvent(QKeyEvent* event) {
    const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (mask_.weights.empty() || !(enter || startsNumber(*event) || !stepOf(*event).isNull())) {
        QWidget::keyPressEvent(event);
    } else if (!stepOf(*event).isNull()) {
        pick(current_ + stepOf(*event));
    } else {
        openField();
        if (!enter)
            field_->insert(event->text());
    }
}

void HeatMap::mousePressEvent(QMouseEvent* event) {
    if (const auto cell = cellAt(event->pos()))
        pick(*cell);
}

void HeatMap::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto cell = cellAt(event->pos())) {
        pick(*cell);
        openField();
    }
}

void HeatMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (mask_.weights.empty()) {
        painter.setPen(colours::muted);
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("The best mask so far appears here.\nYou can also paste a matrix."));
        return;
    }
    const int cell = cellRect({}).width();
    const bool tiles = cell >= 14;
    const std::optional<NumberStyle> numbers = fitNumbers(font(), cell, limit_, whole_);
    if (numbers)
        painter.setFont(numbers->font);
    painter.setRenderHint(QPainter::Antialiasing, tiles);

    for (int y = 0; y < mask_.size.height; ++y) {
        for (int x = 0; x < mask_.size.width; ++x) {
            const double weight = mask_.at(x, y);
            const QColor colour = toQColor(divergingColour(limit_ > 0 ? weight / limit_ : 0));
            const QRectF box = cellRect({x, y});
            if (!tiles) {
                painter.fillRect(box, colour);
                continue;
            }
            painter.setPen(colours::field);
            painter.setBrush(colour);
            painter.drawRoundedRect(box.adjusted(1.5, 1.5, -1.5, -1.5), cell / 12.0, cell / 12.0);
            if (numbers) {
                painter.setPen(qGray(colour.rgb()) > 140 ? Qt::black : Qt::white);
                painter.drawText(box, Qt::AlignCenter, numbers->text(weight));
            }
        }
    }
    if (hasFocus()) {
        painter.setPen(QPen(colours::accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(cellRect(current_).adjusted(1, 1, -1, -1), cell / 12.0,
                                cell / 12.0);
    }
}

} // namespace evofilter::ui
