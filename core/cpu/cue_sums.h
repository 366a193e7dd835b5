// Sums the cues of a photo's superpixels on the CPU.
#pragma once

#include "core/channels/pixel_cues.h"

#include <vector>

namespace evofilter {

/// See Engine::sumCues.
std::vector<std::int64_t> sumCuesOnCpu(const CueInputs& inputs);

} // namespace evofilter
