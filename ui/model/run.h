// One run as the window knows it: a plain value, whether the run goes on or has ended.
#pragma once

#include "core/image/image.h"
#include "core/training/progress.h"
#include "core/training/setting_table.h"
#include "ui/model/loss_history.h"
#include "ui/model/pair_recipe.h"
#include "ui/model/snapshots.h"

#include <QString>

#include <optional>

namespace evofilter::ui {

/// What a run is asked to do.
struct RunRequest {
    std::vector<ImagePair> pairs{};
    Settings settings{};
    /// The filter to continue from.
    std::optional<Filter> from{};
    /// Where each of the pairs came from, if that is known.
    std::vector<PairRecipe> recipes{};
};

struct Run : RunRequest {
    /// Given by the list of runs.
    int id = 0;
    QString name{};
    /// Whether its curve is also drawn while another run is selected.
    bool overlaid = true;
    /// The best so far.
    Filter filter{};
    Progress progress{};
    LossHistory history{};
    Snapshots snapshots{};
    /// Of the newest generation.
    Population population{};
    /// Sentences on what was chosen for the user.
    std::vector<std::string> choices{};
    /// Arrives a little after evolution has ended.
    std::optional<Result> result{};
    /// For a filter that comes from a file or an edit. It has no pairs, and no generations.
    std::optional<FilterFile> opened{};
    bool edited = false;

    [[nodiscard]] std::optional<Scores> scores() const;
    /// Has no scores until the result has arrived.
    [[nodiscard]] FilterFile file() const;
    /// What the user should know about the result.
    [[nodiscard]] std::span<const std::string> warnings() const;
    /// Such as "MSE", or "MAE in linear light".
    [[nodiscard]] QString lossName() const;
};

} // namespace evofilter::ui
