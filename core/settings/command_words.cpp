// Writes the words of a command line, for a POSIX shell.
#include "core/settings/command_words.h"

#include "core/settings/setting_table.h"

namespace evofilter {

std::string shellWord(std::string_view text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    std::string word = "'";
    for (const char letter : text)
        word += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return word + '\'';
}

std::string flagsFor(const Settings& settings) {
    std::string flags;
    for (const Setting& setting : settingTable()) {
        const std::string value = setting.get(settings);
        const Settings defaults =
            setting.name == "model" ? Settings() : defaultsFor(settings.model);
        if (value == setting.get(defaults) || !setting.appliesTo(settings.model))
            continue;
        flags += " --" + setting.name;
        if (setting.kind != SettingKind::Flag)
            flags += (value.starts_with('-') ? '=' : ' ') + shellWord(value);
    }
    return flags;
}

} // namespace evofilter
