// Sums the cues of a photo's superpixels on the GPU.
#pragma once

#include "core/channels/pixel_cues.h"

#include <vector>

namespace evofilter::cuda {

/// See Engine::sumCues. Several threads may call it at once.
std::vector<std::int64_t> sumCues(CueInputs inputs);

} // namespace evofilter::cuda
