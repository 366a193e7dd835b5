// Settings as flags on a command line, for both programs.
#pragma once

#include "core/training/setting_table.h"

namespace evofilter {

/// The settings that the user typed, by name.
using TypedSettings = std::map<std::string, std::string>;

/// Throws a UsageError for a value that is not allowed.
Settings withTyped(Settings settings, const TypedSettings& typed);

/// The setting's help, followed by its choices if it has a fixed list.
std::string flagHelp(const Setting& setting);

/// What the help calls the flag's value.
constexpr const char* flagPlaceholder(const Setting& setting) {
    return setting.kind == SettingKind::Choice ? "NAME" : "N";
}

} // namespace evofilter
