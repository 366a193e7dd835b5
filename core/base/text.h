// Small helpers for text that users type or read. None depends on the locale.
#pragma once

#include "core/base/error.h"

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace evofilter {

/// Without the white space at either end.
std::string_view trimmed(std::string_view text);

/// Changes ASCII letters only.
std::string lowerCase(std::string_view text);

/// What stands between commas and white space.
std::vector<std::string> wordsOf(std::string_view text);

/// Such as "auto, cpu or cuda".
std::string alternatives(const auto& words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0)
            text += i + 1 < words.size() ? ", " : " or ";
        text += words[i];
    }
    return text;
}

/// Nothing unless the whole text is one number that the type can hold.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number value{};
    const char* last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
    return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

/// The entry with this `name`, or a UsageError that lists the names. `kind` is what an entry is.
template <typename Entry>
const Entry& entryNamed(std::span<const Entry> table, std::string_view name,
                        std::string_view kind) {
    std::vector<std::string_view> known;
    for (const Entry& entry : table) {
        if (entry.name == lowerCase(name))
            return entry;
        known.push_back(entry.name);
    }
    throw UsageError("There is no {} '{}'. Choose {}.", kind, name, alternatives(known));
}

} // namespace evofilter
