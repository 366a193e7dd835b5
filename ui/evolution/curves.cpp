// What the fitness plot shows, as plain values: the selected run's losses and those overlaid.
#include "ui/evolution/curves.h"

#include "core/base/names.h"
#include "ui/runs/run_look.h"
#include "ui/support/theme.h"

#include <fmt/format.h>

namespace evofilter::ui {
namespace {

/// As a share of white.
constexpr double lowestLoss = 1e-8;

/// The selected one first.
std::vector<const Run*> plottedRuns(const RunList& runs) {
    const Run* selected = runs.selected();
    if (selected == nullptr)
        return {};
    std::vector<const Run*> plotted{selected};
    for (const Run& run : runs.all())
        if (&run != selected && run.overlaid && comparable(run, *selected))
            plotted.push_back(&run);
    return plotted;
}

double xOf(const Progress& point, CurveAxes axes) {
    return axes.byTime ? point.seconds : point.generation;
}

double xOf(const Run& run, int generation, CurveAxes axes) {
    const std::vector<Progress>& points = run.history.points();
    const auto point = std::ranges::lower_bound(points, generation, {}, &Progress::generation);
    return generation == 0 ? 0 : xOf(point != points.end() ? *point : run.progress, axes);
}

} // namespace

const QPointF* Curve::nearest(double x) const {
    const auto after = std::ranges::lower_bound(points, x, {}, &QPointF::x);
    if (after == points.end())
        return nullptr;
    return after != points.begin() && x - (after - 1)->x() < after->x() - x ? &*(after - 1)
                                                                            : &*after;
}

Curves curvesOf(const RunList& runs, const Snapshot* shown, CurveAxes axes) {
    Curves curves{.axes = axes, .lossName = RunList::tr("loss")};
    const auto add = [&](Curve curve, const Run& run, auto loss) {
        for (const Progress& point : run.history.points()) {
            const std::optional<double> value = std::invoke(loss, point);
            if (value && std::isfinite(*value))
                curve.points.append({xOf(point, axes), *value});
        }
        if (!curve.points.isEmpty())
            curves.all.push_back(std::move(curve));
    };
    using enum Curve::Kind;
    for (const Run* run : plottedRuns(runs)) {
        if (run != runs.selected()) {
            add({Overlaid, run->name, colourOf(*run, runs)}, *run, &Progress::bestLoss);
            continue;
        }
        add({Best, RunList::tr("best"), colours::accent}, *run, &Progress::bestLoss);
        add({HeldOut, RunList::tr("held out"), colours::orchid}, *run, &Progress::heldOutLoss);
        add({Mean, RunList::tr("mean"), colours::meanCurve}, *run, &Progress::meanLoss);
        const Loss loss = run->settings.loss;
        curves.title = run->name;
        curves.baselineName = baselineName(run->settings.model);
        curves.floor = inTargetUnits(loss, std::pow(lowestLoss, loss == Loss::Mse ? 2 : 1),
                                     run->filter.target.scale);
        if (!run->opened || run->edited)
            curves.lossName = run->lossName();
        if (!run->opened)
            curves.baseline = run->progress.baselineLoss;
        if (run->progress.baselineJoined)
            curves.joined = xOf(*run, *run->progress.baselineJoined, axes);
        if (shown != nullptr)
            curves.shown = xOf(*run, shown->generation, axes);
    }
    return curves;
}

std::string curvesAsCsv(const RunList& runs) {
    const Run* selected = runs.selected();
    const ModelKind model = selected != nullptr ? selected->settings.model : ModelKind::Masks;
    std::string text = fmt::format("run,loss,generation,seconds,best,held_out,mean,{}\n",
                                   baselineName(model).replace(' ', '_').toStdString());
    for (const Run* run : plottedRuns(runs)) {
        const std::string name = QString(run->name).replace('"', "\"\"").toStdString();
        for (const Progress& point : run->history.points())
            text += fmt::format("\"{}\",{},{},{},{},{},{},{}\n", name, nameOf(run->settings.loss),
                                point.generation, point.seconds, point.bestLoss,
                                point.heldOutLoss ? fmt::to_string(*point.heldOutLoss) : "",
                                point.meanLoss, point.baselineLoss);
    }
    return text;
}

} // namespace evofilter::ui
