// Paints a row of the list of runs: the box for its curve, its name, its score and its settings.
#include "ui/runs/run_row.h"

#include "ui/runs/run_look.h"
#include "ui/support/theme.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace evofilter::ui {
namespace {

constexpr int padding = 3;
constexpr int textIndent = 25;

} // namespace

RunRow::RunRow(const RunList& runs, QObject* parent) : QStyledItemDelegate(parent), runs_(runs) {
    connect(&runs, &RunList::changed, this, [this] {
        if (std::exchange(runCount_, runs_.all().size()) != runs_.all().size())
            varying_ = varyingSettings(runs_);
    });
}

QString RunRow::scoreOf(const Run& run) const {
    if (const auto measured = measured_.find(run.id); measured != measured_.end())
        return formatHeadline(measured->second);
    const std::optional<Scores> scores = run.scores();
    return scores ? formatHeadline(*scores) : QStringLiteral("…");
}

QString RunRow::settingsOf(const Run& run) const {
    return summaryOf(run, varying_);
}

void RunRow::paint(QPainter* painter, const QStyleOptionViewItem& option,
                   const QModelIndex& index) const {
    const Run* run = runs_.withId(index.data(idRole).toInt());
    if (run == nullptr)
        return;
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    if (run == runs_.selected()) {
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? colours::muted
                                                                      : colours::field);
        painter->setBrush(colours::field);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    }
    if (!run->opened) {
        const QColor colour =
            comparable(*run, *runs_.selected()) ? colourOf(*run, runs_) : colours::disabled;
        painter->setPen(QPen(colour, 1.5));
        painter->setBrush(run->overlaid ? QBrush(colour) : QBrush());
        painter->drawRoundedRect(QRectF(option.rect.x() + 6, option.rect.center().y() - 4, 10, 10),
                                 3, 3);
    }

    const QRect room = option.rect.adjusted(textIndent, padding, -2 * padding, -padding);
    const QFontMetrics& metrics = option.fontMetrics;
    const QString score = scoreOf(*run);
    const int nameWidth = room.width() - metrics.horizontalAdvance(score + "  ");
    painter->setPen(colours::text);
    painter->drawText(room, Qt::AlignTop | Qt::AlignRight, score);
    painter->drawText(room, Qt::AlignTop,
                      metrics.elidedText(run->name, Qt::ElideMiddle, nameWidth));
    painter->setPen(colours::muted);
    painter->drawText(room, Qt::AlignBottom,
                      metrics.elidedText(settingsOf(*run), Qt::ElideRight, room.width()));
    painter->restore();
}

QSize RunRow::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const {
    return {textIndent, 2 * (option.fontMetrics.height() + padding)};
}

bool RunRow::eventFilter(QObject* watched, QEvent* event) {
    if (watched->inherits("QLineEdit"))
        return QStyledItemDelegate::eventFilter(watched, event);
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || mouse->position().x() >= textIndent ||
        (mouse->buttons() | mouse->button()) != Qt::LeftButton)
        return false;
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick)
        emit boxClicked(mouse->position().toPoint());
    return true;
}

bool RunRow::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                       const QStyleOptionViewItem& option, const QModelIndex& index) {
    const Run* run = runs_.withId(index.data(idRole).toInt());
    if (run != nullptr && event->type() == QEvent::ToolTip)
        QToolTip::showText(event->globalPos(), detailsOf(*run, runs_), view->viewport(),
                           option.rect);
    return run != nullptr;
}

} // namespace evofilter::ui
