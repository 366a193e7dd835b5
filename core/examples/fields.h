// The spectral cube among the built-in examples.
#pragma once

#include "core/image/image.h"

namespace evofilter {

struct Fields {
    /// Patches of five materials under uneven light, with noise: 384 x 256, 64 bands, 16-bit.
    Image cube{};
    /// Each material in a colour of its own, and only a few strokes of that on black.
    Image truth{};
    Image strokes{};
};

/// Always the same.
Fields drawFields();

} // namespace evofilter
