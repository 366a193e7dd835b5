// The figures of a run: its search losses, the scores of its best mask, and its notes.
#pragma once

#include "core/filter/scores.h"
#include "ui/panels/card.h"

#include <optional>

class QGridLayout;

namespace evofilter::ui {

struct Run;

class ScoresPanel : public Card {
    Q_OBJECT

public:
    ScoresPanel();

    void showRun(const Run& run);
    void showScores(const std::optional<Scores>& scores);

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
