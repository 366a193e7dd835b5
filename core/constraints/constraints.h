// What a mask must satisfy exactly, for hardware or for meaning.
#pragma once

#include "core/base/array_of.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace evofilter {

/// Mirror is both left-right and top-bottom. Radial gives taps at one distance one weight.
enum class Symmetry : std::uint8_t { None, LeftRight, TopBottom, Mirror, Radial };

constexpr auto names(Symmetry /*tag*/) {
    return arrayOf<std::string_view>({"none", "left-right", "top-bottom", "mirror", "radial"});
}

struct Constraints {
    /// The weights are whole numbers over this; 0 for real weights.
    int divisor = 0;
    /// The width of those whole numbers; 0 for no limit.
    int bits = 0;
    /// Each of them is 0 or a signed power of two.
    bool powersOfTwo = false;
    std::optional<double> sum{};
    bool nonNegative = false;
    Symmetry symmetry = Symmetry::None;
    bool separable = false;
    bool noBias = false;
    /// The most weights that are not zero; 0 for no limit.
    int taps = 0;

    bool operator==(const Constraints&) const = default;
};

} // namespace evofilter
