// How a run is told from the others: its colour, and a few words on its settings.
#include "ui/runs/run_look.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "ui/program/node_look.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <set>

namespace evofilter::ui {
namespace {

/// Such as "5×5", "17 nodes" or "4 classes".
QString extentOf(const Filter& filter) {
    if (modelOf(filter) == ModelKind::Programs)
        return formatNodes(filter.program.size());
    if (modelOf(filter) == ModelKind::Labels)
        return RunList::tr("%1 classes").arg(filter.classes.size());
    const MaskSize size = filter.masks.front().size;
    const QString sides = QStringLiteral("%1×%2").arg(size.width).arg(size.height);
    return filter.channels ? RunList::tr("%1 on %2 channels").arg(sides).arg(filter.bands) : sides;
}

} // namespace

QColor colourOf(const Run& run, const RunList& runs) {
    if (&run == runs.selected())
        return colours::accent;
    constexpr std::array hues{2, 322, 208, 24, 265, 75};
    return QColor::fromHsl(hues[(run.id - 1) % hues.size()], 190, themeIsDark() ? 165 : 105);
}

bool comparable(const Run& a, const Run& b) {
    return a.lossName() == b.lossName() && a.filter.target.scale == b.filter.target.scale;
}

std::vector<std::string> varyingSettings(const RunList& runs) {
    std::vector<std::string> varying;
    for (const Setting& setting : settingTable()) {
        // Models have their own defaults, so only runs of one model are compared.
        std::map<ModelKind, std::set<std::string>> values;
        for (const Run& run : runs.all())
            if (!run.opened)
                values[run.settings.model].insert(setting.get(run.settings));
        if (std::ranges::any_of(values, [](const auto& model) { return model.second.size() > 1; }))
            varying.push_back(setting.name);
    }
    return varying;
}

QString summaryOf(const Run& run, const std::vector<std::string>& varying) {
    QStringList parts{extentOf(run.filter)};
    if (run.opened)
        return parts.front() + (run.edited ? RunList::tr(" · edited") : RunList::tr(" · as given"));
    if (run.picked)
        parts << RunList::tr("picked");
    const ModelKind model = run.settings.model;
    for (const std::string& name : varying) {
        const Setting& setting = entryNamed(settingTable(), name, "setting");
        const bool shownAnyway = name == "loss" || (name == "size" && model == ModelKind::Masks);
        if (setting.appliesTo(model) && !shownAnyway)
            parts << toQt(name + ' ' + setting.get(run.settings));
    }
    if (run.from)
        parts << RunList::tr("continued");
    const double loss = run.picked ? run.picked->point.loss : run.progress.bestLoss;
    parts << run.lossName() + ' ' + formatValue(loss)
          << RunList::tr("%1 gen.").arg(formatCount(run.progress.generation));
    return parts.join(" · ");
}

QString detailsOf(const Run& run, const RunList& runs) {
    QString rows;
    const auto add = [&](const QString& label, const QString& value) {
        rows += QStringLiteral("<tr><td><font color=%1>%2</font>&nbsp;&nbsp;</td><td>%3</td></tr>")
                    .arg(colours::muted.name(), label, value.toHtmlEscaped());
    };
    if (!run.pairs.empty())
        add(RunList::tr("Trained on"), run.pairs.size() > 1
                                           ? RunList::tr("%1 pairs").arg(run.pairs.size())
                                           : fileName(run.pairs.front().source.name));
    if (run.result)
        add(RunList::tr("Ending"),
            RunList::tr("%1, after %2 s")
                .arg(toQt(nameOf(run.result->ending)), formatValue(run.result->totalSeconds)));
    if (const std::optional<Scores> scores = run.scores(); scores && scores->confusion) {
        add(RunList::tr("Accuracy"), formatShare(scores->confusion->accuracy()));
        add(RunList::tr("Mean F1"), formatShare(scores->confusion->meanF1()));
        add(RunList::tr("Mean IoU"), formatShare(scores->confusion->meanIou()));
    } else if (scores) {
        add("PSNR", formatPsnr(scores->psnr));
        add("MAE", formatValue(scores->mae));
        add("RMSE", formatValue(scores->rmse));
        if (scores->ssim)
            add("SSIM", QString::number(*scores->ssim, 'f', 4));
    }
    Settings usual = defaultsFor(run.settings.model);
    usual.model = Settings().model;
    for (const Setting& setting : settingTable())
        if (const std::string value = setting.get(run.settings); value != setting.get(usual))
            add(toQt(setting.label), toQt(value));
    QString note;
    if (!run.opened)
        note = comparable(run, *runs.selected())
                   ? RunList::tr("The box overlays its curve on that of the selected run.")
                   : RunList::tr("Its loss is another measure, so its curve is not overlaid.");
    return QStringLiteral("<b>%1</b><table style='white-space:pre'>%2</table>%3")
        .arg(run.name.toHtmlEscaped(), rows, note);
}

} // namespace evofilter::ui
