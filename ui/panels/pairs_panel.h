// The list of pairs, which picks the one that the panes show. A single pair needs no list.
#pragma once

#include "ui/widgets/card.h"

class QAction;
class QListWidget;

namespace evofilter::ui {

class PairModel;

class PairsPanel : public Card {
    Q_OBJECT

public:
    explicit PairsPanel(PairModel& pairs);

    /// Beside the title.
    void addButton(QAction* action);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    PairModel& pairs_;
    QListWidget* list_;
    QLabel* weights_;
};

} // namespace evofilter::ui
