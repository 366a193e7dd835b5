// Everything that a user can choose about a run.
#pragma once

#include "core/base/array_of.h"
#include "core/channels/channel_options.h"
#include "core/constraints/constraints.h"
#include "core/filter/filter.h"
#include "core/fitness/loss.h"
#include "core/fitness/method.h"
#include "core/program/vocabulary.h"
#include "core/search/ga_options.h"
#include "core/search/search_options.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace evofilter {

enum class ModelKind : std::uint8_t { Masks, Programs, Labels };
enum class EngineChoice : std::uint8_t { Auto, Cpu, Cuda };
/// The scale of a float image whose partner is an integer one: 0..1, or the partner's own.
enum class FloatRange : std::uint8_t { Auto, Unit, Native };
enum class Switch : bool { Off, On };

constexpr auto names(ModelKind /*tag*/) {
    return arrayOf<std::string_view>({"mask", "program", "labels"});
}
constexpr auto names(EngineChoice /*tag*/) {
    return arrayOf<std::string_view>({"auto", "cpu", "cuda"});
}
constexpr auto names(FloatRange /*tag*/) {
    return arrayOf<std::string_view>({"auto", "unit", "native"});
}
constexpr auto names(Switch /*tag*/) {
    return arrayOf<std::string_view>({"off", "on"});
}

/// Leaves the size to the data.
inline constexpr MaskSize autoSize{0, 0};

/// What scores the candidates, and how.
struct EngineSettings {
    EngineChoice choice = EngineChoice::Auto;
    Method method = Method::Auto;
    /// Which of several GPUs.
    int gpu = 0;
    /// The most CPU threads; 0 for all. Whoever runs the engine holds the ThreadLimit.
    int threads = 0;

    bool operator==(const EngineSettings&) const = default;
};

/// setting_table.h gives each field its name, range and help. An empty optional is `auto`.
struct Settings {
    ModelKind model = ModelKind::Masks;
    Vocabulary vocabulary{};
    ChannelOptions channels{};
    /// For labels: the value of pixels that have none, and the units of each hidden layer.
    std::optional<Label> unlabelled{};
    int hidden = 32;
    MaskSize size = autoSize;
    std::optional<ColourModel> colour{};
    std::optional<Border> border{};
    FloatRange range = FloatRange::Auto;
    /// Whether values count as they are, even where they look like another scale or soft labels.
    bool asIs = false;
    bool linearLight = false;
    Constraints constraints{};
    Rounding rounding = Rounding::Nearest;

    Loss loss = Loss::Mae;
    /// The penalties, as shares of the source's variance.
    std::optional<double> ridge{};
    double smoothness = 0;
    double sparsity = 0;
    /// The share of the pixels that is kept from the search, to show overfitting.
    double holdOut = 0.1;

    SearchKind search = SearchKind::Ga;
    Start start = Start::LeastSquares;
    GaOptions ga{};
    int seed = 1;

    /// The most generations to run.
    int generations = 5000;
    /// The most time to spend evolving; 0 for no limit.
    double seconds = 0;
    /// Stop after this many generations without a real gain; 0 to run on regardless.
    int patience = 30;
    Switch earlyRejection = Switch::On;

    EngineSettings engine{};

    bool operator==(const Settings&) const = default;
};

/// Programs are judged by PSNR, and take many more tries than masks.
constexpr Settings defaultsFor(ModelKind model) {
    if (model == ModelKind::Masks)
        return {};
    if (model == ModelKind::Labels)
        return {.model = model, .loss = Loss::F1};
    return {.model = model,
            .loss = Loss::Mse,
            .ga = {.population = 1024, .tournamentSize = 3, .crossoverRate = 0.2},
            .generations = 4000,
            .patience = 1000};
}

} // namespace evofilter
