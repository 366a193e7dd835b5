// The figures of a run: its search losses while it goes, its scores and notes once it has ended.
#include "ui/panels/scores_panel.h"

#include "ui/model/run.h"
#include "ui/support/text.h"

#include <QGridLayout>
#include <QLabel>

namespace evofilter::ui {
namespace {

/// The search losses fill the first column, and the scores the second.
constexpr int rows = 3;
constexpr const char* unknown = "–";

} // namespace

ScoresPanel::ScoresPanel()
    : Card(tr("Scores")),
      figures_(new QGridLayout),
      bestLoss_(addFigure("bestLoss", tr("Best loss"),
                          tr("The search loss of the best candidate: clamped, but not rounded."))),
      meanLoss_(addFigure("meanLoss", tr("Mean loss"), tr("The mean over the population."))),
      baselineLoss_(addFigure("baselineLoss", tr("Least squares"),
                              tr("The search loss of the least-squares mask, for comparison."))),
      psnr_(addFigure("psnr", tr("PSNR"), tr("Peak signal-to-noise ratio. Higher is better."))),
      mae_(addFigure("mae", tr("MAE"), tr("Mean absolute error of the output as it is saved."))),
      rmse_(addFigure("rmse", tr("RMSE"),
                      tr("Root mean square error of the output as it is saved."))),
      notes_(styledLabel({}, "muted")) {
    figures_->setSpacing(12);
    figures_->setContentsMargins(0, 4, 0, 4);
    notes_->setWordWrap(true);
    notes_->setAlignment(Qt::AlignTop);
    notes_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    body().addLayout(figures_);
    body().addWidget(notes_, 1);
}

QLabel* ScoresPanel::addFigure(const char* name, const QString& title, const QString& help) {
    QLabel* value = styledLabel(unknown, "figure");
    value->setObjectName(name);
    value->setAccessibleName(title);
    value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* tile = new QWidget;
    auto* stack = new QVBoxLayout(tile);
    tile->setToolTip(help);
    stack->setContentsMargins({});
    stack->setSpacing(2);
    stack->addWidget(styledLabel(title, "muted"));
    stack->addWidget(value);

    const int index = figures_->count();
    figures_->addWidget(tile, index % rows, index / rows);
    figures_->setColumnStretch(index / rows, 1);
    return value;
}

void ScoresPanel::showRun(const Run& run) {
    setCaption(run.filter.target.depth == Depth::UInt8 ? tr("in grey levels")
                                                       : tr("in the target's units"));
    bestLoss_->setText(formatValue(run.progress.bestLoss));
    meanLoss_->setText(run.progress.generation > 0 ? formatValue(run.progress.meanLoss) : unknown);
    baselineLoss_->setText(formatValue(run.progress.baselineLoss));

    QStringList notes;
    if (run.result) {
        showScores(run.scores());
        for (const std::string& note : run.result->notes)
            notes.append(toQt(note));
    }
    notes_->setText(notes.join('\n'));
}

void ScoresPanel::showScores(const std::optional<Scores>& scores) {
    psnr_->setText(scores ? formatPsnr(scores->psnr) : unknown);
    mae_->setText(scores ? formatValue(scores->mae) : unknown);
    rmse_->setText(scores ? formatValue(scores->rmse) : unknown);
}

} // namespace evofilter::ui
