// Where an image's samples lie, and whether that puts it on another scale than other images.
#pragma once

#include "core/filter/input_scale.h"
#include "core/filter/source_traits.h"
#include "core/image/image.h"

namespace evofilter {

/// Of the visible pixels of all pages.
Levels levelsOf(const Image& image);

/// From the lowest to the highest visible sample, but for a few that lie far beyond the others.
SampleRange usualRange(const Image& image);

/// The first of the usual whites that holds such samples: 1, 255, 1023, 4095, 16383 or 65535.
double likelyWhite(const Levels& levels, Depth depth);

struct ScaledLevels {
    Levels levels{};
    Depth depth = Depth::UInt8;
    /// Takes its samples to the units in which two are compared.
    double gain = 1;
};

enum class ScaleFault : std::uint8_t {
    /// It fills a lower usual range as the reference fills its own, as 12 bits in 16 do. An image
    /// that is only dark or flat does not.
    FewerBits,
    /// It lies far beyond the reference's white.
    Brighter,
    /// Their zeros differ, as those of signed or standardised values do from that of others.
    Signs,
};

std::optional<ScaleFault> scaleFault(const ScaledLevels& image, const ScaledLevels& reference);

/// Such as "from 310 to 3900".
std::string describe(const Levels& levels);

} // namespace evofilter
