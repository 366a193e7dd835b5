// The window's bottom line: the engine, why it is the CPU if it is, the pixel under the pointer,
// and the run's progress.
#include "ui/panels/status_line.h"

#include "ui/model/previewer.h"
#include "ui/model/run_controller.h"
#include "ui/support/text.h"
#include "ui/widgets/card.h"
#include "ui/widgets/elided_label.h"

namespace evofilter::ui {

StatusLine::StatusLine(const RunController& training, const Previewer& previewer)
    : training_(training),
      engine_(styledLabel(tr("Opening the engine…"), "heading")),
      note_(new ElidedLabel),
      readings_(new ElidedLabel),
      progress_(new QLabel) {
    engine_->setObjectName("engineDescription");
    note_->setObjectName("engineNote");
    progress_->setObjectName("progress");
    setSizeGripEnabled(false);
    addPermanentWidget(engine_);
    addPermanentWidget(note_, 1);
    addPermanentWidget(readings_, 1);
    addPermanentWidget(progress_);
    readings_->setObjectName("readings");
    readings_->hide();

    connect(&training, &RunController::engineChanged, this,
            [this](const QString& description, const QString& note) {
                engine_->setText(description);
                note_->setText(note);
            });
    connect(&previewer, &Previewer::probed, this, &StatusLine::showReadings);
    connect(&training, &RunController::runChanged, this, &StatusLine::showProgress);
    connect(&training, &RunController::stateChanged, this, &StatusLine::showProgress);
}

void StatusLine::showReadings(const Readings& readings) {
    QStringList parts;
    if (readings.pixel)
        parts << tr("x %1, y %2").arg(readings.pixel->x()).arg(readings.pixel->y());
    const PerPane<QString> names{{tr("source"), tr("target"), tr("output"), tr("error")}};
    for (const Pane pane : allPanes)
        if (!readings.values[pane].isEmpty())
            parts << names[pane] + ' ' + readings.values[pane];
    readings_->setText(parts.join("  ·  "));
    readings_->setVisible(!parts.isEmpty());
    note_->setVisible(parts.isEmpty());
}

void StatusLine::showProgress() {
    const bool preparing = training_.phase() == Phase::Preparing;
    if (preparing || training_.run() == nullptr || training_.run()->opened) {
        progress_->setText(preparing ? tr("preparing…") : QString());
        return;
    }
    const Run& run = *training_.run();
    const Progress& progress = run.progress;
    QStringList parts{tr("generation %1").arg(formatCount(progress.generation))};
    if (progress.seconds > 0) {
        const double rate = progress.generation / progress.seconds;
        parts << tr("%1 generations/s").arg(rate < 100 ? formatValue(rate) : formatCount(rate));
    }
    const double secondsAtPace = progress.generation * pacedDuration(progress.generation).count();
    if (training_.paced() && training_.phase() == Phase::Evolving &&
        progress.seconds < secondsAtPace)
        parts << tr("slowed for viewing");
    if (const std::optional<Scores> scores = run.scores())
        parts << (scores->confusion ? "" : "PSNR ") + formatHeadline(*scores);
    if (const std::optional<double> ssim = run.scores().value_or(Scores{}).ssim)
        parts << tr("SSIM %1").arg(*ssim, 0, 'f', 4);
    progress_->setText(parts.join("  ·  "));
}

} // namespace evofilter::ui
