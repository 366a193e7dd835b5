// The rules for what a mask sees beyond the edge of an image.
#pragma once

#include "core/base/array_of.h"
#include "core/base/portable.h"

#include <cstdint>
#include <string_view>

namespace evofilter {

/// For the row `abcd`: `cb|abcd|cb`, `ba|abcd|dc`, `aa|abcd|dd`, `cd|abcd|ab` and `00|abcd|00`.
enum class Border : std::uint8_t { Reflect101, Reflect, Replicate, Wrap, Zero };

constexpr auto names(Border /*tag*/) {
    return arrayOf<std::string_view>({"reflect-101", "reflect", "replicate", "wrap", "zero"});
}

/// The index in [0, size) that stands in for `index`, however far outside; -1 for a zero.
EVOFILTER_PORTABLE int borderIndex(int index, int size, Border border) {
    if (index >= 0 && index < size)
        return index;
    if (border == Border::Zero)
        return -1;
    if (border == Border::Replicate || size == 1)
        return index < 0 ? 0 : size - 1;
    const int repeatedEdge = border == Border::Reflect ? 1 : 0;
    const int period = border == Border::Wrap ? size : 2 * (size - 1 + repeatedEdge);
    const int phase = (index % period + period) % period;
    return phase < size ? phase : period - repeatedEdge - phase;
}

} // namespace evofilter
