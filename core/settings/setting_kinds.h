// Makes entries of the table of settings: one function for each kind of value.
#pragma once

#include "core/base/names.h"
#include "core/base/text.h"
#include "core/settings/setting_table.h"

#include <fmt/format.h>

namespace evofilter::setting_kinds {

/// These let an entry name its field by a member pointer, whichever struct holds it.
template <typename Value>
auto& field(auto& settings, Value Settings::* member) {
    return settings.*member;
}
template <typename Value>
auto& field(auto& settings, Value GaOptions::* member) {
    return settings.ga.*member;
}
template <typename Value>
auto& field(auto& settings, Value EngineSettings::* member) {
    return settings.engine.*member;
}

template <typename Value>
auto& field(auto& settings, Value Constraints::* member) {
    return settings.constraints.*member;
}

template <typename Value>
auto& field(auto& settings, Value Vocabulary::* member) {
    return settings.vocabulary.*member;
}

template <typename Value>
auto& field(auto& settings, Value ChannelOptions::* member) {
    return settings.channels.*member;
}

/// Ties a setting to its field. `parse` gives nothing for a text that is not `allowed`.
Setting bound(Setting setting, auto member, const std::string& allowed, const auto& parse,
              const auto& print) {
    setting.get = [=](const Settings& settings) {
        return std::string(print(field(settings, member)));
    };
    setting.set = [=, name = setting.name](Settings& settings, std::string_view text) {
        const auto value = parse(trimmed(text));
        if (!value)
            refuseSetting(name, allowed, text);
        field(settings, member) = *value;
    };
    return setting;
}

template <typename Value>
std::optional<Value> validIf(bool valid, const Value& value) {
    return valid ? std::optional<Value>(std::in_place, value) : std::nullopt;
}

template <typename Value>
auto parserWithin(Value minimum, Value maximum) {
    return [=](std::string_view text) {
        const auto value = parseNumber<Value>(text);
        return value && *value >= minimum && *value <= maximum ? value : std::nullopt;
    };
}

template <typename Value, typename Holder>
Setting number(Value Holder::* member, Value minimum, Value maximum, Setting setting) {
    constexpr bool whole = std::is_integral_v<Value>;
    setting.kind = whole ? SettingKind::Integer : SettingKind::Real;
    setting.minimum = minimum;
    setting.maximum = maximum;
    const auto allowed = fmt::format("a {} from {} to {}",
                                     whole ? "whole number" : "number like 0.5,", minimum, maximum);
    return bound(std::move(setting), member, allowed, parserWithin(minimum, maximum),
                 [](Value value) { return fmt::to_string(value); });
}

template <Named Enum, typename Holder>
Setting choice(Enum Holder::* member, Setting setting) {
    constexpr auto all = names(Enum{});
    setting.kind = SettingKind::Choice;
    setting.choices = {all.begin(), all.end()};
    const auto parse = [](std::string_view text) { return fromName<Enum>(lowerCase(text)); };
    return bound(std::move(setting), member, alternatives(all), parse, &nameOf<Enum>);
}

/// A choice that can be left to the data.
template <Named Enum>
Setting choice(std::optional<Enum> Settings::* member, Setting setting) {
    setting.kind = SettingKind::Choice;
    setting.choices = {"auto"};
    for (const std::string_view name : names(Enum{}))
        setting.choices.emplace_back(name);
    const auto parse = [](std::string_view text) {
        const std::optional<Enum> value = fromName<Enum>(lowerCase(text));
        return validIf(value || lowerCase(text) == "auto", value);
    };
    const auto print = [](std::optional<Enum> value) { return value ? nameOf(*value) : "auto"; };
    return bound(setting, member, alternatives(setting.choices), parse, print);
}

template <typename Holder>
Setting flag(bool Holder::* member, Setting setting) {
    setting.kind = SettingKind::Flag;
    const auto parse = [](std::string_view text) {
        const auto value = fromName<Switch>(lowerCase(text));
        return validIf(value.has_value(), value == Switch::On);
    };
    return bound(std::move(setting), member, "on or off", parse,
                 [](bool value) { return nameOf(static_cast<Switch>(value)); });
}

/// Names with commas or spaces between them, "all" or "none".
template <Named Enum>
std::optional<Subset<Enum>> parseSubset(std::string_view text) {
    Subset<Enum> chosen{0};
    const std::vector<std::string> words = wordsOf(lowerCase(text));
    for (const std::string& word : words) {
        if (const std::optional<Enum> value = fromName<Enum>(word))
            chosen.add(*value);
        else if (word == "all")
            chosen = {};
        else if (word != "none")
            return std::nullopt;
    }
    return validIf(!words.empty(), chosen);
}

template <Named Enum>
std::string printSubset(Subset<Enum> chosen) {
    std::vector<std::string_view> words;
    for (const std::string_view name : names(Enum{}))
        if (chosen.has(*fromName<Enum>(name)))
            words.push_back(name);
    if (chosen.empty() || chosen == Subset<Enum>())
        return chosen.empty() ? "none" : "all";
    return fmt::format("{}", fmt::join(words, ","));
}

/// At least one.
template <Named Enum>
Setting subset(Subset<Enum> Vocabulary::* member, Setting setting) {
    const auto parse = [](std::string_view text) {
        const auto chosen = parseSubset<Enum>(text);
        return chosen && !chosen->empty() ? chosen : std::nullopt;
    };
    const auto allowed =
        fmt::format("all, or a list of some of {}", fmt::join(names(Enum{}), ", "));
    setting.help += fmt::format(": {}.", allowed);
    setting.choices.insert(setting.choices.begin(), "all");
    return bound(std::move(setting), member, allowed, parse, printSubset<Enum>);
}

/// What `parse` takes, or the word that stands for nothing.
template <typename Value, typename Holder>
Setting wordOr(const std::string& word, std::optional<Value> Holder::* member,
               std::string_view allowed, const auto& parse, const auto& print, Setting setting) {
    setting.choices.insert(setting.choices.begin(), word);
    const auto parseOrWord = [=](std::string_view text) {
        const std::optional<Value> value = parse(text);
        return validIf(value || lowerCase(text) == word, value);
    };
    const auto printOrWord = [=](const std::optional<Value>& value) {
        return value ? print(*value) : word;
    };
    return bound(std::move(setting), member, fmt::format("{} or {}", word, allowed), parseOrWord,
                 printOrWord);
}

/// A number, or the word that stands for none.
template <typename Holder>
Setting numberOr(const std::string& word, std::optional<double> Holder::* member, double minimum,
                 double maximum, Setting setting) {
    return wordOr(
        word, member, fmt::format("a number like 0.5, from {} to {}", minimum, maximum),
        parserWithin(minimum, maximum), [](double value) { return fmt::to_string(value); },
        std::move(setting));
}

} // namespace evofilter::setting_kinds
