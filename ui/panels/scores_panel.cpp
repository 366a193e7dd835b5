// The figures of a run: its search losses, the scores of its best filter, and its notes.
#include "ui/panels/scores_panel.h"

#include "ui/model/workspace.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QScrollArea>

namespace evofilter::ui {
namespace {

constexpr const char* unknown = "–";

/// Returns the label of its value, whose parent is the whole figure.
QLabel* addFigure(QBoxLayout& row, const char* look, const char* name, const QString& title,
                  const QString& help) {
    QLabel* value = styledLabel(unknown, look);
    value->setObjectName(name);
    value->setAccessibleName(title);
    value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* tile = new QWidget;
    auto* stack = new QVBoxLayout(tile);
    tile->setToolTip(help);
    stack->setContentsMargins({});
    stack->setSpacing(1);
    stack->addWidget(styledLabel(title, "muted"));
    stack->addWidget(value);
    row.addWidget(tile, 1);
    return value;
}

QString formatLoss(std::optional<double> loss) {
    return loss ? formatValue(*loss) : unknown;
}

/// What the user should know about the result comes first, and then what was chosen for them.
QString notesOf(const Run& run) {
    QString text;
    const auto add = [&](const std::string& note, QColor colour) {
        text += QStringLiteral("<p style='margin: 0 0 6px 0; color: %1'>%2</p>")
                    .arg(colour.name(), toQt(note).toHtmlEscaped());
    };
    for (const std::string& warning : run.warnings())
        add(warning, colours::baselineCurve);
    for (const std::string& choice : run.choices)
        add(choice, colours::muted);
    return text;
}

} // namespace

ScoresPanel::ScoresPanel(Workspace& workspace)
    : Card(tr("Scores")),
      workspace_(workspace),
      lossTitle_(styledLabel(tr("Search loss"), "heading")),
      notes_(new QLabel) {
    auto* scores = new QHBoxLayout;
    psnr_ = addFigure(*scores, "figure", "psnr", tr("PSNR"),
                      tr("Peak signal-to-noise ratio. Higher is better."));
    ssim_ = addFigure(*scores, "figure", "ssim", tr("SSIM"),
                      tr("Structural similarity, which is 1 for equal images."));
    mae_ = addFigure(*scores, "figure", "mae", tr("MAE"),
                     tr("Mean absolute error of the output as it is saved."));
    rmse_ = addFigure(*scores, "figure", "rmse", tr("RMSE"),
                      tr("Root mean square error of the output as it is saved."));
    ssim_->parentWidget()->hide();

    auto* losses = new QHBoxLayout;
    bestLoss_ = addFigure(*losses, "loss", "bestLoss", tr("Best"),
                          tr("The loss of the best candidate: clamped, but not rounded."));
    heldOutLoss_ = addFigure(*losses, "loss", "heldOutLoss", tr("Held out"),
                             tr("Its loss on pixels that the search never sees. If this rises "
                                "while the best loss falls, the filter is fitting noise."));
    meanLoss_ =
        addFigure(*losses, "loss", "meanLoss", tr("Mean"), tr("The mean over the population."));
    baselineLoss_ = addFigure(*losses, "loss", "baselineLoss", tr("Least squares"),
                              tr("The loss of the least-squares mask, for comparison."));
    lossTitle_->setObjectName("lossTitle");
    lossTitle_->setContentsMargins(0, 4, 0, 0);

    notes_->setObjectName("notes");
    notes_->setTextFormat(Qt::RichText);
    notes_->setWordWrap(true);
    notes_->setAlignment(Qt::AlignTop);
    notes_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* scroller = new QScrollArea;
    scroller->setObjectName("noteScroller");
    scroller->setWidget(notes_);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    body().addLayout(scores);
    body().addWidget(lossTitle_);
    body().addLayout(losses);
    body().addSpacing(4);
    body().addWidget(scroller, 1);

    connect(&workspace, &Workspace::shownFilterChanged, this, [this, &workspace] {
        const Run* run = workspace.training().run();
        if (run == nullptr) {
            clear();
            return;
        }
        showRun(*run);
        // The previewer scores any other filter.
        if (run->result && workspace.shownSnapshot() == nullptr)
            showScores(run->scores());
        else if (run->id != shownRun_ && run->opened)
            showScores(std::nullopt);
        shownRun_ = run->id;
    });
    connect(&workspace.previewer(), &Previewer::scored, this, &ScoresPanel::showScores);
}

void ScoresPanel::changeEvent(QEvent* event) {
    const Run* run = workspace_.training().run();
    if (event->type() == QEvent::PaletteChange && run != nullptr)
        notes_->setText(notesOf(*run));
    Card::changeEvent(event);
}

void ScoresPanel::clear() {
    setCaption({});
    showScores(std::nullopt);
    for (QLabel* loss : {bestLoss_, heldOutLoss_, meanLoss_, baselineLoss_})
        loss->setText(unknown);
    notes_->clear();
}

void ScoresPanel::showRun(const Run& run) {
    const QString units = run.filter.target.depth == Depth::UInt8 ? tr("in grey levels")
                                                                  : tr("in the target's units");
    setCaption(run.pairs.size() > 1 ? tr("all %1 pairs, %2").arg(run.pairs.size()).arg(units)
                                    : units);
    const bool bySsim = run.settings.loss == Loss::Ssim && !run.opened;
    ssim_->parentWidget()->setVisible(bySsim);
    rmse_->parentWidget()->setVisible(!bySsim);

    const Progress& progress = run.progress;
    lossTitle_->setText(run.opened ? tr("Search loss") : tr("Search loss: %1").arg(run.lossName()));
    bestLoss_->setText(run.opened ? unknown : formatValue(progress.bestLoss));
    heldOutLoss_->setText(formatLoss(progress.heldOutLoss));
    meanLoss_->setText(progress.generation > 0 ? formatValue(progress.meanLoss) : unknown);
    baselineLoss_->setText(run.opened ? unknown : formatValue(progress.baselineLoss));
    notes_->setText(notesOf(run));
}

void ScoresPanel::showScores(const std::optional<Scores>& scores) {
    psnr_->setText(scores ? formatPsnr(scores->psnr) : unknown);
    ssim_->setText(scores && scores->ssim ? QString::number(*scores->ssim, 'f', 4) : unknown);
    mae_->setText(scores ? formatValue(scores->mae) : unknown);
    rmse_->setText(scores ? formatValue(scores->rmse) : unknown);
}

} // namespace evofilter::ui
