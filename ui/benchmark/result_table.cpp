// A sweep's measurements, in the columns that `evofilter-cli bench` prints.
#include "ui/benchmark/result_table.h"

#include "core/benchmark/results.h"
#include "ui/support/text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace evofilter::ui {
namespace {

void fill(QTreeWidgetItem& row, ModelKind model, const auto& textOf) {
    int index = 0;
    for (const ResultColumn& column : resultColumns(Task::Score, model)) {
        row.setText(index, toQt(textOf(column)));
        row.setTextAlignment(index++,
                             Qt::AlignVCenter | (column.isNumber ? Qt::AlignRight : Qt::AlignLeft));
    }
}

} // namespace

ResultTable::ResultTable() : Card(tr("Results")), rows_(new QTreeWidget) {
    rows_->setObjectName("results");
    rows_->setRootIsDecorated(false);
    rows_->setSelectionMode(QAbstractItemView::NoSelection);
    rows_->setHorizontalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    prepare(ModelKind::Masks);
    rows_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    rows_->header()->setSectionsMovable(false);
    rows_->header()->setToolTip(
        tr("<p>An evaluation is one candidate on one pixel. The error is that of the losses, "
           "relative to the reference. Where a whole generation would keep the CPU too long, the "
           "time is scaled up from fewer candidates.</p>"));
    body().addWidget(rows_, 1);
}

void ResultTable::prepare(ModelKind model) {
    rows_->setColumnCount(static_cast<int>(resultColumns(Task::Score, model).size()));
    fill(*rows_->headerItem(), model, [](const ResultColumn& column) { return column.title; });
}

void ResultTable::showResults(std::span<const Measurement> results) {
    if (results.empty())
        rows_->clear();
    for (const Measurement& result : results.subspan(rows_->topLevelItemCount())) {
        fill(*new QTreeWidgetItem(rows_), result.workload.model,
             [&](const ResultColumn& column) { return column.cell(result); });
        rows_->scrollToBottom();
    }
    QStringList hardware;
    for (const auto& [engine, name] : hardwareOf(results))
        hardware.append(toQt(name));
    setCaption(hardware.join("  ·  "));
}

} // namespace evofilter::ui
