// The one table of settings. Flags, the form, tooltips, validation and files all come from it.
#pragma once

#include "core/base/array_of.h"
#include "core/settings/settings.h"

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace evofilter {

enum class SettingKind : std::uint8_t {
    Integer, ///< from `minimum` to `maximum`
    Real,    ///< from `minimum` to `maximum`
    Choice,  ///< one of `choices`
    Flag,    ///< "on" or "off", and off by default
    Text,    ///< has a syntax of its own, which the help gives; `choices` are common values
};

enum class SettingGroup : std::uint8_t { Filter, Search, Channels, Constraints, Advanced };

constexpr auto names(SettingGroup /*tag*/) {
    return arrayOf<std::string_view>({"Filter", "Search", "Channels", "Constraints", "Advanced"});
}

struct Setting {
    /// The flag without its dashes, and the key in files.
    std::string name{};
    /// For the form, such as "Mask size".
    std::string label{};
    std::string help{};
    SettingGroup group = SettingGroup::Advanced;
    SettingKind kind = SettingKind::Text;
    double minimum = 0;
    double maximum = 0;
    std::vector<std::string> choices{};
    /// Those that it means anything to.
    Subset<ModelKind> models{};
    /// The value as a user would type it, whatever the locale.
    std::function<std::string(const Settings&)> get{};
    /// Throws a UsageError that names the setting, the value and what is allowed.
    std::function<void(Settings&, std::string_view)> set{};

    [[nodiscard]] bool appliesTo(ModelKind model) const { return models.has(model); }
};

/// `model` comes first. Changing it takes each setting that is at its default to the new model's.
std::span<const Setting> settingTable();

/// With the defaults in place of what does not apply to the model.
Settings inEffect(Settings settings);

/// Throws a UsageError if a value is out of range, or two do not go together.
void validate(const Settings& settings);

/// The part of that check which needs no more than the engine's settings.
void requireCompatible(const EngineSettings& settings);

/// Throws the UsageError for a `text` that is not `allowed`, such as "1 or 3".
[[noreturn]] void refuseSetting(std::string_view name, std::string_view allowed,
                                std::string_view text);

/// A width and a height, from "3x13" or from "5", which is both.
std::optional<std::pair<int, int>> parseSides(std::string_view text);

/// Every setting by name, as the filter file keeps them.
std::map<std::string, std::string> settingValues(const Settings& settings);

} // namespace evofilter
