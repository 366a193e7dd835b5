// Masks as text: typed, copied from code or a spreadsheet, or exported by us as CSV.
#pragma once

#include "core/filter/filter.h"

#include <array>
#include <optional>
#include <string_view>

namespace evofilter {

/// In bytes: room for the most weights that a filter can have, at full precision.
inline constexpr std::size_t longestMaskText = std::size_t{64} * limits::filterWeights;

/// What a note gives as "A to B", or as "A" for both.
template <typename Value>
using FromTo = std::optional<std::array<Value, 2>>;

struct MaskText {
    /// With the numbers as they are written. A bias that is not given is 0.
    std::vector<Mask> masks{};
    /// One for each mask, from its `# mask:` line; empty without one.
    std::vector<std::string> names{};
    /// Unless 0, the weights and biases are to be divided by it.
    int divisor = 0;
    std::optional<Rounding> rounding{};
    std::optional<Border> border{};
    std::optional<ColourModel> colour{};
    /// The order in which the rows are written.
    std::optional<RowOrder> rows{};
    bool linearLight = false;
    /// Of the source and the target.
    FromTo<Depth> depth{};
    FromTo<double> white{};
    /// Low and high.
    FromTo<double> sourceClip{};
    FromTo<double> targetClip{};

    /// Our exports of a filter for pictures have a depth, and leave their rows unsaid.
    [[nodiscard]] RowOrder rowOrder() const {
        return rows.value_or(depth ? RowOrder::TopDown : RowOrder::Unstated);
    }
};

/// Takes UTF-8, and gives at least one mask. Throws an Error that names the cause if the text is no
/// mask, or is ambiguous.
MaskText parseMaskText(std::string_view text);

/// Reads only the comments, and gives no mask.
MaskText parseMaskComments(std::string_view text);

/// Throws an Error unless a mask can have this size.
MaskSize checkedMaskSize(std::size_t columns, std::size_t rows);

std::string_view withoutByteOrderMark(std::string_view text);

} // namespace evofilter
