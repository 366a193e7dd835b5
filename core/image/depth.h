// How one sample of an image is stored.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace evofilter {

/// From shallow to deep.
enum class Depth : std::uint8_t { UInt8, UInt16, Float32 };

constexpr auto names(Depth /*tag*/) {
    return std::to_array<std::string_view>({"uint8", "uint16", "float32"});
}

/// The sample value that stands for white.
constexpr double nominalScale(Depth depth) {
    return std::array{255.0, 65535.0, 1.0}[static_cast<std::size_t>(depth)];
}

} // namespace evofilter
