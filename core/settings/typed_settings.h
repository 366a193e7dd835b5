// Settings as flags on a command line, for both programs.
#pragma once

#include "core/settings/setting_table.h"

namespace evofilter {

/// The settings that the user typed, by name.
using TypedSettings = std::map<std::string, std::string>;

/// Throws a UsageError for a value that is not allowed.
Settings withTyped(Settings settings, const TypedSettings& typed);

/// Throws a UsageError for a setting that means nothing to the model.
void requireApplicable(const TypedSettings& typed, ModelKind model);

/// What the flag `--labels` stands for. Throws a UsageError if the model is a program.
void typeLabels(TypedSettings& typed);

/// `--start` takes a filter file as well as its own choices. Removes that file's name from `typed`
/// and returns it; empty if there is none.
std::string takeStartFile(TypedSettings& typed);

/// Of a filter file's settings, those that say what a good filter is: the model, the loss and the
/// limits. A run that continues from it keeps them.
TypedSettings aimOf(const std::map<std::string, std::string>& saved);

/// The setting's help, followed by its choices if it has a fixed list.
std::string flagHelp(const Setting& setting);

/// What the help calls the flag's value; empty if it takes none.
constexpr const char* flagPlaceholder(const Setting& setting) {
    if (setting.kind == SettingKind::Flag)
        return "";
    return setting.kind == SettingKind::Choice ? "NAME" : "N";
}

} // namespace evofilter
