// Tells whether an image is still the one that something was made from.
#pragma once

#include "core/image/image.h"

namespace evofilter::ui {

/// Whether two images are the same samples in memory, or both empty.
inline bool sharePixels(const Image& a, const Image& b) {
    return a.size() == b.size() && (a.empty() || a.planes.front().data == b.planes.front().data);
}

} // namespace evofilter::ui
