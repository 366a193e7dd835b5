// The names by which users and files know the values of an enumeration.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace evofilter {

/// An enumeration takes part by declaring, beside itself, `constexpr auto names(Enum)`: an array
/// of string views in the order of its values.
template <typename Enum>
concept Named = requires(Enum value) { names(value); };

template <Named Enum>
constexpr std::string_view nameOf(Enum value) {
    return names(value)[static_cast<std::size_t>(value)];
}

template <Named Enum>
constexpr std::optional<Enum> fromName(std::string_view name) {
    constexpr auto all = names(Enum{});
    const auto found = std::find(all.begin(), all.end(), name);
    if (found == all.end())
        return std::nullopt;
    return static_cast<Enum>(found - all.begin());
}

} // namespace evofilter
