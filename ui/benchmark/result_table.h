// A sweep's measurements, in the columns that `evofilter-cli bench` prints.
#pragma once

#include "core/benchmark/sweep.h"
#include "ui/widgets/card.h"

#include <span>

class QTreeWidget;

namespace evofilter::ui {

class ResultTable : public Card {
    Q_OBJECT

public:
    ResultTable();

    /// Sets the columns.
    void prepare(ModelKind model);
    /// The results either extend those that are shown, or are empty.
    void showResults(std::span<const Measurement> results);

private:
    QTreeWidget* rows_;
};

} // namespace evofilter::ui
