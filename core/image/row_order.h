// Which way up a file keeps its rows.
#pragma once

#include "core/base/array_of.h"

#include <cstdint>
#include <string_view>

namespace evofilter {

/// In memory, images and masks always stand upright. This says how their rows lie in a file.
enum class RowOrder : std::uint8_t {
    /// As in pictures.
    TopDown,
    /// As in FITS, and so in the arrays that astropy reads.
    BottomUp,
    /// A bare array, such as an .npy image or a typed mask: its rows lie as its partner's do.
    Unstated,
};

constexpr auto names(RowOrder /*tag*/) {
    return arrayOf<std::string_view>({"top-down", "bottom-up", "unstated"});
}

/// Whether one of the two must be turned upside down for their rows to meet.
constexpr bool opposed(RowOrder a, RowOrder b) {
    return a != b && a != RowOrder::TopDown && b != RowOrder::TopDown;
}

} // namespace evofilter
