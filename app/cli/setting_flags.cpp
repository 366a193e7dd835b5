// The settings as flags of a command.
#include "app/cli/setting_flags.h"

#include "core/base/names.h"

#include <fmt/core.h>

namespace evofilter::cli {
namespace {

std::string describeDefault(const Setting& setting, const Settings& defaults) {
    const std::string usual = setting.get(defaults);
    const std::string forPrograms = setting.get(defaultsFor(ModelKind::Programs));
    if (setting.name == "model" || forPrograms == setting.get({}))
        return fmt::format(" Default: {}.", usual);
    return fmt::format(" Default: {}, or {} for programs.", usual, forPrograms);
}

Argument flagFor(const Setting& setting, TypedSettings& typed,
                 const std::optional<Settings>& defaults) {
    Argument flag{.names = "--" + setting.name,
                  .placeholder = flagPlaceholder(setting),
                  .help = flagHelp(setting),
                  .value = [&](const std::string& text) { typed[setting.name] = text; },
                  .group = std::string(nameOf(setting.group))};
    if (setting.kind == SettingKind::Flag)
        flag.value =
            std::function<void(bool)>([&](bool on) { typed[setting.name] = nameOf(Switch{on}); });
    else if (defaults)
        flag.help += describeDefault(setting, *defaults);
    return flag;
}

} // namespace

void addSettingFlags(std::vector<Argument>& arguments, TypedSettings& typed,
                     const std::optional<Settings>& defaults) {
    // The help lists groups in the order in which they first appear.
    for (const std::string_view group : names(SettingGroup{}))
        for (const Setting& setting : settingTable())
            if (nameOf(setting.group) == group)
                arguments.push_back(flagFor(setting, typed, defaults));
}

} // namespace evofilter::cli
