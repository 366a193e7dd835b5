// Masks as text: typed, copied from code or a spreadsheet, or exported by us as CSV.
#pragma once

#include "core/filter/filter.h"

#include <optional>
#include <string_view>

namespace evofilter {

struct MaskText {
    /// At least one, with the numbers as they are written. A bias that is not given is 0.
    std::vector<Mask> masks{};
    /// One for each mask, from its `# mask:` line; empty without one.
    std::vector<std::string> names{};
    /// Unless 0, the weights and biases are to be divided by it.
    int divisor = 0;
    std::optional<Rounding> rounding{};
    std::optional<Border> border{};
};

/// Takes UTF-8. Throws an Error that names the cause if the text is no mask, or is ambiguous.
MaskText parseMaskText(std::string_view text);

} // namespace evofilter
