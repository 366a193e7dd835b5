// Outdoor scenes with their surface layout.
#pragma once

#include "core/image/image.h"

namespace evofilter {

/// A street between houses and trees; each seed gives another. The target is green for the ground,
/// red for what stands on it, and blue for the sky.
ImagePair drawStreet(int seed);

} // namespace evofilter
