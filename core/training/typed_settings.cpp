// Settings as flags on a command line, for both programs.
#include "core/training/typed_settings.h"

#include "core/base/text.h"

namespace evofilter {

Settings withTyped(Settings settings, const TypedSettings& typed) {
    for (const auto& [name, text] : typed)
        entryNamed(settingTable(), name, "setting").set(settings, text);
    return settings;
}

std::string flagHelp(const Setting& setting) {
    if (setting.kind != SettingKind::Choice)
        return setting.help;
    return fmt::format("{} One of {}.", setting.help, alternatives(setting.choices));
}

} // namespace evofilter
