// The stated limits. Anything beyond them is refused before memory is taken.
#pragma once

#include <cstdint>

namespace evofilter::limits {

inline constexpr std::int64_t imagePixels = std::int64_t{1} << 28;
inline constexpr int bands = 512;
/// Over all bands of an image.
inline constexpr std::int64_t imageSamples = std::int64_t{1} << 32;
inline constexpr int maskSide = 63;
inline constexpr int filterWeights = 16384;
inline constexpr int population = 65536;
inline constexpr int classes = 32;
/// Of a recipe for channels, the image's own included.
inline constexpr int derivedPlanes = 1024;
inline constexpr int programNodes = 255;

} // namespace evofilter::limits
