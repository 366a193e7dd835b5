// One run as the window knows it.
#include "ui/model/run.h"

#include "core/base/names.h"
#include "ui/support/text.h"

#include <QObject>

namespace evofilter::ui {

std::optional<Scores> Run::scores() const {
    return result ? result->file.scores : std::nullopt;
}

FilterFile Run::file() const {
    if (result)
        return result->file;
    return opened ? *opened : FilterFile{.filter = filter, .settings = settingValues(settings)};
}

std::span<const std::string> Run::warnings() const {
    return result ? std::span(result->notes).subspan(choices.size())
                  : std::span<const std::string>();
}

QString Run::lossName() const {
    const QString loss =
        settings.loss == Loss::Ssim ? "1 − SSIM" : toQt(nameOf(settings.loss)).toUpper();
    return filter.linearLight ? QObject::tr("%1 in linear light").arg(loss) : loss;
}

} // namespace evofilter::ui
