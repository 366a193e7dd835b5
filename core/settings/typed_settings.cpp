// Settings as flags on a command line, for both programs.
#include "core/settings/typed_settings.h"

#include "core/base/names.h"
#include "core/base/text.h"

#include <filesystem>

namespace evofilter {

Settings withTyped(Settings settings, const TypedSettings& typed) {
    // The model brings its defaults, which the others then override.
    if (const auto model = typed.find("model"); model != typed.end())
        settingTable().front().set(settings, model->second);
    for (const auto& [name, text] : typed)
        entryNamed(settingTable(), name, "setting").set(settings, text);
    return settings;
}

void requireApplicable(const TypedSettings& typed, ModelKind model) {
    for (const Setting& setting : settingTable())
        if (typed.contains(setting.name) && !setting.appliesTo(model))
            throw UsageError("The setting '{}' means nothing to the model '{}'.", setting.name,
                             nameOf(model));
}

void typeLabels(TypedSettings& typed) {
    std::string& model = typed["model"];
    if (fromName<ModelKind>(lowerCase(trimmed(model))) == ModelKind::Programs)
        throw UsageError("Labels are learned by a mask for each class, not by a program.");
    model = nameOf(ModelKind::Labels);
}

std::string takeStartFile(TypedSettings& typed) {
    const auto start = typed.find("start");
    if (start == typed.end() || fromName<Start>(lowerCase(trimmed(start->second))))
        return {};
    // A bare word that names no file is more likely a misspelt choice.
    if (std::error_code unreadable; start->second.find_first_of("./") == std::string::npos &&
                                    !std::filesystem::exists(start->second, unreadable))
        return {};
    return typed.extract(start).mapped();
}

TypedSettings aimOf(const std::map<std::string, std::string>& saved) {
    TypedSettings aim;
    for (const Setting& setting : settingTable())
        if (setting.group == SettingGroup::Constraints || setting.name == "loss" ||
            setting.name == "model" || !setting.appliesTo(ModelKind::Masks))
            if (const auto value = saved.find(setting.name); value != saved.end())
                aim.insert(*value);
    return aim;
}

std::string flagHelp(const Setting& setting) {
    if (setting.kind != SettingKind::Choice)
        return setting.help;
    return fmt::format("{} One of {}{}.", setting.help, alternatives(setting.choices),
                       setting.name == "start" ? "; or a filter file to continue from" : "");
}

} // namespace evofilter
