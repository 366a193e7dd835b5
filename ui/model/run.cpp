// One run as the window knows it.
#include "ui/model/run.h"

#include "core/base/names.h"
#include "ui/support/text.h"

#include <QObject>

namespace evofilter::ui {

TypedSettings settingsNeededBy(const Filter& filter) {
    // A mask can start a run of any model.
    const ModelKind model = modelOf(filter);
    return model == ModelKind::Masks ? TypedSettings()
                                     : TypedSettings{{"model", std::string(nameOf(model))}};
}

QString baselineName(ModelKind model) {
    return model == ModelKind::Labels ? QObject::tr("logistic fit") : QObject::tr("least squares");
}

QString formatHeadline(const Scores& scores) {
    return scores.confusion ? "F1 " + formatShare(scores.confusion->meanF1())
                            : formatPsnr(scores.psnr);
}

void Run::pick(const std::optional<FrontPoint>& point) {
    if (const std::optional<Pick> old = std::exchange(picked, std::nullopt))
        filter.program = old->best;
    if (point && point->program != filter.program)
        picked = Pick{*point, std::exchange(filter.program, point->program)};
}

std::optional<Scores> Run::scores() const {
    if (picked)
        return picked->scores;
    return result ? result->file.scores : std::nullopt;
}

FilterFile Run::file() const {
    if (result)
        return {filter, result->file.settings, scores()};
    return opened ? *opened : FilterFile{.filter = filter, .settings = settingValues(settings)};
}

std::span<const std::string> Run::warnings() const {
    return result ? std::span(result->notes).subspan(choices.size())
                  : std::span<const std::string>();
}

QString Run::lossName() const {
    if (isForLabels(settings.loss))
        return settings.loss == Loss::F1 ? "1 − F1" : QObject::tr("cross-entropy");
    const QString loss =
        settings.loss == Loss::Ssim ? "1 − SSIM" : toQt(nameOf(settings.loss)).toUpper();
    return filter.linearLight ? QObject::tr("%1 in linear light").arg(loss) : loss;
}

} // namespace evofilter::ui
