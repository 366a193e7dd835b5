// One run as the window knows it: a plain value, whether the run goes on or has ended.
#pragma once

#include "core/image/image.h"
#include "core/training/progress.h"
#include "core/training/setting_table.h"
#include "ui/model/loss_history.h"

#include <optional>

namespace evofilter::ui {

struct Run {
    ImagePair pair{};
    Settings settings{};
    /// The best so far.
    Filter filter{};
    Progress progress{};
    LossHistory history{};
    /// Arrives a little after evolution has ended.
    std::optional<Result> result{};

    [[nodiscard]] std::optional<Scores> scores() const {
        return result ? result->file.scores : std::nullopt;
    }

    /// Has no scores until the result has arrived.
    [[nodiscard]] FilterFile file() const {
        return result ? result->file
                      : FilterFile{.filter = filter, .settings = settingValues(settings)};
    }
};

} // namespace evofilter::ui
