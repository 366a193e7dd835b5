// Some of the values of an enumeration that has names.
#pragma once

#include <initializer_list>

namespace evofilter {

/// At first, all of them.
template <typename Enum>
struct Subset {
    static constexpr unsigned all = (1U << names(Enum{}).size()) - 1;
    unsigned bits = all;

    static constexpr Subset of(std::initializer_list<Enum> values) {
        Subset subset{0};
        for (const Enum value : values)
            subset.add(value);
        return subset;
    }

    constexpr void add(Enum value) { bits |= 1U << static_cast<unsigned>(value); }
    [[nodiscard]] constexpr bool has(Enum value) const { return (bits & of({value}).bits) != 0; }
    [[nodiscard]] constexpr bool empty() const { return bits == 0; }
    bool operator==(const Subset&) const = default;
};

} // namespace evofilter
