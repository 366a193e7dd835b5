// The list of pairs, which picks the one that the panes show. A single pair needs no list.
#include "ui/panels/pairs_panel.h"

#include "ui/model/pair_model.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/widgets/elided_label.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QListWidget>
#include <QToolButton>

namespace evofilter::ui {
namespace {

constexpr int mostRowsShown = 5;

/// What is wrong with the pair; empty if nothing is.
QString troubleWith(const PairEntry& entry) {
    if (entry.empty())
        return {};
    if (!entry.complete())
        return entry.has(Role::Source) ? PairsPanel::tr("no target") : PairsPanel::tr("no source");
    if (entry.misaligned())
        return PairsPanel::tr("not aligned");
    if (entry.mismatch().isEmpty())
        return {};
    const auto& [source, target, weight] = entry.pair();
    if (source.pages() != target.pages())
        return PairsPanel::tr("pages differ");
    return target.multiband() && target.channels() != source.channels()
               ? PairsPanel::tr("bands differ")
               : PairsPanel::tr("sizes differ");
}

void showEntry(QListWidgetItem& item, const PairEntry& entry) {
    const ImagePair& pair = entry.pair();
    const QString trouble = troubleWith(entry);
    QStringList parts{entry.empty()
                          ? PairsPanel::tr("New pair")
                          : fileName((entry.has(Role::Source) ? pair.source : pair.target).name)};
    if (!trouble.isEmpty())
        parts << trouble;
    else if (!entry.weightName().isEmpty() || !entry.regions().empty())
        parts << PairsPanel::tr("weighted");
    else if (entry.aligned())
        parts << PairsPanel::tr("aligned");
    item.setText(parts.join(" · "));
    item.setForeground(trouble.isEmpty() ? colours::text : colours::baselineCurve);

    QStringList lines{toQt(pair.source.name), toQt(pair.target.name), entry.weightName(),
                      entry.misalignment()};
    lines.removeAll(QString());
    item.setToolTip(lines.join('\n'));
}

} // namespace

PairsPanel::PairsPanel(PairModel& pairs)
    : Card(tr("Pairs")), pairs_(pairs), list_(new QListWidget), weights_(new ElidedLabel) {
    setObjectName("pairs");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    list_->setObjectName("pairList");
    list_->setAccessibleName(accessibleName());
    list_->setUniformItemSizes(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    weights_->setObjectName("weightName");
    body().addWidget(list_);
    body().addWidget(weights_);

    connect(list_, &QListWidget::currentRowChanged, &pairs, [&pairs](int row) {
        if (row >= 0)
            pairs.select(row);
    });
    connect(&pairs, &PairModel::stateChanged, this, &PairsPanel::refresh);
    refresh();
}

void PairsPanel::addButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setFocusPolicy(Qt::TabFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    addToHeader(button);
}

void PairsPanel::refresh() {
    const std::vector<PairEntry>& entries = pairs_.entries();
    const int count = static_cast<int>(entries.size());
    const QSignalBlocker quiet(list_);
    while (list_->count() > count)
        delete list_->takeItem(count);
    while (list_->count() < count)
        list_->addItem(QString());
    for (int row = 0; row < count; ++row)
        showEntry(*list_->item(row), entries[row]);
    list_->setVisible(count > 1);
    list_->setFixedHeight(std::min(count, mostRowsShown) * list_->sizeHintForRow(0));
    list_->setCurrentRow(pairs_.currentIndex());
    setTitle(count > 1 ? tr("%1 pairs").arg(count) : tr("Pairs"));

    const QString weights = pairs_.current().weightName();
    const std::size_t regions = pairs_.current().regions().size();
    QStringList parts;
    if (!weights.isEmpty())
        parts << fileName(weights.toStdString());
    if (regions > 0)
        parts << (regions == 1 ? tr("1 region") : tr("%1 regions").arg(regions));
    weights_->setText(tr("Weights: %1").arg(parts.join(", ")));
    weights_->setVisible(!parts.isEmpty());
}

void PairsPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
    Card::changeEvent(event);
}

} // namespace evofilter::ui
