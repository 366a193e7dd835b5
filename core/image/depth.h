// How one sample of an image is stored.
#pragma once

#include "core/base/array_of.h"
#include "core/base/portable.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace evofilter {

/// From shallow to deep.
enum class Depth : std::uint8_t { UInt8, UInt16, Float32 };

constexpr auto names(Depth /*tag*/) {
    return arrayOf<std::string_view>({"uint8", "uint16", "float32"});
}

/// The sample value that stands for white.
constexpr double nominalScale(Depth depth) {
    return std::array{255.0, 65535.0, 1.0}[static_cast<std::size_t>(depth)];
}

/// Calls `use` with a zero of the depth's sample type.
template <typename Use>
EVOFILTER_PORTABLE auto withSampleType(Depth depth, Use&& use) {
    if (depth == Depth::UInt8)
        return use(std::uint8_t{});
    if (depth == Depth::UInt16)
        return use(std::uint16_t{});
    return use(float{});
}

} // namespace evofilter
