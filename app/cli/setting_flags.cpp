// The settings as flags of a command.
#include "app/cli/setting_flags.h"

#include "core/base/names.h"

#include <fmt/core.h>

namespace evofilter::cli {
namespace {

std::string describeDefault(const Setting& setting, const Settings& defaults) {
    std::string text = fmt::format(" Default: {}", setting.get(defaults));
    for (const ModelKind model : {ModelKind::Programs, ModelKind::Labels})
        if (const std::string own = setting.get(defaultsFor(model));
            setting.name != "model" && own != setting.get({}))
            text += fmt::format("; {} for the model {}", own, nameOf(model));
    return text + '.';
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
