// The figures of a run: its search losses while it goes, its scores and notes once it has ended.
#pragma once

#include "ui/panels/card.h"

class QGridLayout;

namespace evofilter::ui {

struct Run;

class ScoresPanel : public Card {
    Q_OBJECT

public:
    ScoresPanel();

    void showRun(const Run& run);

private:
    QLabel* addFigure(const char* name, const QString& title, const QString& help);

    QGridLayout* figures_;
    QLabel* bestLoss_;
    QLabel* meanLoss_;
    QLabel* baselineLoss_;
    QLabel* psnr_;
    QLabel* mae_;
    QLabel* rmse_;
    QLabel* notes_;
};

} // namespace evofilter::ui
