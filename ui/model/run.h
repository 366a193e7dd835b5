// One run as the window knows it: a plain value, whether the run goes on or has ended.
#pragma once

#include "core/image/image.h"
#include "core/learn/continuation.h"
#include "core/learn/progress.h"
#include "core/settings/typed_settings.h"
#include "ui/model/loss_history.h"
#include "ui/model/pair_recipe.h"
#include "ui/model/snapshots.h"

#include <QString>

#include <optional>

namespace evofilter::ui {

/// Those without which no run can continue from the filter.
TypedSettings settingsNeededBy(const Filter& filter);

/// What a run of that model is compared with, such as "least squares".
QString baselineName(ModelKind model);

/// The PSNR, or a classifier's mean F1.
QString formatHeadline(const Scores& scores);

/// A program of the front that the user prefers to the run's best.
struct Pick {
    FrontPoint point{};
    /// The program that it stands in for.
    Program best{};
    /// Measured once it is shown.
    std::optional<Scores> scores{};
};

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
    /// The best so far, or the one that was picked.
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
    std::optional<Pick> picked{};

    /// Puts the program into the filter. With none, or with the best, the run's best comes back.
    void pick(const std::optional<FrontPoint>& point);

    [[nodiscard]] std::optional<Scores> scores() const;
    /// Has no scores until the result has arrived.
    [[nodiscard]] FilterFile file() const;
    /// What the user should know about the result.
    [[nodiscard]] std::span<const std::string> warnings() const;
    /// Such as "MSE", or "MAE in linear light".
    [[nodiscard]] QString lossName() const;
};

} // namespace evofilter::ui
