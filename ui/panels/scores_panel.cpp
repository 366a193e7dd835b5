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
    accuracy_ = addFigure(*scores, "figure", "accuracy", tr("Accuracy"),
                          tr("The share of the labelled pixels that get their class."));
    f1_ = addFigure(*scores, "figure", "f1", tr("Mean F1"),
                    tr("The mean over the classes, so that a rare one counts as much as any."));
    iou_ = addFigure(*scores, "figure", "iou", tr("Mean IoU"),
                     tr("Intersection over union, as the mean over the classes."));

    auto* losses = new QHBoxLayout;
    bestLoss_ = addFigure(*losses, "loss", "bestLoss", tr("Best"),
                          tr("The loss of the best candidate: clamped, but not rounded."));
    heldOutLoss_ = addFigure(*losses, "loss", "heldOutLoss", tr("Held out"),
                             tr("Its loss on pixels that the search never sees. If this rises "
                                "while the best loss falls, the filter is fitting noise."));
    meanLoss_ =
        addFigure(*losses, "loss", "meanLoss", tr("Mean"), tr("The mean over the population."));
    baselineLoss_ = addFigure(*losses, "loss", "baselineLoss", tr("Least squares"),
                              tr("The loss of a direct fit, for comparison."));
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
        if (run == nullptr)
            clear();
        else
            showRun(*run);
    });
    connect(&workspace, &Workspace::changed, this, &ScoresPanel::showFigures);
    connect(&workspace, &Workspace::scoresChanged, this, &ScoresPanel::showScores);
    showFigures();
}

void ScoresPanel::changeEvent(QEvent* event) {
    const Run* run = workspace_.training().run();
    if (event->type() == QEvent::PaletteChange && run != nullptr)
        notes_->setText(notesOf(*run));
    Card::changeEvent(event);
}

void ScoresPanel::clear() {
    setCaption({});
    lossTitle_->setText(tr("Search loss"));
    for (QLabel* loss : {bestLoss_, heldOutLoss_, meanLoss_, baselineLoss_})
        loss->setText(unknown);
    notes_->clear();
}

void ScoresPanel::showRun(const Run& run) {
    QString units = run.filter.target.depth == Depth::UInt8 ? tr("in grey levels")
                                                            : tr("in the target's units");
    if (modelOf(run.filter) == ModelKind::Labels)
        units = tr("on the labelled pixels");
    setCaption(run.pairs.size() > 1 ? tr("all %1 pairs, %2").arg(run.pairs.size()).arg(units)
                                    : units);

    const Progress& progress = run.progress;
    lossTitle_->setText(run.opened ? tr("Search loss") : tr("Search loss: %1").arg(run.lossName()));
    bestLoss_->setText(run.opened ? unknown : formatValue(progress.bestLoss));
    heldOutLoss_->setText(formatLoss(progress.heldOutLoss));
    meanLoss_->setText(progress.generation > 0 ? formatValue(progress.meanLoss) : unknown);
    baselineLoss_->setText(run.opened ? unknown : formatValue(progress.baselineLoss));
    notes_->setText(notesOf(run));
}

void ScoresPanel::showFigures() {
    const Run* run = workspace_.training().run();
    const ModelKind model = run != nullptr ? modelOf(run->filter) : workspace_.shownModel();
    const bool bySsim = run != nullptr && run->settings.loss == Loss::Ssim && !run->opened;
    const QList shown = model == ModelKind::Labels ? QList{accuracy_, f1_, iou_}
                                                   : QList{psnr_, mae_, bySsim ? ssim_ : rmse_};
    for (QLabel* figure : {psnr_, ssim_, mae_, rmse_, accuracy_, f1_, iou_})
        figure->parentWidget()->setVisible(shown.contains(figure));

    QString baseline = baselineName(model);
    baseline[0] = baseline[0].toUpper();
    baselineLoss_->setAccessibleName(baseline);
    baselineLoss_->parentWidget()->findChild<QLabel*>()->setText(baseline);
}

void ScoresPanel::showScores() {
    const std::optional<Scores>& scores = workspace_.shownScores();
    const std::optional<Confusion> confusion = scores ? scores->confusion : std::nullopt;
    accuracy_->setText(confusion ? formatShare(confusion->accuracy()) : unknown);
    f1_->setText(confusion ? formatShare(confusion->meanF1()) : unknown);
    iou_->setText(confusion ? formatShare(confusion->meanIou()) : unknown);
    psnr_->setText(scores ? formatPsnr(scores->psnr) : unknown);
    ssim_->setText(scores && scores->ssim ? QString::number(*scores->ssim, 'f', 4) : unknown);
    mae_->setText(scores ? formatValue(scores->mae) : unknown);
    rmse_->setText(scores ? formatValue(scores->rmse) : unknown);
}

} // namespace evofilter::ui
