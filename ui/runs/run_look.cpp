// How a run is told from the others: its colour, and a few words on its settings.
#include "ui/runs/run_look.h"

#include "core/base/names.h"
#include "core/base/text.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

#include <ranges>

namespace evofilter::ui {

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
    auto trained = runs.all() | std::views::filter([](const Run& run) { return !run.opened; });
    for (const Setting& setting : settingTable()) {
        const auto differ = [&](const Run& a, const Run& b) {
            return setting.get(a.settings) != setting.get(b.settings);
        };
        if (std::ranges::adjacent_find(trained, differ) != trained.end())
            varying.push_back(setting.name);
    }
    return varying;
}

QString summaryOf(const Run& run, const std::vector<std::string>& varying) {
    const MaskSize size = run.filter.masks.front().size;
    QStringList parts{QStringLiteral("%1×%2").arg(size.width).arg(size.height)};
    if (run.opened)
        return parts.front() + (run.edited ? RunList::tr(" · edited") : RunList::tr(" · as given"));
    for (const std::string& name : varying)
        if (name != "size" && name != "loss")
            parts << toQt(name + ' ' +
                          entryNamed(settingTable(), name, "setting").get(run.settings));
    if (run.from)
        parts << RunList::tr("continued");
    parts << run.lossName() + ' ' + formatValue(run.progress.bestLoss)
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
    if (const std::optional<Scores> scores = run.scores()) {
        add("PSNR", formatPsnr(scores->psnr));
        add("MAE", formatValue(scores->mae));
        add("RMSE", formatValue(scores->rmse));
        if (scores->ssim)
            add("SSIM", QString::number(*scores->ssim, 'f', 4));
    }
    for (const Setting& setting : settingTable())
        if (const std::string value = setting.get(run.settings); value != setting.get({}))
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
