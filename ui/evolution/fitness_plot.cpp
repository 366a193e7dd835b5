// The card on the evolution: the curves and their options, the population and the timeline.
#include "ui/evolution/fitness_plot.h"

#include "core/base/files.h"
#include "ui/evolution/curve_view.h"
#include "ui/evolution/front_view.h"
#include "ui/evolution/population_view.h"
#include "ui/evolution/timeline.h"
#include "ui/model/workspace.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/tool_bar.h"
#include "ui/widgets/small_button.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QEvent>
#include <QLabel>
#include <QMenu>

namespace evofilter::ui {
namespace {

QList<QPointF> pointsOf(const Curves& curves, Curve::Kind kind) {
    const auto curve = std::ranges::find(curves.all, kind, &Curve::kind);
    return curve != curves.all.end() ? curve->points : QList<QPointF>();
}

/// A picked program stays in view after evolution has found a better one of its size.
void include(Front& front, const FrontPoint& point) {
    const auto sizeOf = [](const FrontPoint& each) { return each.program.size(); };
    if (std::ranges::count(front, point.program, &FrontPoint::program) == 0)
        front.insert(std::ranges::lower_bound(front, sizeOf(point), {}, sizeOf), point);
}

std::string asPng(const QImage& picture) {
    QBuffer bytes;
    picture.save(&bytes, "PNG");
    return bytes.data().toStdString();
}

} // namespace

FitnessPlot::FitnessPlot(Workspace& workspace)
    : Card(tr("Fitness")),
      workspace_(workspace),
      view_(new CurveView),
      population_(new PopulationView),
      front_(new FrontView),
      legend_(new QLabel) {
    legend_->setToolTip(
        tr("Held out is the best filter's loss on pixels that the search never sees."
           "\nScroll or drag a box to zoom, scroll with Shift to pan, and "
           "double-click to see all."));
    addToHeader(legend_);
    makeActions();
    auto* timeline = new Timeline(workspace);
    auto* row = new QHBoxLayout;
    row->addWidget(view_, 5);
    row->addWidget(population_);
    row->addWidget(front_, 3);
    body().setSpacing(3);
    body().addLayout(row, 1);
    body().addWidget(timeline);

    connect(timeline, &Timeline::firstStepRequested, this, &FitnessPlot::firstStepRequested);
    connect(&workspace.runs(), &RunList::changed, this, &FitnessPlot::refresh);
    connect(front_, &FrontView::picked, &workspace, &Workspace::pickProgram);
    connect(&workspace, &Workspace::changed, this, &FitnessPlot::showCandidates);
    connect(&workspace, &Workspace::changed, this, &FitnessPlot::showLegend);
    connect(&workspace, &Workspace::scrubbed, this, &FitnessPlot::refresh);
    connect(&workspace.training(), &RunController::started, this, [this] { view_->setZoom({}); });
    showLegend();
    refresh();
    showCandidates();
}

void FitnessPlot::makeActions() {
    QMenu* menu = makeMenu(*this, {"plotOptions", tr("Plot"), tr("The axes, zoom and export")});
    const auto addSwitch = [&](ActionLabel label, bool on) {
        label.menu = "View";
        QAction* action = makeAction(*this, label);
        action->setCheckable(true);
        action->setChecked(on);
        menu->addAction(action);
        return action;
    };
    logarithmic_ = addSwitch(
        {"logarithmic", tr("Logarithmic loss"), tr("Plot the loss on a log or a linear axis")},
        true);
    byTime_ = addSwitch({"byTime", tr("Loss by time"),
                         tr("Plot by the seconds of work, without pauses, or by generation")},
                        false);
    for (const QAction* axis : {logarithmic_, byTime_})
        connect(axis, &QAction::toggled, this, [this, axis] {
            view_->setZoom({.x = axis == byTime_ ? std::nullopt : view_->zoom().x});
            refresh();
        });
    showsCandidates_ =
        addSwitch({"showPopulation", tr("Population"),
                   tr("Show the best masks, or the front of programs, beside the plot")},
                  true);
    connect(showsCandidates_, &QAction::toggled, this, &FitnessPlot::showCandidates);

    QAction* fit = makeAction(*this,
                              {"fitCurves", tr("Show all generations"),
                               tr("Undo the zoom, as a double click on the plot does")},
                              [this] { view_->setZoom({}); });
    fit->setEnabled(false);
    connect(view_, &CurveView::zoomChanged, fit, &QAction::setEnabled);
    menu->addAction(fit);
    menu->addSeparator();
    for (const auto& [name, extension] :
         {std::pair("exportCsv", "csv"), {"exportPng", "png"}, {"exportPdf", "pdf"}})
        exports_ << makeAction(*this,
                               {name, tr("Export curves as %1…").arg(QString(extension).toUpper()),
                                tr("Write the curves of the selected and the overlaid runs")},
                               [this, type = QString(extension)] { exportCurves(type); });
    menu->addActions(exports_);
    addToHeader(smallButton(menu->menuAction()));
}

void FitnessPlot::refresh() {
    const Snapshot* shown = workspace_.shownSnapshot();
    view_->setCurves(
        curvesOf(workspace_.runs(), shown, {logarithmic_->isChecked(), byTime_->isChecked()}));
    const Curves& curves = view_->curves();
    setCaption(
        (curves.axes.byTime ? tr("%1 by seconds:") : tr("%1 by generation:")).arg(curves.lossName));
    for (QAction* action : std::as_const(exports_))
        action->setEnabled(!curves.all.empty());
}

void FitnessPlot::showCandidates() {
    const Snapshot* shown = workspace_.shownSnapshot();
    const Run* run = workspace_.runs().selected();
    Population population = run != nullptr ? run->population : Population();
    Program program = run != nullptr ? run->filter.program : Program();
    Program best = program;
    if (shown != nullptr) {
        population = shown->population;
        program = best = shown->filter.program;
    } else if (run != nullptr && run->picked) {
        include(population.front, run->picked->point);
        best = run->picked->best;
    }
    population_->setPopulation(population);
    front_->setFront(std::move(population.front), program, best);

    const ModelKind model = workspace_.shownModel();
    // Its thumbnails show one mask each, which says nothing of a filter on many channels.
    population_->setVisible(showsCandidates_->isChecked() && model == ModelKind::Masks &&
                            (run == nullptr || !run->filter.channels));
    front_->setVisible(showsCandidates_->isChecked() && model == ModelKind::Programs);
}

void FitnessPlot::showLegend() {
    const auto entry = [](const char* line, const QColor& colour, const QString& name) {
        return QStringLiteral("<b style='color:%1'>%2</b>&nbsp;<font color=%3>%4</font>")
            .arg(colour.name(), line, colours::muted.name(), name);
    };
    legend_->setText(QStringList{
        entry("—", colours::accent, tr("best")), entry("—", colours::orchid, tr("held out")),
        entry("—", colours::meanCurve, tr("mean")),
        entry("- -", colours::baselineCurve, baselineName(workspace_.shownModel()))}
                         .join("&nbsp; "));
}

void FitnessPlot::changeEvent(QEvent* event) {
    Card::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !exports_.isEmpty()) {
        showLegend();
        refresh();
    }
}

void FitnessPlot::exportCurves(const QString& extension) {
    dialogs_.save(
        tr("Export the curves"), tr("%1 files (*.%2)").arg(extension.toUpper(), extension),
        "curves." + extension, [this, extension](const QString& path) {
            Saver& saver = workspace_.saver();
            if (extension == "csv") {
                saver.saveText(curvesAsCsv(workspace_.runs()), path);
            } else if (extension == "pdf") {
                saver.saveText(curvesAsPdf(view_->curves(), view_->zoom()), path);
            } else {
                saver.save(path, [picture = curvesAsPicture(view_->curves(), view_->zoom()),
                                  to = toPath(path)] {
                    writeFile(to, asPng(picture));
                    return std::vector<std::string>();
                });
            }
        });
}

QList<QPointF> FitnessPlot::bestCurve() const {
    return pointsOf(view_->curves(), Curve::Kind::Best);
}

QList<QPointF> FitnessPlot::heldOutCurve() const {
    return pointsOf(view_->curves(), Curve::Kind::HeldOut);
}

} // namespace evofilter::ui
