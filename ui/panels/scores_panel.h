// The figures of a run: its search losses, the scores of its best filter, and its notes.
#pragma once

#include "ui/widgets/card.h"

namespace evofilter::ui {

struct Run;
class Workspace;

class ScoresPanel : public Card {
    Q_OBJECT

public:
    explicit ScoresPanel(Workspace& workspace);

protected:
    void changeEvent(QEvent* event) override;

private:
    void clear();
    void showRun(const Run& run);
    void showFigures();
    void showScores();

    Workspace& workspace_;
    QLabel* lossTitle_;
    QLabel* notes_;
    QLabel* psnr_ = nullptr;
    QLabel* ssim_ = nullptr;
    QLabel* mae_ = nullptr;
    QLabel* rmse_ = nullptr;
    QLabel* accuracy_ = nullptr;
    QLabel* f1_ = nullptr;
    QLabel* iou_ = nullptr;
    QLabel* bestLoss_ = nullptr;
    QLabel* heldOutLoss_ = nullptr;
    QLabel* meanLoss_ = nullptr;
    QLabel* baselineLoss_ = nullptr;
};

} // namespace evofilter::ui
